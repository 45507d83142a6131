"""What the rules say of one position, asked once however often it is drawn."""

from collections import defaultdict
from functools import cached_property

from ecs import Reader, Square
from plugins.siege.board import Board
from plugins.siege.components import Tally
from plugins.siege.rules.captures import payout
from plugins.siege.rules.movement import attackers, moves, perils
from plugins.siege.rules.moving import Move, legal_moves, unmoved
from plugins.siege.rules.promotion import veterans
from plugins.siege.rules.rally import fallen
from plugins.siege.rules.shop import placements
from plugins.siege.rules.threats import last_king_in_danger, threats

#: The side of a block of `Survey.camps`, in squares.
CAMP = 16


class Survey:
    """Make a new one whenever the match changes."""

    def __init__(self, world: Reader) -> None:
        self.world = world
        self._moves: dict[Square, list[Square]] = {}

    @property
    def board(self) -> Board:
        return self.world.index(Board)

    @cached_property
    def unmoved(self) -> list[Square]:
        return unmoved(self.world)

    @cached_property
    def threatened(self) -> set[Square]:
        """The white pieces that a visible enemy attacks, or that stand in peril."""
        in_peril = self.board.armies["white"].keys() & perils(self.world)
        return {to for _, to in threats(self.world)} | in_peril

    @cached_property
    def last_king_in_danger(self) -> bool:
        return last_king_in_danger(self.world)

    @cached_property
    def fallen(self) -> list[int]:
        return fallen(self.world)

    @cached_property
    def veterans(self) -> set[Square]:
        return set(veterans(self.world))

    @cached_property
    def placements(self) -> list[Square]:
        return placements(self.world)

    @cached_property
    def camps(self) -> dict[Square, list[Square]]:
        """The visible enemies in blocks, so that far ones can be counted a block at a time."""
        camps = defaultdict(list)
        for at in sorted(self.board.armies["red"]):
            camps[at[0] // CAMP, at[1] // CAMP].append(at)
        return camps

    def moves(self, at: Square) -> list[Square]:
        if at not in self._moves:
            self._moves[at] = legal_moves(self.world, at)
        return self._moves[at]

    def captures(self, at: Square) -> list[Square]:
        """Those of a piece's moves that take something, the richest first."""
        world, red = self.world, self.board.armies["red"]
        prey = (to for to in moves(world, at) if to in red and not world.refusal(Move(at, to)))
        return sorted(prey, key=self.pay, reverse=True)

    def pay(self, enemy: Square) -> int:
        """What it would pay to capture this enemy next."""
        streak = self.world.one(Tally).streak + 1
        return payout(self.world, self.board.pieces[enemy].kind, streak)

    def assailants(self, square: Square, vacated: Square | None = None) -> list[Square]:
        """The visible enemies that would attack `square`, once `vacated` is empty."""
        red = self.board.armies["red"]
        return [at for at in attackers(self.world, square, vacated) if at in red]

    def unsafe(self, square: Square, vacated: Square | None = None) -> bool:
        return square in perils(self.world) or bool(self.assailants(square, vacated))
