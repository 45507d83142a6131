"""The besiegers: they take what hangs, close on the Kings, and learn caution wave by wave."""

from collections.abc import Iterator

from ecs import Command, Reader, SeatView, Square, Stream, rule
from plugins.siege.bots.judgement import PIECES_A_SLICE, Judge, Landmarks, span
from plugins.siege.components import Tally
from plugins.siege.rules.movement import attackers, attacks, moves, perils
from plugins.siege.rules.moving import Move, unmoved
from plugins.siege.rules.rounds import End
from plugins.siege.rules.waves import wave_number
from plugins.siege.squares import distance
from plugins.siege.values import Values

# In points, like the worth of a piece.
_FOR_EACH_SQUARE_CLOSER = 0.25
_FOR_ATTACKING_A_KING = 0.75
_FOR_SUPPORT = 0.1
#: More than any march is worth, so that a piece that hangs is always taken.
_FOR_A_FREE_CAPTURE = 20
_FOR_CERTAIN_DEATH = 40


@rule
def wariness(world: Reader) -> float:
    """The share of a piece's worth that the enemy fears to lose. A lull wears it away."""
    enemy = world.values(Values).enemy
    patience = max(0, 1 - max(0, world.one(Tally).lull - 1) / enemy.patience)
    return min(1, enemy.wariness * wave_number(world)) * patience


def besiege(view: SeatView, dice: Stream) -> Iterator[Command | None]:
    host = _Host(view, dice)
    for at in host.marching_order():
        yield host.regicide() or (host.order_for(at) if at and host.ready(at) else None)
    yield host.regicide() or End()


class _Host(Judge):
    def __init__(self, view: SeatView, dice: Stream) -> None:
        super().__init__(view, "red")
        self._dice = dice
        self._fear = wariness(view)
        self._kings = Landmarks(self.board.kings)
        self._goals: dict[Square, Square] = {}

    def marching_order(self) -> Iterator[Square | None]:
        """Those who can capture, and then the rest from the front rank back."""
        yield from self.hunters()
        ranks = {}
        for number, at in enumerate(unmoved(self.view)):
            ranks[at] = span(at, self._goal(at))
            if number % PIECES_A_SLICE == 0:
                yield None
        yield from sorted(ranks, key=ranks.__getitem__)

    def regicide(self) -> Move | None:
        """The capture of the last King. Any move may open a line to it."""
        if len(self.board.kings) == 1:
            (king,) = self.board.kings
            for at in attackers(self.view, king):
                if self.ready(at) and self.view.refusal(Move(at, king)) is None:
                    return Move(at, king)
        return None

    def order_for(self, at: Square) -> Move | None:
        appeal, deadly = self._appeal(at), perils(self.view)

        def cost(to: Square) -> float:
            foes, supported = self.contest(at, to)
            risk = self._fear * self.stake(at, foes, supported)
            if foes and to in self.foes:
                risk += _FOR_A_FREE_CAPTURE
            return risk + _FOR_SUPPORT * (not supported) + _FOR_CERTAIN_DEATH * (to in deadly)

        return self.permitted(at, appeal, cost)

    def _appeal(self, at: Square) -> dict[Square, float]:
        """What each square offers if nothing can strike back. Staying put is one of them."""
        king = self._goal(at)
        # Each aims to one side, so that they spread round the King and round what is in the way.
        wide = max(1, distance(at, king) // 3)
        aim = king[0] + self._dice.between(-wide, wide), king[1] + self._dice.between(-wide, wide)
        now, checks = span(at, aim), set(attacks(self.view, self.own[at].kind, king))
        appeal: dict[Square, float] = {}
        for to in (*moves(self.view, at), at):
            if to in self.foes:
                appeal[to] = self.worth(to) + _FOR_A_FREE_CAPTURE
            else:
                appeal[to] = (now - span(to, aim)) * _FOR_EACH_SQUARE_CLOSER
            if to in checks:
                appeal[to] += _FOR_ATTACKING_A_KING
        return appeal

    def _goal(self, at: Square) -> Square:
        """The nearest King that still stands."""
        if self._goals.get(at) not in self.board.kings:
            if len(self._kings) != len(self.board.kings):
                self._kings = Landmarks(self.board.kings)
            self._goals[at] = self._kings.nearest(at)
        return self._goals[at]
