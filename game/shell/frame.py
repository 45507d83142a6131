"""All that a screen shows at one moment, as plain data. A front end draws it and knows no game."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from game.board.backdrop import Backdrop
from game.board.board import BoardFrame
from game.ui.gallery import Gallery
from game.ui.geometry import Rect
from game.ui.layout import Spot
from game.ui.marks import Mark

ControlKind = Literal["button", "slider", "field", "area"]


class Control(NamedTuple):
    """A spot without its callbacks, for a front end that names controls or has its own fields."""

    key: str
    #: An `area` cannot be pressed: it scrolls, or has a tip.
    kind: ControlKind
    #: The words on it, or "" if it has none or they were not laid out.
    label: str
    rect: Rect
    #: The part of `rect` that shows.
    visible: Rect
    #: Why it cannot be pressed now.
    reason: str | None
    tip: str
    #: What a field holds.
    text: str
    #: How far an area can scroll.
    overflow: int
    #: The keys of the scrolling areas that it is in, outermost first.
    within: tuple[str, ...]

    @classmethod
    def of(cls, spot: Spot) -> "Control":
        kind: ControlKind = "button" if spot.press or spot.reason else "area"
        kind = "field" if spot.typing else "slider" if spot.slide else kind
        words = spot.reason, spot.tip, spot.typing.text if spot.typing else ""
        named = spot.key, kind, spot.label
        return cls(*named, spot.rect, spot.visible, *words, spot.overflow, spot.within)


class Music(NamedTuple):
    file: Path
    #: Above 0, and up to 1.
    volume: float

    @property
    def repeats(self) -> bool:
        return self.file.stem.lower() in ("calm", "tense")

    @property
    def suite(self) -> str:
        """Two pieces of one suite, unless that is empty, are crossfaded in step."""
        return self.file.parent.parent.name if self.repeats else ""


@dataclass(frozen=True)
class Frame:
    """Draw the backdrops, then the board, then the marks. Pixels count from the top left."""

    size: tuple[int, int]
    #: Each fills the board's viewport, or everything where there is no board.
    backdrops: tuple[Backdrop, ...]
    board: BoardFrame | None
    #: The interface, back to front. It stays the same object until something in it changes.
    marks: tuple[Mark, ...]
    #: What takes input now: the top dialog's controls, or else the screen's.
    controls: tuple[Control, ...]
    #: The file behind each sprite that the board names.
    gallery: Gallery = field(compare=False, repr=False)
    #: What is to be playing.
    music: Music | None = None
