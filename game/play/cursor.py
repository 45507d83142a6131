"""The square that the player means: under the mouse, or where keys and a gamepad have gone."""

from ecs import Square
from game.board.camera import Point
from game.play.view import GameView


class Cursor:
    def __init__(self) -> None:
        self.square: Square | None = None
        #: How far the mouse is from the centre of the square.
        self.within: Point = 0, 0

    def put(self, square: Square) -> None:
        self.square, self.within = square, (0, 0)

    def follow(self, view: GameView, pixel: Point | None) -> bool:
        """Go where the mouse is. Returns whether it moved enough for a view to tell."""
        before = self.square, _part_of_square(self.within)
        self.square = None
        if pixel is not None:
            square, self.within = view.camera.under(pixel)
            self.square = view.pick(square, self.within)
        return before != (self.square, _part_of_square(self.within))

    def square_or_start(self, view: GameView) -> Square:
        if self.square is not None:
            return self.square
        x, y = view.home().centre
        middle = round(x), round(y)
        return next(iter(view.targets()), None) or view.pick(middle, (0, 0)) or middle

    def next_target(self, view: GameView, step: int) -> Square | None:
        """The useful square after this one, or with a `step` of -1 the one before."""
        here, targets = self.square_or_start(view), list(view.targets())
        now = targets.index(here) if here in targets else min(0, -step)
        return targets[(now + step) % len(targets)] if targets else None


def _part_of_square(within: Point) -> tuple[int, ...]:
    """Coarsely where in its square the pointer is: enough to tell quarters and edges apart."""
    x, y = within
    return round(x * 6), round(y * 6), x > 0, y > 0, abs(x) > abs(y)
