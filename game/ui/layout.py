"""One pass over a widget tree, which turns it into marks to paint and spots to point at."""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from game.controls.actions import Action
from game.ui.caret import Caret
from game.ui.gallery import Gallery
from game.ui.geometry import Rect
from game.ui.lettering import Font, width_of
from game.ui.marks import Art, Box, Look, Mark, Words
from game.ui.theme import STYLES, Style, Theme

Size = tuple[int, int]
Align = Literal["start", "centre", "end"]
_HALVES_BEFORE = {"start": 0, "centre": 1, "end": 2}

#: In points, for fingers: the side of the smallest target, and the size of the smallest text.
_FINGERTIP, LEAST_TEXT = 44, 12


@dataclass(kw_only=True, eq=False)
class Widget:
    """A description of part of a screen. Lengths are in points, which scale with the window."""

    #: Its share of the room that is left over in a row or a column.
    grow: float = 0
    _sizes: dict[int, Size] = field(default_factory=dict, init=False, repr=False)

    def size(self, ui: "Layout", width: int) -> Size:
        """The pixels it would like, given at most `width` across."""
        if width not in self._sizes:
            self._sizes[width] = self.measure(ui, max(1, width))
        return self._sizes[width]

    def measure(self, ui: "Layout", width: int) -> Size:
        return 0, 0

    def place(self, ui: "Layout", rect: Rect) -> None:
        """Add its marks and spots to `ui`. A bare widget is empty space."""


@dataclass
class Typing:
    """What a text field holds, and where changes go."""

    text: str
    change: Callable[[str], None]
    label: str
    most: int
    submit: Callable[[], object] | None = None
    #: The place in the text that is shown at an x.
    place_at: Callable[[float], int] = lambda _x: 0


@dataclass
class Spot:
    """A rectangle that takes the pointer, and perhaps the focus."""

    key: str
    rect: Rect
    press: Callable[[], object] | None = None
    #: Why it cannot be pressed now.
    reason: str | None = None
    tip: str = ""
    #: Left and right, as -1 and 1.
    adjust: Callable[[int], object] | None = None
    #: A press or drag, as a fraction of the way across.
    slide: Callable[[float], object] | None = None
    typing: Typing | None = None
    #: How far it can scroll, if it is a scrolling area.
    overflow: int = 0
    visible: Rect = Rect(0, 0, 0, 0)  # noqa: RUF009 - a tuple, so it is safe to share
    #: The keys of the scrolling areas that it is in, outermost first.
    within: tuple[str, ...] = ()
    focusable: bool = True
    #: Whether Next and Previous stop at it, as well as the arrows.
    tab_stop: bool = True
    #: The words on it, for a screen reader.
    label: str = ""


@dataclass
class Memory:
    """What outlives a tree, which is built afresh on every change."""

    focus: str | None = None
    hover: str | None = None
    editing: str | None = None
    caret: Caret = field(default_factory=Caret)
    #: The control that a lesson or a hint points out.
    pointed_out: str | None = None
    #: Whether the keyboard or a gamepad is in use, so that the focus should show.
    show_focus: bool = False
    scrolled: dict[str, int] = field(default_factory=dict)
    #: For each ticking number: what is shown, where it is going, and how fast.
    counters: dict[str, tuple[float, float, float]] = field(default_factory=dict)


@dataclass(frozen=True)
class Skin:
    """What every layout on a screen shares."""

    theme: Theme
    gallery: Gallery
    #: Pixels to a point.
    scale: float
    #: The key or button for an action on the device last used; "" with the mouse.
    prompt: Callable[[Action], str]
    #: Whether controls and text are sized for a touch screen.
    fingers: bool = False


class Layout:
    def __init__(self, skin: Skin, memory: Memory, window: Rect) -> None:
        self.skin = skin
        self.theme = skin.theme
        self.memory = memory
        self.marks: list[Mark] = []
        self.spots: dict[str, Spot] = {}
        #: Areas that hide the board, and so keep the pointer from it.
        self.solid: list[Rect] = []
        self._clip = window
        self._within: tuple[str, ...] = ()
        self._last_spot: Spot | None = None

    def px(self, points: float) -> int:
        return round(points * self.skin.scale)

    def target(self, points: float = 0) -> int:
        """Like `px`, for a side of something to press, which fingers need larger."""
        return self.px(max(points, _FINGERTIP) if self.skin.fingers else points)

    def font(self, style: Style) -> Font:
        return _font(style, self.skin.scale, self.skin.fingers)

    def shows(self, rect: Rect) -> bool:
        return rect.touches(self._clip)

    def mark(self, look: Look, rect: Rect) -> None:
        visible = rect.overlap(self._clip)
        if not visible.empty:
            self.marks.append(Mark(look, rect, visible))

    def box(
        self,
        rect: Rect,
        fill: str = "#00000000",
        radius: float = 0,
        border: str = "",
        line: float = 1,
    ) -> None:
        colour = self.theme.colour
        width = max(1, self.px(line))
        self.mark(Box(colour(fill), self.px(radius), border and colour(border), width), rect)

    def words(self, text: str, font: Font, colour: str, x: int, y: int) -> None:
        if text:
            rect = Rect(x, y, width_of(text, font) + 1, font.line_height)
            self.mark(Words(text, font, self.theme.colour(colour)), rect)
            if (spot := self._last_spot) and spot.rect.holds(x, y):
                spot.label = f"{spot.label} {text}".lstrip()

    def art(
        self, name: str, rect: Rect, tint: str = "", radius: float = 0, angle: float = 0
    ) -> None:
        if self.shows(rect):
            tint = tint and self.theme.colour(tint)
            self.mark(Art(self.skin.gallery.file(name), tint, self.px(radius), angle), rect)

    def spot(self, spot: Spot) -> bool:
        """Register a spot, numbering any twin of its key. Returns whether the pointer is on it."""
        key, twins = spot.key, 1
        while spot.key in self.spots:
            twins += 1
            spot.key = f"{key} #{twins}"
        spot.visible, spot.within = spot.rect.overlap(self._clip), self._within
        self.spots[spot.key] = self._last_spot = spot
        return self.memory.hover == spot.key

    def focus_ring(self, spot: Spot, radius: float) -> None:
        if self.memory.pointed_out == spot.key:
            self.box(spot.rect.inset(-self.px(3)), radius=radius + 3, border="hint", line=3)
            badge = Rect(
                spot.rect.right - self.px(16), spot.rect.y - self.px(4), *[self.px(20)] * 2
            )
            self.box(badge, "hint", 10, "background")
            self.art("ui/hint", badge.inset(self.px(3)), "background")
        if self.memory.show_focus and self.memory.focus == spot.key:
            self.box(spot.rect.inset(-self.px(3)), radius=radius + 3, border="#ffffff", line=2)

    @contextmanager
    def scrolling(self, key: str, rect: Rect) -> Iterator[None]:
        outer = self._clip, self._within
        self._clip, self._within = rect.overlap(self._clip), (*self._within, key)
        yield
        self._clip, self._within = outer


@functools.lru_cache(maxsize=128)
def _font(style: Style, scale: float, fingers: bool) -> Font:
    face, points = STYLES[style]
    return Font(face, round((max(points, LEAST_TEXT) if fingers else points) * scale * 2) / 2)


def aligned(align: Align, room: int, length: int) -> int:
    return (room - length) * _HALVES_BEFORE[align] // 2
