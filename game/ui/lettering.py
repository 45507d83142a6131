"""Measuring and wrapping text in the bundled fonts."""

import functools
import unicodedata
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

import assets
from game.ui.theme import Face

_LEAST_SPACE_PIXELS = 4.4
FONT_FILES: dict[Face | Literal["suits"], Path] = {
    "regular": assets.FOLDER / "fonts" / "Inter-Regular.otf",
    "bold": assets.FOLDER / "fonts" / "Inter-Bold.otf",
    "display": assets.FOLDER / "fonts" / "Vollkorn-Bold.ttf",
    "suits": assets.FOLDER / "fonts" / "Suits.otf",
}


class Font(NamedTuple):
    face: Face | Literal["suits"]
    pixels: float

    @property
    def line_height(self) -> int:
        return round(self.pixels * 1.36)


@functools.cache
def _advances(file: Path) -> dict[str, int]:
    """In thousandths of the font's size, as build/make_advances.py measured them."""
    fonts = msgspec.json.decode(file.with_name("advances.json").read_bytes())
    advances: dict[str, int] = {}
    for width, letters in fonts[file.name].items():
        advances |= dict.fromkeys(letters, int(width))
    return advances


def font_for(letter: str, font: Font) -> Font:
    if letter in "♠♥♦♣":
        return Font("suits", font.pixels)
    # The display face has old-style figures, in which 11 reads as II.
    return Font("bold", font.pixels * 0.86) if font.face == "display" and letter.isdigit() else font


def has_letter(letter: str, font: Font) -> bool:
    """Where it has not, a browser uses its own fonts, and the window `assets/fonts/fallback`."""
    return letter in _advances(FONT_FILES[font_for(letter, font).face])


def font_file(letter: str, font: Font) -> Path:
    """That which the window and paper draw it from."""
    if has_letter(letter, font):
        return FONT_FILES[font_for(letter, font).face]
    return assets.FOLDER / "fonts/fallback" / ("emoji.otf" if letter > "\uffff" else "letters.otf")


def _usual_advance(letter: str) -> int:
    """Of a letter that another font stands in for."""
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    return 600 if letter < "\u0900" or letter.isspace() else 1000  # From India's scripts on.


@functools.lru_cache(maxsize=8192)
def advance(letter: str, font: Font) -> float:
    face, pixels = font_for(letter, font)
    width = _advances(FONT_FILES[face]).get(letter, _usual_advance(letter)) * pixels / 1000
    # Hinting widens small letters into the space beside them.
    return max(width, min(_LEAST_SPACE_PIXELS, pixels * 0.4)) if letter.isspace() else width


@functools.lru_cache(maxsize=8192)
def width_of(text: str, font: Font) -> int:
    return round(sum(advance(letter, font) for letter in text))


@functools.lru_cache(maxsize=4096)
def wrap(text: str, font: Font, width: int) -> tuple[str, ...]:
    """Break at spaces and newlines, and inside a word only when it is wider than a line."""
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split(" "):
            joined = f"{line} {word}" if line else word
            if width_of(joined, font) <= width:
                line = joined
                continue
            if line:
                lines.append(line)
            while (fits := letters_fitting(word, font, width)) < len(word):
                lines.append(word[:fits])
                word = word[fits:]
            line = word
        lines.append(line)
    return tuple(lines)


@functools.lru_cache(maxsize=256)
def keeping_words_whole(text: str, font: Font, width: int) -> Font:
    """A title's font, made up to a third smaller if that saves breaking a word."""
    smaller = (font._replace(pixels=font.pixels - n) for n in range(int(font.pixels / 3) + 1))
    words = text.split()
    return next((one for one in smaller if all(width_of(w, one) <= width for w in words)), font)


def letters_fitting(text: str, font: Font, width: int) -> int:
    """How many of the first letters fit; always at least one."""
    used = 0.0
    for count, letter in enumerate(text):
        used += advance(letter, font)
        if round(used) > width:
            return max(1, count)
    return len(text)
