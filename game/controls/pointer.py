"""Mouse and touch: telling clicks, drags, long presses and double taps apart."""

import math
from typing import Protocol

Point = tuple[float, float]

_DRAG_DISTANCE = 7
_LONG_PRESS_SECONDS = 0.55
_DOUBLE_TAP_SECONDS = 0.32


class Listener(Protocol):
    def clicked(self, point: Point, *, again: bool) -> None:
        """`again` is true for the second tap of a double tap."""

    def drag_began(self, start: Point) -> None: ...

    def dragged(self, start: Point, point: Point, by: Point) -> None: ...

    def drag_ended(self, point: Point | None) -> None:
        """With no `point` it was broken off, as when the window loses the focus."""

    def long_pressed(self, point: Point) -> bool:
        """Returns whether it meant something; if not, letting go still clicks."""


class Pointer:
    def __init__(self, gestures: Listener) -> None:
        self._gestures = gestures
        self.at: Point = (-1, -1)
        self._start: Point | None = None
        self._dragging = False
        self._held_for = 0.0
        self._last_tap: Point = (-1, -1)
        self._since_tap = math.inf

    @property
    def busy(self) -> bool:
        """Whether a timer is running."""
        return self._start is not None or self._since_tap < _DOUBLE_TAP_SECONDS

    @property
    def dragging(self) -> bool:
        return self._dragging

    def press(self, point: Point) -> None:
        self.at = self._start = point
        self._dragging, self._held_for = False, 0.0

    def move(self, point: Point) -> None:
        before, self.at = self.at, point
        if self._start is None:
            return
        if not self._dragging and math.dist(point, self._start) > _DRAG_DISTANCE:
            self._dragging, before = True, self._start
            self._gestures.drag_began(self._start)
        if self._dragging:
            self._gestures.dragged(self._start, point, (point[0] - before[0], point[1] - before[1]))

    def release(self, point: Point) -> None:
        self.move(point)
        clicked = self._start is not None and not self._dragging
        self.let_go(point)
        if clicked:
            soon = self._since_tap < _DOUBLE_TAP_SECONDS
            again = soon and math.dist(point, self._last_tap) <= 2 * _DRAG_DISTANCE
            self._last_tap, self._since_tap = point, math.inf if again else 0.0
            self._gestures.clicked(point, again=again)

    def let_go(self, point: Point | None = None) -> None:
        dragged, self._start, self._dragging = self._dragging, None, False
        if dragged:
            self._gestures.drag_ended(point)

    def update(self, seconds: float) -> None:
        self._since_tap += seconds
        if self._start is None or self._dragging:
            return
        before, self._held_for = self._held_for, self._held_for + seconds
        if before < _LONG_PRESS_SECONDS <= self._held_for and self._gestures.long_pressed(self.at):
            self.let_go()
