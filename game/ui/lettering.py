"""Measuring, wrapping and rendering text in the bundled fonts."""

import functools
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageFont

import assets
from game.ui.theme import Face, rgba

# Each glyph is kept at this many positions within a pixel.
_NUDGES = 3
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


@functools.lru_cache(maxsize=48)
def _typeface(font: Font) -> ImageFont.FreeTypeFont:
    # The basic engine is the one that every platform's Pillow has, so layouts agree everywhere.
    file = FONT_FILES[font.face]
    return ImageFont.truetype(file, max(1, font.pixels), layout_engine=ImageFont.Layout.BASIC)


def _font_for(letter: str, font: Font) -> Font:
    if letter in "♠♥♦♣":
        return Font("suits", font.pixels)
    # The display face has old-style figures, in which 11 reads as II.
    return Font("bold", font.pixels * 0.86) if font.face == "display" and letter.isdigit() else font


@functools.lru_cache(maxsize=8192)
def _advance(letter: str, font: Font) -> float:
    """Measured large, since hinting would round it to whole pixels and space letters unevenly."""
    face, pixels = _font_for(letter, font)
    advance = _typeface(Font(face, 1000)).getlength(letter) * pixels / 1000
    # Hinting widens small letters into the space beside them.
    return max(advance, min(_LEAST_SPACE_PIXELS, pixels * 0.4)) if letter.isspace() else advance


@functools.lru_cache(maxsize=8192)
def width_of(text: str, font: Font) -> int:
    return round(sum(_advance(letter, font) for letter in text))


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


def letters_fitting(text: str, font: Font, width: int) -> int:
    """How many of the first letters fit; always at least one."""
    used = 0.0
    for count, letter in enumerate(text):
        used += _advance(letter, font)
        if round(used) > width:
            return max(1, count)
    return len(text)


@functools.lru_cache(maxsize=4096)
def _glyph(letter: str, font: Font, nudge: int) -> Image.Image:
    margin = round(font.pixels / 4)
    mask = Image.new("L", (round(_advance(letter, font)) + 2 * margin + 1, font.line_height))
    baseline = margin + nudge / _NUDGES, round(font.pixels * 1.04)
    ImageDraw.Draw(mask).text(
        baseline, letter, 255, _typeface(_font_for(letter, font)), anchor="ls"
    )
    return mask


def render_line(text: str, font: Font, colour: str) -> Image.Image:
    """One line on a clear ground. Stamping cached glyphs is ten times faster than FreeType."""
    mask = Image.new("L", (width_of(text, font) + 1, font.line_height))
    pen = -round(font.pixels / 4) * 1.0
    for letter in text:
        if not letter.isspace():
            x, nudge = divmod(round(pen * _NUDGES), _NUDGES)
            mask.paste(255, (x, 0), _glyph(letter, font, nudge))
        pen += _advance(letter, font)
    *channels, alpha = rgba(colour)
    line = Image.new("RGBA", mask.size, (*channels, 0))
    line.putalpha(mask if alpha == 255 else mask.point(lambda level: level * alpha // 255))
    return line
