"""Write assets/fonts/advances.json, so that text can be laid out without opening a font.

Usage: python build/make_advances.py
"""

import json
from collections import defaultdict
from pathlib import Path

from fontTools.ttLib import TTFont
from PIL import ImageFont

FONTS = Path(__file__).resolve().parent.parent / "assets" / "fonts"


def advances(file: Path) -> dict[int, str]:
    """The letters of each advance, in thousandths of the size."""
    typeface = ImageFont.truetype(file, 1000, layout_engine=ImageFont.Layout.BASIC)
    letters: defaultdict[int, str] = defaultdict(str)
    for letter in map(chr, sorted(TTFont(file).getBestCmap())):
        letters[round(typeface.getlength(letter))] += letter
    return dict(sorted(letters.items()))


if __name__ == "__main__":
    fonts = {file.name: advances(file) for file in sorted(FONTS.glob("*.[ot]tf"))}
    (FONTS / "advances.json").write_text(json.dumps(fonts, indent=0) + "\n", newline="\n")
