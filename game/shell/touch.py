"""What fingers do. A front end tells the gestures apart, since only it knows their timing."""

from collections.abc import Callable

from game.controls.pointer import Point
from game.shell.gestures import Gestures
from game.shell.screen import ScreenStack
from game.ui.layout import Spot


class Touch:
    def __init__(self, app: ScreenStack, gestures: Gestures, in_use: Callable[[], None]) -> None:
        self._app, self._gestures, self._in_use = app, gestures, in_use

    def tap(self, point: Point, *, again: bool = False) -> None:
        """`again` is true for the second tap of a double tap."""
        app = self._app
        pointed_at = app.surface.memory.hover if app.devices.in_use == "touch" else None
        self._in_use()
        app.screen.stirred()
        sight = app.sight()
        if (card := sight.spots.get(pointed_at or "")) and card.enlarged and sight.hides(point):
            point, sight.tip = card.visible.centre, None  # A tap on the large card is one on it.
        with app.guard.press(point, sight) as seen:
            if not seen:
                return
            self._begin()
            spot = app.surface.spot_at(*point)
            if spot and _only_points(spot, pointed_at):
                self._show_tip(spot.key)
            else:
                self._gestures.press_at(point, again=again and spot is None)

    def hold(self, point: Point) -> None:
        """A long press lets go of what is selected, or explains a control."""
        self._begin()
        if not self._gestures.long_pressed(point) and (spot := self._app.surface.spot_at(*point)):
            self._show_tip(spot.key)

    def scroll(self, area: str, offset: int) -> None:
        self._begin()
        surface = self._app.surface
        if area in surface.spots:
            surface.memory.scrolled[area] = offset
            self._app.relayout()

    def slide(self, start: Point, end: Point, factor: float) -> None:
        """A drag or a pinch: what was under `start` goes to `end`, and grows by `factor`."""
        self._begin()
        if not self._app.dialogs:
            self._app.screen.pinched(start, end, factor)

    def _begin(self) -> None:
        self._in_use()
        self._show_tip(None)
        self._app.lay_out()

    def _show_tip(self, key: str | None) -> None:
        memory = self._app.surface.memory
        if memory.hover != key:
            memory.hover = key
            self._app.relayout()


def _only_points(spot: Spot, pointed_at: str | None) -> bool:
    """Whether a tap here does what a mouse would by resting on it."""
    if spot.enlarged and (spot.reason or not spot.press):
        return spot.key != pointed_at
    if spot.reason:
        return False
    return spot.previews and spot.key != pointed_at if spot.press else bool(spot.tip)
