"""Marks: the few things that widgets are painted from, and painting them."""

import functools
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from PIL import Image, ImageChops, ImageDraw, ImageOps

from game.ui.gallery import open_picture
from game.ui.geometry import Rect
from game.ui.lettering import Font, render_line
from game.ui.theme import rgba

_OVERSAMPLING = 4
_LARGEST_CACHED_AREA = 60_000


class Box(Struct, frozen=True):
    fill: str = "#00000000"
    radius: int = 0
    border: str = ""
    border_width: int = 1

    def render(self, width: int, height: int) -> Image.Image:
        """Only the corners need smoothing, so they are drawn small and the rest is stretched."""
        radius = min(self.radius, width // 2, height // 2)
        edge = min(max(radius, self.border_width if self.border else 0), width // 2, height // 2)
        box = Image.new("RGBA", (width, height), rgba(self.fill))
        if self.border:
            frame = 0, 0, width - 1, height - 1
            ImageDraw.Draw(box).rectangle(frame, outline=rgba(self.border), width=self.border_width)
        if radius:
            corners = _corners(self, edge)
            for x, from_x in ((0, 0), (width - edge, edge)):
                for y, from_y in ((0, 0), (height - edge, edge)):
                    box.paste(corners.crop((from_x, from_y, from_x + edge, from_y + edge)), (x, y))
        return box


@functools.lru_cache(maxsize=256)
def _corners(box: Box, radius: int) -> Image.Image:
    size = 2 * radius * _OVERSAMPLING
    circle = Image.new("RGBA", (size, size))
    ImageDraw.Draw(circle).ellipse(
        (0, 0, size - 1, size - 1),
        rgba(box.fill),
        rgba(box.border) if box.border else None,
        box.border_width * _OVERSAMPLING,
    )
    return circle.convert("RGBa").reduce(_OVERSAMPLING).convert("RGBA")


class Words(Struct, frozen=True):
    text: str
    font: Font
    colour: str

    def render(self, width: int, height: int) -> Image.Image:
        return render_line(self.text, self.font, self.colour)


class Art(Struct, frozen=True):
    file: Path
    tint: str = ""
    #: With a radius the picture fills its rectangle, and is cropped; without, it fits inside.
    radius: int = 0
    #: Degrees clockwise.
    angle: float = 0

    def render(self, width: int, height: int) -> Image.Image:
        return _scaled_art(self, width, height)


@functools.lru_cache(maxsize=32)
def _scaled_art(art: Art, width: int, height: int) -> Image.Image:
    size, source = (width, height), open_picture(art.file)
    if art.angle:
        source = source.rotate(-art.angle, Image.Resampling.BICUBIC)
    if art.radius:
        picture = ImageOps.fit(source, size, Image.Resampling.BICUBIC)
        picture.putalpha(Box("#ffffff", art.radius).render(*size).getchannel("A"))
    else:
        scale = min(width / source.width, height / source.height)
        # A very thin picture keeps one pixel.
        wide, high = (max(1, round(side * scale)) for side in source.size)
        picture = Image.new("RGBA", size)
        fitted = source.resize((wide, high), Image.Resampling.LANCZOS)
        picture.paste(fitted, (round((width - wide) / 2), round((height - high) / 2)))
    if art.tint:
        picture = ImageChops.multiply(picture, Image.new("RGBA", size, rgba(art.tint)))
    return picture


class Stroke(Struct, frozen=True):
    """A line through points given within the mark's own rectangle."""

    points: tuple[tuple[float, float], ...]
    colour: str
    width: int

    def render(self, width: int, height: int) -> Image.Image:
        mask = Image.new("L", (width * 2, height * 2))
        points = [(x * 2, y * 2) for x, y in self.points]
        ImageDraw.Draw(mask).line(points, 255, self.width * 2, joint="curve")
        stroke = Image.new("RGBA", (width, height), rgba(self.colour))
        stroke.putalpha(mask.reduce(2))
        return stroke


Look = Box | Words | Art | Stroke


class Mark(NamedTuple):
    look: Look
    rect: Rect
    #: The part of `rect` that shows.
    visible: Rect


@functools.lru_cache(maxsize=600)
def _small_stamp(look: Look, width: int, height: int) -> Image.Image:
    return look.render(width, height)


def paint(marks: Iterable[Mark], region: Rect) -> Image.Image:
    """The picture of `marks` within `region`."""
    canvas = Image.new("RGBA", (region.width, region.height))
    for look, rect, visible in marks:
        if not visible.touches(region):
            continue
        part = visible.overlap(region)
        if isinstance(look, Box) and _inside_the_edges(look, rect, part):
            stamp, rect = Box(look.fill).render(part.width, part.height), part
        elif rect.width * rect.height <= _LARGEST_CACHED_AREA:
            stamp = _small_stamp(look, rect.width, rect.height)
        else:
            stamp = look.render(rect.width, rect.height)
        source = part.x - rect.x, part.y - rect.y, part.right - rect.x, part.bottom - rect.y
        canvas.alpha_composite(stamp, (part.x - region.x, part.y - region.y), source)
    return canvas


def forget_pictures() -> None:
    """Read art from disk afresh, as after mods are reloaded."""
    _scaled_art.cache_clear()
    _small_stamp.cache_clear()


def _inside_the_edges(box: Box, rect: Rect, part: Rect) -> bool:
    edge = max(box.radius, box.border_width if box.border else 0)
    return rect.inset(edge).overlap(part) == part
