"""One pass over a widget tree, which turns it into marks to paint and spots to point at.

Trees are built afresh on every change, yet little of one is new. So widgets with the same `traits`
share a `Memo`, from one tree to the next, and only what changed is measured and placed again.
"""

import functools
import itertools
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec import Struct

from game.controls.actions import Action
from game.ui.caret import Caret
from game.ui.faces import Faces
from game.ui.gallery import Gallery
from game.ui.geometry import Rect
from game.ui.lettering import Font, width_of
from game.ui.marks import Art, Box, Look, Mark, Words
from game.ui.theme import STYLES, Style, Theme

Size = tuple[int, int]
Traits = tuple[Hashable, ...] | None
Align = Literal["start", "centre", "end"]
_HALVES_BEFORE = {"start": 0, "centre": 1, "end": 2}

#: In points, for fingers: the side of the smallest target, and the size of the smallest text.
_FINGERTIP, LEAST_TEXT = 44, 12


_MOST_MEMOS = 1500
_serials = itertools.count()


class _Opening(NamedTuple):
    """What is being placed shows in `clip`, and is laid out as far as `reach`."""

    clip: Rect
    reach: Rect
    area: str = ""


class Area(Struct, frozen=True):
    """A scrolling area, for a front end that moves its marks without waiting for a layout."""

    rect: Rect
    offset: int
    overflow: int
    within: tuple[str, ...]


class Figure(Struct):
    """Where a `Counter` stands, so that it can tick with no layout."""

    key: str
    value: float
    words: Words
    #: The top right of its text, and what that is clipped to.
    right: int
    y: int
    opening: _Opening

    def mark(self, text: str) -> Mark:
        font, colour = self.words.font, self.words.colour
        width = width_of(text, font)
        rect = Rect(self.right - width, self.y, width + 1, font.line_height)
        clip, _, area = self.opening
        return Mark(Words(text, font, colour), rect, rect.overlap(clip), area)


class _Placed(Struct):
    rect: Rect
    opening: _Opening
    marks: list[Mark]
    solid: list[Rect]
    figures: list[Figure]
    said: list[tuple[str, int, int]]


class Memo:
    """What is known of all the widgets that have these traits."""

    __slots__ = "placed", "sizes"

    def __init__(self, *_traits: Hashable) -> None:
        self.sizes: dict[int, Size] = {}
        self.placed: _Placed | None = None


@dataclass(kw_only=True, eq=False)
class Widget:
    """A description of part of a screen. Lengths are in points, which scale with the window."""

    #: Its share of the room that is left over in a row or a column.
    grow: float = 0
    _memo: Memo = field(default=Memo(), init=False, repr=False)
    _memo_serial: int = field(default=-1, init=False, repr=False)

    def __init_subclass__(cls) -> None:
        # Inherited traits would leave out whatever the subclass adds.
        if "traits" not in vars(cls):
            cls.traits = lambda _self, _ui: None  # type: ignore[method-assign, assignment]

    def traits(self, ui: "Layout") -> Traits:
        """All that its size depends on, and its marks too unless it has a spot. None if unknown."""
        return ()

    def memo(self, ui: "Layout") -> Memo:
        if self._memo_serial != ui.serial:
            traits, self._memo_serial = self.traits(ui), ui.serial
            self._memo = Memo() if traits is None else ui.recall(type(self), self.grow, *traits)
        return self._memo

    def size(self, ui: "Layout", width: int) -> Size:
        """The pixels it would like, given at most `width` across."""
        sizes = (self._memo if self._memo_serial == ui.serial else self.memo(ui)).sizes
        if width not in sizes:
            sizes[width] = self.measure(ui, max(1, width))
        return sizes[width]

    def measure(self, ui: "Layout", width: int) -> Size:
        return 0, 0

    def place(self, ui: "Layout", rect: Rect) -> None:
        """Add its marks and spots to `ui`. A bare widget is empty space."""


class Typing(Struct):
    """What a text field holds, and where changes go."""

    text: str
    change: Callable[[str], None]
    label: str
    most: int
    submit: Callable[[], object] | None = None
    #: The place in the text that is shown at an x.
    place_at: Callable[[float], int] = lambda _x: 0


class Spot(Struct):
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
    visible: Rect = Rect(0, 0, 0, 0)
    #: The keys of the scrolling areas that it is in, outermost first.
    within: tuple[str, ...] = ()
    focusable: bool = True
    #: Whether Next and Previous stop at it, as well as the arrows.
    tab_stop: bool = True
    #: The words on it, for a screen reader.
    label: str = ""
    #: Whether a finger's first tap only points at it, and a second presses it.
    previews: bool = False
    #: Shown above its tip: a card at a size to be read.
    enlarged: Widget | None = None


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
    #: The pixels to lay out above and below each scrolling area, ready for a finger's drag.
    ahead: int = 0
    #: For each ticking number: what is shown, where it is going, and how fast.
    counters: dict[str, tuple[float, float, float]] = field(default_factory=dict)
    #: Gives the memo for some traits, all of which hold for this skin only.
    recall: Callable[..., Memo] = Memo
    skin: "Skin | None" = None


