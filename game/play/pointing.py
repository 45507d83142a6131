"""The square that the player means: under the mouse, or where keys and a gamepad have gone."""

from typing import TYPE_CHECKING

from ecs import Square
from game.board.camera import Point
from game.controls.actions import DIRECTIONS, Action

if TYPE_CHECKING:
    from game.play.board_screen import BoardScreen


class Pointing:
    def __init__(self, screen: "BoardScreen") -> None:
        self._screen = screen
        self.square: Square | None = None
        #: How far the mouse is from the centre of the square.
        self.within: Point = 0, 0
        self._length_at_last_click = -1

    def go_to(self, square: Square) -> None:
        screen = self._screen
        screen.on_board = True
        if screen.app.router.device != "mouse":
            self.square, self.within = square, (0, 0)
        screen.camera.keep_in_sight(screen.view.centre_of(square))
        screen.refresh()

    def act(self, action: Action) -> bool:
        view, here = self._screen.view, self._square_or_start()
        if action in DIRECTIONS:
            self.go_to(view.step(here, *DIRECTIONS[action]))
        elif action is Action.CONFIRM:
            self._screen.choose(here)
        elif action in (Action.NEXT, Action.PREVIOUS) and (targets := list(view.targets())):
            step = 1 if action is Action.NEXT else -1
            now = targets.index(here) if here in targets else min(0, -step)
            self.go_to(target := targets[(now + step) % len(targets)])
            view.jumped_to(target)
        return True

    def hover(self, point: Point | None) -> None:
        screen, app = self._screen, self._screen.app
        if app.router.device != "mouse":
            self.square, self.within = self._square_or_start(), (0, 0)
            return
        before = self.square, _part_of_square(self.within)
        self.square = None
        if point is not None:
            square, self.within = screen.camera.under(point)
            self.square = screen.view.pick(square, self.within)
        if before != (self.square, _part_of_square(self.within)):
            screen.board.marks_changed()
            app.redraw()
            (app.refresh if screen.inspecting else app.relayout)()

    def click(self, point: Point, *, again: bool) -> None:
        screen = self._screen
        screen.on_board = True
        self.hover(point)
        # Two quick moves on one spot, as when cycling a terrain, are not a double tap.
        played = self._length_at_last_click != len(screen.session.match)
        self._length_at_last_click = len(screen.session.match)
        if again and not played:
            screen.act(Action.CENTRE)
        elif self.square is not None:
            screen.choose(self.square)

    def _square_or_start(self) -> Square:
        if self.square is not None:
            return self.square
        view = self._screen.view
        x, y = view.home().centre
        middle = round(x), round(y)
        return next(iter(view.targets()), None) or view.pick(middle, (0, 0)) or middle


def _part_of_square(within: Point) -> tuple[int, ...]:
    """Coarsely where in its square the pointer is: enough to tell quarters and edges apart."""
    x, y = within
    return round(x * 6), round(y * 6), x > 0, y > 0, abs(x) > abs(y)
