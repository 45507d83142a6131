"""A veteran pawn may spend its move to become something greater."""

from collections.abc import Iterable
from typing import Self

from ecs import Figure, Reader, Square, World
from plugins.siege.board import Board, change_piece
from plugins.siege.commanders import army, as_commander
from plugins.siege.components import allied, side_to_move
from plugins.siege.rules.fog import Deed, Order, particulars
from plugins.siege.rules.moving import master_of, not_ready
from plugins.siege.rules.shop import at_limit
from plugins.siege.squares import spelled
from plugins.siege.values import Values


class Promote(Order, frozen=True):
    form = "promote {at} {kind}"
    at: Square
    kind: str

    def giver(self, world: Reader) -> int | None:
        return master_of(world, self.at)

    def refusal(self, world: Reader) -> str | None:
        if side_to_move(world) != "white":
            return "Only white promotes."
        if reason := not_ready(world, self.at):
            return reason
        terms, piece = world.values(Values).promotion, world.index(Board).pieces[self.at]
        if piece.kind != terms.piece:
            return f"Only a {terms.piece} is promoted."
        if piece.captures < terms.captures:
            return f"It needs {terms.captures} captures, and has {piece.captures}."
        if self.kind not in terms.into:
            return f"A {terms.piece} becomes one of: {', '.join(terms.into)}."
        owner = as_commander(world, self.giver(world) if allied(world) else None)
        return at_limit(owner, self.kind)

    @classmethod
    def candidates(cls, world: Reader) -> Iterable[Self]:
        into = world.values(Values).promotion.into
        return [cls(at, kind) for at in veterans(world) for kind in dict.fromkeys(into)]


class Promoted(Deed, frozen=True):
    tone = "good"
    sound = "fanfare"
    story_weight = 3
    was: str
    kind: str
    at: Square

    def describe(self, world: Reader) -> str:
        return f"The {self.was} on {spelled(self.at)} is promoted to {self.kind}."

    def describe_on_board(self, world: Reader) -> str:
        return f"A {self.was} is promoted to {self.kind}."

    def figures(self) -> Iterable[Figure]:
        return (Figure("Promotions", self.kind),)


def veterans(world: Reader) -> list[Square]:
    """The white pieces that have earned a promotion."""
    terms = world.values(Values).promotion
    pieces, needed = army(world).items(), terms.captures
    return sorted([at for at, one in pieces if one.captures >= needed and one.kind == terms.piece])


def promote(world: World, command: Promote) -> None:
    at, piece = command.at, world.index(Board).pieces[command.at]
    was, piece.moved = piece.kind, True
    change_piece(world, at, command.kind)
    world.emit(Promoted(was, piece.kind, at, **particulars(world, piece, at)))
