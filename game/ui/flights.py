"""Widgets on their way from one part of a screen to another, as a card goes from pile to pile."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.ui.geometry import Rect
from game.ui.layout import Layout, Size, Widget

_MOST_AT_ONCE = 40
# Each size of a picture is painted afresh, while one that only moves is not.
_SIZES = 4


class Flight(NamedTuple):
    #: Given the width and the height in points that it may take, and how far on it is.
    picture: Callable[[float, float, float], Widget]
    #: Landmarks, of which the first that is shown counts. With no start, it drops from above.
    start: Sequence[Hashable]
    end: Sequence[Hashable]
    delay: float = 0
    seconds: float = 0.35
    #: It is the very thing at its first `end`, which stays unseen until it lands.
    stands_in: bool = True


class Flights:
    def __init__(self) -> None:
        self._flights: list[Flight] = []
        self._elapsed = 0.0
        #: Where each landmark is, and where it was when these flights were launched.
        self._now: dict[Hashable, Rect] = {}
        self._before: dict[Hashable, Rect] = {}

    @property
    def moving(self) -> bool:
        return bool(self._flights)

    def launch(self, flights: Iterable[Flight]) -> None:
        """Those that are under way land at once, unless they have only just left."""
        if flights := list(flights):
            waiting = [] if self._elapsed else self._flights
            self._flights = [*waiting, *flights][-_MOST_AT_ONCE:]
            self._elapsed, self._before = 0, self._now

    def update(self, seconds: float) -> None:
        self._elapsed += seconds
        self._flights = [one for one in self._flights if self._elapsed < one.delay + one.seconds]

    def clear(self) -> None:
        self._flights = []

    def landmark(self, key: Hashable, child: Widget) -> Widget:
        return _Landmark(self, key, child, grow=child.grow)

    def over(self, child: Widget) -> Widget:
        """The whole screen, with what is flying drawn on top."""
        return _Sky(self, child)

    def note(self, key: Hashable, rect: Rect) -> bool:
        """Say where a landmark is. Returns whether it is still on its way there."""
        self._now[key] = rect
        return any(one.stands_in and one.end[0] == key for one in self._flights)

    def place(self, ui: Layout, child: Widget, rect: Rect) -> None:
        self._now = {}
        child.place(ui, rect)
        solid, spots = list(ui.solid), dict(ui.spots)
        for flight in self._flights:
            fraction = (self._elapsed - flight.delay) / flight.seconds
            if (end := _first(self._now, flight.end)) and (fraction >= 0 or flight.stands_in):
                start = _first(self._before, flight.start) or end._replace(y=end.y - ui.px(40))
                _fly(ui, flight, start, end, max(0, fraction))
        ui.solid, ui.spots = solid, spots  # Nothing is pressed in the air.


def _first(rects: Mapping[Hashable, Rect], keys: Sequence[Hashable]) -> Rect | None:
    return next((rects[key] for key in keys if key in rects), None)


def _fly(ui: Layout, flight: Flight, start: Rect, end: Rect, fraction: float) -> None:
    gone = (1 - math.cos(math.pi * fraction)) / 2
    grown = round(gone * _SIZES) / _SIZES
    width, height = (a + (b - a) * grown for a, b in zip(start[2:], end[2:], strict=True))
    x, y = (a + (b - a) * gone for a, b in zip(start.centre, end.centre, strict=True))
    picture = flight.picture(width / ui.skin.scale, height / ui.skin.scale, fraction)
    picture.place(ui, Rect(round(x), round(y), 0, 0).centred(*picture.size(ui, round(width))))


@dataclass(eq=False)
class _Landmark(Widget):
    flights: Flights
    key: Hashable
    child: Widget

    def measure(self, ui: Layout, width: int) -> Size:
        return self.child.size(ui, width)

    def place(self, ui: Layout, rect: Rect) -> None:
        marks = len(ui.marks)
        ui.put(self.child, rect)  # It can be pressed even before it has landed.
        if self.flights.note(self.key, rect):
            del ui.marks[marks:]


@dataclass(eq=False)
class _Sky(Widget):
    flights: Flights
    child: Widget

    def place(self, ui: Layout, rect: Rect) -> None:
        self.flights.place(ui, self.child, rect)
