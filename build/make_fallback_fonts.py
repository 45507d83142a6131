"""Write the fonts in assets/fonts/fallback, with which the window draws what the others lack.

Usage: python build/make_fallback_fonts.py FOLDER

FOLDER holds GNU Unifont's unifont_jp.otf and unifont_upper.otf. Whole, they would add 1.6 MB to
an archive, so only the ideographs and syllables in everyday use are kept.
"""

import sys
from collections.abc import Iterable
from pathlib import Path

from fontTools.subset import Subsetter
from fontTools.ttLib import TTFont

FALLBACK = Path(__file__).resolve().parent.parent / "assets" / "fonts" / "fallback"
_EAST_ASIAN = range(0x3400, 0xFB00)
_EMOJI = range(0x1F000, 0x1FB00)


def is_everyday(letter: str) -> bool:
    """Whether Japan's, China's, Taiwan's or Korea's basic character set has it."""
    japanese, chinese, taiwanese, korean = (
        letter.encode(name, "ignore") for name in ("shift_jis", "gb2312", "big5", "euc_kr")
    )
    return bool(japanese or chinese) or b"" < taiwanese < b"\xc6\xa1" or len(korean) == 2


def write(source: Path, name: str, codes: Iterable[int], unknown: bytes) -> None:
    """A letter that it lacks is drawn as `unknown`, and not as a box."""
    font, subsetter = TTFont(source, recalcTimestamp=False), Subsetter()
    subsetter.options.notdef_outline, subsetter.options.name_IDs = True, ["*"]
    font["CFF "].cff[0].CharStrings[".notdef"].setBytecode(unknown)
    subsetter.populate(unicodes=codes)
    subsetter.subset(font)
    font.save(FALLBACK / name)


if __name__ == "__main__":
    letters, emoji = (Path(sys.argv[1]) / f"unifont_{part}.otf" for part in ("jp", "upper"))
    whole = TTFont(letters)
    mark = whole["CFF "].cff[0].CharStrings[whole.getBestCmap()[0xFFFD]].bytecode
    kept = (n for n in range(0xA0, 0xFFFE) if n not in _EAST_ASIAN or is_everyday(chr(n)))
    write(letters, "letters.otf", kept, mark)
    write(emoji, "emoji.otf", _EMOJI, mark)
