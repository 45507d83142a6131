"""Marks: the few things that widgets are made of, which a front end paints."""

from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from game.ui.geometry import Rect
from game.ui.lettering import Font


class Box(Struct, frozen=True, cache_hash=True):
    fill: str = "#00000000"
    radius: int = 0
    border: str = ""
    border_width: int = 1


class Words(Struct, frozen=True, cache_hash=True):
    text: str
    font: Font
    colour: str


class Art(Struct, frozen=True, cache_hash=True):
    file: Path
    tint: str = ""
    #: With a radius the picture fills its rectangle, and is cropped; without, it fits inside.
    radius: int = 0
    #: Degrees clockwise.
    angle: float = 0
    #: For a screen reader.
    name: str = ""


class Stroke(Struct, frozen=True, cache_hash=True):
    """A line through points given within the mark's own rectangle."""

    points: tuple[tuple[float, float], ...]
    colour: str
    width: int


Look = Box | Words | Art | Stroke


class Mark(NamedTuple):
    look: Look
    rect: Rect
    #: The part of `rect` that shows. It is empty for one that was laid out ahead of a finger.
    visible: Rect
    #: The key of the innermost scrolling area that it is in, if a front end may scroll that.
    area: str = ""
