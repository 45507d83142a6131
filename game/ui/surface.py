"""A live widget tree: it remembers the focus and the scrolling, and takes input."""

import math
from collections.abc import Callable

from game.controls.actions import DIRECTIONS, Action
from game.ui.geometry import Rect
from game.ui.layout import Area, Figure, Layout, Memory, Skin, Spot, Widget
from game.ui.marks import Mark

_SCROLL_STEP = 70
_COUNTING_SECONDS = 0.25


class Surface:
    def __init__(self, build: Callable[[], Widget], focus: str | None = None) -> None:
        self._build = build
        self._tree: Widget | None = None
        self.memory = Memory(focus=focus)
        self.spots: dict[str, Spot] = {}
        self.areas: dict[str, Area] = {}
        self._solid: list[Rect] = []
        self._marks: list[Mark] = []
        self._figures: list[Figure] = []
        self._last_focus_rect: Rect | None = None
        self._to_reveal: str | None = None

    def rebuild(self) -> None:
        """Describe the tree afresh before the next layout."""
        self._tree = None

    def lay_out(self, skin: Skin, window: Rect) -> None:
        if self._tree is None or skin != self.memory.skin:
            self._tree = self._build()
        self._place(self._tree, skin, window)
        spot, self._to_reveal = self.spots.get(self._to_reveal or ""), None
        if spot and (self.memory.show_focus or skin.fingers or spot.key == self.memory.pointed_out):
            scrolled = dict(self.memory.scrolled)
            self._reveal(spot)
            if self.memory.scrolled != scrolled:
                self._place(self._tree, skin, window)
        if self.focused is None and self.memory.show_focus and self._refocus():
            self._place(self._tree, skin, window)
        if self.focused:
            self._last_focus_rect = self.focused.rect
        for figure in self._figures:
            key, value = figure.key, figure.value
            shown, target, speed = self.memory.counters.get(key, (value, value, 0))
            if target != value:
                speed = abs(value - shown) / _COUNTING_SECONDS
            self.memory.counters[key] = shown, value, speed

    def marks(self) -> list[Mark]:
        """Those of the last layout, with each counter as far as it has ticked."""
        marks = list(self._marks)
        for figure in self._figures:
            shown = self.memory.counters[figure.key][0]
            if shown != figure.value and (final := figure.mark(figure.words.text)) in marks:
                marks[marks.index(final)] = figure.mark(str(round(shown)))
        return marks

    @property
    def focused(self) -> Spot | None:
        return self.spots.get(self.memory.focus or "")

    def focus(self, key: str) -> None:
        self.memory.focus = key
        if spot := self.focused:
            self._reveal(spot)

    def focus_when_placed(self, key: str) -> None:
        """Like `focus`, for a control that may not have been laid out yet."""
        self.memory.focus = self._to_reveal = key

    def point_out(self, key: str | None) -> None:
        """Mark a control as the one to press, and scroll to it."""
        if key is not None and key != self.memory.pointed_out:
            self._to_reveal = key
        self.memory.pointed_out = key

    def spot_at(self, x: float, y: float) -> Spot | None:
        return next((s for s in reversed(self.spots.values()) if s.visible.holds(x, y)), None)

    def covers(self, x: float, y: float) -> bool:
        return self.spot_at(x, y) is not None or any(rect.holds(x, y) for rect in self._solid)

    def scroll_at(self, x: float, y: float, pixels: float) -> bool:
        """Scroll the innermost area under a point that can still move that way."""
        areas = (s for s in reversed(self.spots.values()) if s.overflow and s.visible.holds(x, y))
        return any(self._scroll(area, pixels) for area in areas)

    def drag_thumb(self, start: tuple[float, float], pixels: float) -> bool:
        """A drag that began on a scroll bar, which stands just right of its area."""
        reach = 14 * self._scale
        for area in self.spots.values():
            if area.overflow and area.visible.holds(start[0] - reach, start[1]):
                return self._scroll(area, pixels * (1 + area.overflow / area.rect.height))
        return False

    def scroll_by_keys(self, pixels: float) -> bool:
        spot = self.focused
        keys = (spot.key, *reversed(spot.within)) if spot and spot.within else self.spots
        return any(self._scroll(self.spots[key], pixels) for key in keys)

    def navigate(self, action: Action) -> None:
        """Move the focus by an arrow, or to the next or previous control."""
        spot, candidates = self.focused, self._focusable()
        if spot is None or spot not in candidates:
            self._refocus()
        elif action in (Action.NEXT, Action.PREVIOUS):
            step = 1 if action is Action.NEXT else -1
            stops = [other for other in candidates if other.tab_stop or other is spot]
            self.focus(stops[(stops.index(spot) + step) % len(stops)].key)
        else:
            self._move(spot, *DIRECTIONS[action])

    def neighbour(self, spot: Spot, across: int, up: int) -> str | None:
        """The key of the control that an arrow leads to."""
        if across and spot.adjust:
            return None
        ahead = []
        for other in self._focusable():
            rects = self._apparent(spot, other), self._apparent(other, spot)
            if (distance := _distance(*rects, across, -up)) is not None:
                outside = other.within[: len(spot.within)] != spot.within
                ahead.append((bool(up) and outside, distance, other.key))
        return min(ahead)[2] if ahead else None

    def count(self, seconds: float) -> bool:
        """Advance the ticking numbers. Returns whether any moved."""
        moving = {k: c for k, c in self.memory.counters.items() if c[0] != c[1]}
        for key, (shown, target, speed) in moving.items():
            stride = speed * seconds
            arrived = stride >= abs(target - shown)
            shown = target if arrived else shown + math.copysign(stride, target - shown)
            self.memory.counters[key] = shown, target, speed
        return bool(moving)

    @property
    def _scale(self) -> float:
        return self.memory.skin.scale if self.memory.skin else 1

    def _place(self, tree: Widget, skin: Skin, window: Rect) -> None:
        layout = Layout(skin, self.memory, window)
        tree.place(layout, window)
        self.spots, self.areas, self._solid = layout.spots, layout.areas, layout.solid
        self._marks, self._figures = layout.marks, layout.figures

    def _focusable(self) -> list[Spot]:
        return [spot for spot in self.spots.values() if spot.focusable]

    def _refocus(self) -> bool:
        """When the focused control has gone, its nearest neighbour takes over."""
        candidates, was = self._focusable(), self._last_focus_rect
        if was is not None:
            candidates.sort(key=lambda spot: math.dist(spot.rect.centre, was.centre))
        if candidates:
            self.focus(candidates[0].key)
        return bool(candidates)

    def _move(self, spot: Spot, across: int, up: int) -> None:
        if across and spot.adjust:
            spot.adjust(across)
            return
        key = self.neighbour(spot, across, up)
        # An area scrolls to its end before the focus leaves it, so that nothing stays unread.
        stays_in = self.spots[key].within if key else ()
        leaving = [spot.key, *(area for area in reversed(spot.within) if area not in stays_in)]
        step = -up * _SCROLL_STEP * self._scale
        if not any(self._scroll(self.spots[area], step) for area in leaving) and key:
            self.focus(key)

    def _apparent(self, spot: Spot, seen_from: Spot) -> Rect:
        """Seen from outside its scrolling area, a control that is out of sight is at the edge."""
        rect = spot.rect
        for key in reversed(spot.within):
            if key not in seen_from.within:
                area = self.spots[key].rect
                rect = rect._replace(y=max(area.y, min(rect.y, area.bottom - rect.height)))
        return rect

    def _scroll(self, area: Spot, pixels: float) -> bool:
        if not area.overflow:
            return False
        before = self.memory.scrolled.get(area.key, 0)
        self.memory.scrolled[area.key] = min(area.overflow, max(0, before + round(pixels)))
        return self.memory.scrolled[area.key] != before

    def _reveal(self, spot: Spot) -> None:
        rect = spot.rect.inset(0, -spot.rect.height // 2 if spot.rect.height < 120 else -8)
        for key in reversed(spot.within):
            area = self.spots[key]
            shift = min(rect.y - area.rect.y, max(0, rect.bottom - area.rect.bottom))
            self._scroll(area, shift)
            rect = rect._replace(y=rect.y - shift)


def _distance(start: Rect, other: Rect, across: int, down: int) -> float | None:
    """How far off `other` is in a direction, or None if it does not lie that way."""
    gap_x = max(other.x - start.right, start.x - other.right, 0)
    gap_y = max(other.y - start.bottom, start.y - other.bottom, 0)
    dx, dy = (b - a for a, b in zip(start.centre, other.centre, strict=True))
    if across:
        clear = other.x >= start.right - 2 if across > 0 else other.right <= start.x + 2
        return gap_x + (1000 + 4 * gap_y if gap_y else 0) + abs(dy) / 10 if clear else None
    clear = other.y >= start.bottom - 2 if down > 0 else other.bottom <= start.y + 2
    # The next line always wins, however far to the side it is, so that none can be skipped.
    return gap_y + (gap_x + abs(dx)) / 200 if clear else None
