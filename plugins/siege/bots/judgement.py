"""What the enemy and the tactician both need in order to weigh a move."""

import bisect
import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from ecs import Reader, Square
from plugins.siege.board import Board
from plugins.siege.components import OPPONENT, Side
from plugins.siege.rules.movement import attackers
from plugins.siege.rules.moving import Move
from plugins.siege.values import Values

#: How many pieces a bot looks over before it lets a frame be drawn.
PIECES_A_SLICE = 25


class Judge:
    """Weighs squares for one side, in points, from what that side can see."""

    def __init__(self, view: Reader, side: Side) -> None:
        self.view = view
        self.board = view.index(Board)
        self.own, self.foes = self.board.armies[side], self.board.armies[OPPONENT[side]]
        self._worths = {name: kind.worth for name, kind in view.values(Values).pieces.items()}

    def worth(self, at: Square) -> int:
        return self._worths[self.board.pieces[at].kind]

    def ready(self, at: Square) -> bool:
        return at in self.own and not self.own[at].moved

    def contest(self, start: Square, to: Square) -> tuple[list[Square], bool]:
        """The foes that could take the piece from `start` on `to`, and whether it has support."""
        near = attackers(self.view, to, start)
        foes = [at for at in near if at in self.foes]
        return foes, len(near) > len(foes)

    def stake(self, start: Square, foes: Sequence[Square], supported: bool) -> float:
        """What the piece from `start` stands to lose. With support, its taker is taken in turn."""
        if not foes:
            return 0
        worth = self.worth(start)
        return max(worth / 4, worth - min(map(self.worth, foes))) if supported else worth

    def permitted(
        self, at: Square, appeal: dict[Square, float], cost: Callable[[Square], float]
    ) -> Move | None:
        """The best move that no mod's guard forbids, or None if staying on `at` is better."""
        while (to := best_square(appeal, cost)) != at:
            if not self.view.ruleset.guards or self.view.refusal(Move(at, to)) is None:
                return Move(at, to)
            del appeal[to]
        return None

    def hunters(self) -> Iterator[Square | None]:
        """Pieces that can capture: richest prey first, and for each the cheapest hunter first."""
        for number, prey in enumerate(sorted(self.foes, key=lambda at: (-self.worth(at), at))):
            near = [at for at in attackers(self.view, prey) if self.ready(at)]
            for at in sorted(near, key=self.worth):
                if prey in self.foes:
                    yield at
            if number % PIECES_A_SLICE == 0:
                yield None


def best_square(appeal: Mapping[Square, float], cost: Callable[[Square], float]) -> Square:
    """The square of the highest appeal less cost, costing only those that could still win."""
    ranked = sorted(appeal, key=appeal.__getitem__, reverse=True)
    best, best_score = ranked[0], -math.inf
    for square in ranked:
        if appeal[square] <= best_score:
            break
        if (score := appeal[square] - cost(square)) > best_score:
            best, best_score = square, score
    return best


def span(first: Square, second: Square) -> float:
    """Distance as the crow flies, by which every step towards a goal counts for something."""
    dx, dy = first[0] - second[0], first[1] - second[1]
    return math.sqrt(dx * dx + dy * dy)


class Landmarks:
    """Squares, kept so that finding the nearest does not mean measuring them all."""

    def __init__(self, squares: Collection[Square]) -> None:
        self._squares = sorted(squares)
        self._south, self._north = min(y for _, y in squares), max(y for _, y in squares)

    def __len__(self) -> int:
        return len(self._squares)

    def nearest(self, at: Square) -> Square:
        squares, (x, y) = self._squares, at
        gap = max(0, self._south - y, y - self._north)
        middle = bisect.bisect(squares, at)
        best, least = squares[0], math.inf
        for numbers in (range(middle, len(squares)), range(middle - 1, -1, -1)):
            for square in map(squares.__getitem__, numbers):
                dx, dy = square[0] - x, square[1] - y
                if dx * dx + gap * gap >= least:
                    break
                if dx * dx + dy * dy < least:
                    best, least = square, dx * dx + dy * dy
        return best
