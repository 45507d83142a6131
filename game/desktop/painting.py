"""Painting marks with Pillow. It needs no window.

Pictures here are "RGBa", with premultiplied alpha, so that laying one over another is one paste.
"""

import functools
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps

from ecs import InputError
from ecs.basics.words import JOINERS
from game.mods.pictures import decode_picture
from game.ui.geometry import Rect, merged
from game.ui.lettering import Font, advance, font_file, font_for
from game.ui.marks import Art, Box, Look, Mark, Stroke, Words
from game.ui.theme import Rgba, rgba

_OVERSAMPLING = 4
_LARGEST_CACHED_AREA = 60_000
# Each glyph is kept at this many positions within a pixel.
_NUDGES = 3
# With the variation selectors, which ask for an emoji in colour.
_UNSEEN = JOINERS | {chr(code) for code in range(0xFE00, 0xFE10)}


def paint(marks: Sequence[Mark], region: Rect) -> Image.Image:
    """The picture of `marks` within `region`."""
    left, top, width, height = region
    canvas = Image.new("RGBa", (width, height))
    for look, rect, visible, _ in marks:
        x, y, across, down = visible
        if not (-down < y - top < height and -across < x - left < width):
            continue
        x, y, across, down = part = visible.overlap(region)
        if isinstance(look, Box) and _is_solid_in(look, rect, part):
            canvas.paste(rgba(look.fill), (x - left, y - top, x - left + across, y - top + down))
            continue
        small = rect.width * rect.height <= _LARGEST_CACHED_AREA
        stamp = (_small_stamp if small else _large_stamp)(look, rect.width, rect.height)
        if visible != rect:
            x, y = x - rect.x, y - rect.y
            stamp, rect = stamp.crop((x, y, x + across, y + down)), part
        _paste(canvas, stamp, rect.x - left, rect.y - top, stamp)
    return canvas


def stale_regions(old: Sequence[Mark], new: Sequence[Mark]) -> list[Rect]:
    """Where the picture of `new` may differ from that of `old`."""
    changed = set(old).symmetric_difference(new)
    kept = [[mark for mark in marks if mark not in changed] for marks in (old, new)]
    # Sets miss a mark that changed places, or came a second time, as the veil of a dialog can.
    return merged(mark.visible for mark in (changed if kept[0] == kept[1] else (*old, *new)))


def open_picture(file: Path) -> Image.Image:
    """In plain RGBA."""
    try:
        return decode_picture(file)
    except InputError:
        return Image.new("RGBA", (32, 32), "#ff00ff")


def forget_pictures() -> None:
    """Read art from disk afresh, as after mods are reloaded."""
    _small_stamp.cache_clear()
    _large_stamp.cache_clear()


def _paste(canvas: Image.Image, ink: Image.Image | int, x: int, y: int, mask: Image.Image) -> None:
    """The checks in `Image.paste` take several times as long as pasting a letter or an icon."""
    width, height = mask.size
    source = ink if isinstance(ink, int) else ink.im
    canvas.im.paste(source, (x, y, x + width, y + height), mask.im)


def _is_solid_in(box: Box, rect: Rect, part: Rect) -> bool:
    edge = max(box.radius, box.border_width if box.border else 0)
    return rgba(box.fill)[3] == 255 and rect.inset(edge).contains(part)


def _ink(colour: str) -> Rgba:
    red, green, blue, alpha = rgba(colour)
    return red * alpha // 255, green * alpha // 255, blue * alpha // 255, alpha


def _stamp(look: Look, width: int, height: int) -> Image.Image:
    match look:
        case Box():
            return _box(look, width, height)
        case Words():
            return _words(look, width, height)
        case Art():
            return _art(look, width, height)
        case Stroke():
            return _stroke(look, width, height)


_small_stamp = functools.lru_cache(maxsize=600)(_stamp)
_large_stamp = functools.lru_cache(maxsize=8)(_stamp)


