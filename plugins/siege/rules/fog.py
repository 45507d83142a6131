"""Fog of war: what a seat is shown. `Board` keeps the vision itself."""

from typing import Self

from msgspec.structs import replace

from ecs import Command, Event, Position, Reader, Square, World
from plugins.siege.board import Board
from plugins.siege.components import OPPONENT, SIDES, Piece, Side, Trails
from plugins.siege.values import Values


class Order(Command, frozen=True):
    """A command that names squares, which under fog only the side to move may know."""

    def private_to(self, world: Reader) -> int | None:
        return world.progress.active if world.values(Values).fog else None


class Deed(Event, frozen=True, kw_only=True):
    """Something that one side's piece did, which the other side may have missed."""

    side: Side
    #: Those of its squares that the other side could not see. No seat is told this.
    hidden: tuple[Square, ...] = ()

    def seen_by(self, seat: int) -> Self | None:
        if not self.hidden:
            return self
        return replace(self, hidden=()) if SIDES[seat] == self.side else self.glimpsed()

    def glimpsed(self) -> Self | None:
        """What is left of it for the other side."""
        return None


def unseen(world: Reader, piece: Piece, *squares: Square) -> tuple[Square, ...]:
    """Those of `squares` on which the other side would not know of `piece`."""
    board = world.index(Board)
    if not board.vision:
        return ()
    return tuple(at for at in squares if not board.knows(OPPONENT[piece.side], at, piece))


def visible(world: Reader, square: Square) -> bool:
    """Whether whoever reads `world` sees `square`."""
    return world.seat is None or world.index(Board).sees(SIDES[world.seat], square)


def conceal_position(world: World, seat: int, entity: int, position: Position) -> Position | None:
    """Anything that stands under the fog is hidden, whichever plugin put it there."""
    board, side = world.index(Board), SIDES[seat]
    if board.sees(side, position.at):
        return position
    piece = world.find(entity, Piece)
    return position if piece and board.knows(side, position.at, piece) else None


def conceal_trails(world: World, seat: int, _entity: int, trails: Trails) -> Trails:
    """They would tell red how far white sees."""
    return Trails() if SIDES[seat] == "red" and world.values(Values).fog else trails
