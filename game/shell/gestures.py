"""What a click, a drag and a long press do to the widget or the screen under them."""

from collections.abc import Callable

from game.controls.pointer import Point
from game.shell.screen import ScreenStack
from game.shell.text_entry import TextEntry
from game.ui.layout import Spot


class Gestures:
    def __init__(
        self, app: ScreenStack, editor: TextEntry, press: Callable[[Spot, bool], None]
    ) -> None:
        self._app, self._editor, self._press = app, editor, press

    def clicked(self, point: Point, *, again: bool) -> None:
        with self._app.guard.press(point, self._app.sight()) as seen:
            if seen:
                self.press_at(point, again=again)

    def press_at(self, point: Point, *, again: bool) -> None:
        app = self._app
        surface = app.surface
        if surface.memory.editing:
            surface.memory.editing = None
            app.relayout()
        if spot := surface.spot_at(*point):
            if spot.focusable:
                surface.memory.focus = spot.key
            if spot.slide:
                self.dragged(point, point, (0, 0))
            if spot.typing and self._by_mouse and not again:
                self._editor.point(spot, point[0], select=False)
            else:
                self._press(spot, again)
        elif self.on_screen(point):
            app.screen.clicked(point, again=again)

    def drag_began(self, start: Point) -> None:
        if self.on_screen(start):
            self._app.screen.grabbed(start)
        elif self._by_mouse and (spot := self._app.surface.spot_at(*start)) and spot.typing:
            self._editor.point(spot, start[0], select=False)

    def drag_ended(self, point: Point | None) -> None:
        self._app.screen.dropped(point if point and self.on_screen(point) else None)

    def dragged(self, start: Point, point: Point, by: Point) -> None:
        app = self._app
        spot = app.surface.spot_at(*start)
        if spot and spot.slide:
            spot.slide((point[0] - spot.rect.x) / spot.rect.width)
            app.refresh()
        elif spot and spot.typing and self._by_mouse:
            self._editor.point(spot, point[0], select=True)
        elif self.on_screen(start):
            if not app.screen.carried(point):
                app.screen.dragged(by)
        elif (
            app.surface.scroll_at(*start, -by[1]) if spot else app.surface.drag_thumb(start, by[1])
        ):
            app.relayout()

    def long_pressed(self, point: Point) -> bool:
        on_screen = self.on_screen(point)
        if on_screen:
            self._app.screen.deselected()
        return on_screen

    @property
    def _by_mouse(self) -> bool:
        """A finger on a field scrolls the page, and does not select."""
        return self._app.devices.in_use == "mouse"

    def on_screen(self, point: Point) -> bool:
        """Whether `point` is on what lies under the widgets, such as a board."""
        return not self._app.surface.covers(*point) and not self._app.dialogs