def _box(box: Box, width: int, height: int) -> Image.Image:
    """Only the corners need smoothing, so they are drawn small and the rest is stretched."""
    edge = min(max(box.radius, box.border_width if box.border else 0), width // 2, height // 2)
    picture = Image.new("RGBa", (width, height), _ink(box.fill))
    if box.border:
        frame = 0, 0, width - 1, height - 1
        ImageDraw.Draw(picture).rectangle(frame, outline=_ink(box.border), width=box.border_width)
    if box.radius and edge:
        corners = _corners(box, edge)
        for x, from_x in ((0, 0), (width - edge, edge)):
            for y, from_y in ((0, 0), (height - edge, edge)):
                picture.paste(corners.crop((from_x, from_y, from_x + edge, from_y + edge)), (x, y))
    return picture


@functools.lru_cache(maxsize=256)
def _corners(box: Box, radius: int) -> Image.Image:
    size = 2 * radius * _OVERSAMPLING
    circle = Image.new("RGBa", (size, size))
    ImageDraw.Draw(circle).ellipse(
        (0, 0, size - 1, size - 1),
        _ink(box.fill),
        _ink(box.border) if box.border else None,
        box.border_width * _OVERSAMPLING,
    )
    return circle.reduce(_OVERSAMPLING)


def _words(words: Words, width: int, height: int) -> Image.Image:
    """Stamping cached glyphs is ten times faster than FreeType."""
    mask, font = Image.new("L", (width, height)), words.font
    pen = -round(font.pixels / 4) * 1.0
    for letter in words.text:
        if not letter.isspace() and letter not in _UNSEEN:
            x, nudge = divmod(round(pen * _NUDGES), _NUDGES)
            _paste(mask, 255, x - _reach(letter, font), 0, _glyph(letter, font, nudge))
        pen += advance(letter, font)
    line = Image.new("RGBa", mask.size)
    _paste(line, Image.new("RGBa", mask.size, _ink(words.colour)), 0, 0, mask)
    return line


@functools.lru_cache(maxsize=4096)
def _reach(letter: str, font: Font) -> int:
    """An accent or a vowel sign has no width, and lies over the letter before it."""
    return 0 if advance(letter, font) else round(font.pixels)


@functools.lru_cache(maxsize=4096)
def _glyph(letter: str, font: Font, nudge: int) -> Image.Image:
    margin = round(font.pixels / 4) + _reach(letter, font)
    mask = Image.new("L", (round(advance(letter, font)) + 2 * margin + 1, font.line_height))
    baseline = margin + nudge / _NUDGES, round(font.pixels * 1.04)
    typeface = _typeface(font_file(letter, font), font_for(letter, font).pixels)
    ImageDraw.Draw(mask).text(baseline, letter, 255, typeface, anchor="ls")
    return mask


@functools.lru_cache(maxsize=48)
def _typeface(file: Path, pixels: float) -> ImageFont.FreeTypeFont:
    # The basic engine is the one that every platform's Pillow has.
    return ImageFont.truetype(file, max(1, pixels), layout_engine=ImageFont.Layout.BASIC)


def _art(art: Art, width: int, height: int) -> Image.Image:
    size, source = (width, height), open_picture(art.file)
    if art.angle:
        source = source.rotate(-art.angle, Image.Resampling.BICUBIC)
    if art.radius:
        picture = ImageOps.fit(source.convert("RGB"), size, Image.Resampling.BICUBIC)
        picture.putalpha(_box(Box("#ffffff", art.radius), *size).getchannel(3))
    else:
        scale = min(width / source.width, height / source.height)
        # A very thin picture keeps one pixel.
        wide, high = (max(1, round(side * scale)) for side in source.size)
        picture = Image.new("RGBA", size)
        fitted = source.resize((wide, high), Image.Resampling.LANCZOS)
        picture.paste(fitted, (round((width - wide) / 2), round((height - high) / 2)))
    if art.tint:
        picture = ImageChops.multiply(picture, Image.new("RGBA", size, rgba(art.tint)))
    return picture.convert("RGBa")


def _stroke(stroke: Stroke, width: int, height: int) -> Image.Image:
    picture = Image.new("RGBa", (width * 2, height * 2))
    points = [(x * 2, y * 2) for x, y in stroke.points]
    ImageDraw.Draw(picture).line(points, _ink(stroke.colour), stroke.width * 2, joint="curve")
    return picture.reduce(2)