class Skin(Struct, frozen=True):
    """What every layout on a screen shares."""

    theme: Theme
    gallery: Gallery
    #: Pixels to a point.
    scale: float
    #: The key or button for an action on the device last used; "" with the mouse.
    prompt: Callable[[Action], str]
    #: Whether controls and text are sized for a touch screen.
    fingers: bool = False
    faces: Faces | None = None


class Layout:
    def __init__(self, skin: Skin, memory: Memory, window: Rect) -> None:
        self.skin = skin
        self.theme = skin.theme
        self.faces = skin.faces or Faces(skin.gallery)
        self.memory, self.window = memory, window
        self.marks: list[Mark] = []
        self.spots: dict[str, Spot] = {}
        #: Areas that hide the board, and so keep the pointer from it.
        self.solid: list[Rect] = []
        self.figures: list[Figure] = []
        #: Empty unless the memory asks for marks `ahead`.
        self.areas: dict[str, Area] = {}
        if memory.skin != skin:
            memory.skin, memory.recall = skin, functools.lru_cache(_MOST_MEMOS)(Memo)
        self.recall, self.serial = memory.recall, next(_serials)
        #: Each line of text and where it begins, which name the spot that they lie on.
        self._said: list[tuple[str, int, int]] = []
        self._opening = _Opening(window, window)
        self._within: tuple[str, ...] = ()
        self._last_spot: Spot | None = None

    def put(self, widget: Widget, rect: Rect) -> None:
        """Place a widget, or repeat what its like added when it was last in the same place."""
        memo = widget.memo(self)
        if (last := memo.placed) and last.rect == rect and last.opening == self._opening:
            self.marks += last.marks
            self.solid += last.solid
            self.figures += last.figures
            for line in last.said:
                self._say(line)
            return
        marks, solid, figures, said = self.marks, self.solid, self.figures, self._said
        m, s, f, w, spots = len(marks), len(solid), len(figures), len(said), len(self.spots)
        widget.place(self, rect)
        # A spot has this tree's callbacks, and its marks follow the pointer and the focus.
        if len(self.spots) == spots:
            memo.placed = _Placed(rect, self._opening, marks[m:], solid[s:], figures[f:], said[w:])

    def px(self, points: float) -> int:
        return round(points * self.skin.scale)

    def target(self, points: float = 0) -> int:
        """Like `px`, for a side of something to press, which fingers need larger."""
        return self.px(max(points, _FINGERTIP) if self.skin.fingers else points)

    def font(self, style: Style) -> Font:
        return _font(style, self.skin.scale, self.skin.fingers)

    def shows(self, rect: Rect) -> bool:
        return rect.touches(self._opening.reach)

    def mark(self, look: Look, rect: Rect) -> None:
        clip, reach, area = self._opening
        visible = rect.overlap(clip)
        if not visible.empty or (area and not rect.overlap(reach).empty):
            self.marks.append(Mark(look, rect, visible, area))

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
            self._say((text, x, y))

    def figure(self, key: str, value: float, words: Words, right: int, y: int) -> None:
        self.figures.append(Figure(key, value, words, right, y, self._opening))
        self.words(
            words.text, words.font, words.colour, right - width_of(words.text, words.font), y
        )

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
        spot.visible, spot.within = spot.rect.overlap(self._opening.clip), self._within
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
    def scrolling(self, key: str, rect: Rect, offset: int = 0, overflow: int = 0) -> Iterator[None]:
        outer, within, ahead = self._opening, self._within, self.memory.ahead
        if ahead:
            self.areas[key] = Area(rect, offset, overflow, within)
        shown = rect.overlap(outer.reach)
        reach = shown.inset(0, -ahead) if overflow and not shown.empty else shown
        self._opening = _Opening(rect.overlap(outer.clip), reach, key if ahead else "")
        self._within = *within, key
        yield
        self._opening, self._within = outer, within

    def _say(self, line: tuple[str, int, int]) -> None:
        self._said.append(line)
        if (spot := self._last_spot) and spot.rect.holds(line[1], line[2]):
            spot.label = f"{spot.label} {line[0]}".lstrip()


@functools.lru_cache(maxsize=128)
def _font(style: Style, scale: float, fingers: bool) -> Font:
    face, points = STYLES[style]
    return Font(face, round((max(points, LEAST_TEXT) if fingers else points) * scale * 2) / 2)


def aligned(align: Align, room: int, length: int) -> int:
    return (room - length) * _HALVES_BEFORE[align] // 2
