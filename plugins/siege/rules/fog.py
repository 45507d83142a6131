"""Fog of war: what a seat is shown. `Board` keeps the vision itself."""

from typing import Any, Self

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from ecs import Command, Event, Position, Reader, Square, World
from plugins.siege.board import Board
from plugins.siege.components import OPPONENT, Commander, Piece, Side, Trails, side_of
from plugins.siege.country import foggy


class Order(Command, frozen=True):
    """A command that names squares, which under fog only the side to move may know."""

    def private_to(self, world: Reader) -> int | None:
        progress = world.progress
        if progress.shared:
            return self.giver(world)
        return progress.active if foggy(world) else None

    def giver(self, world: Reader) -> int | None:
        """Among allies, the commander whose order it is."""
        return None


class Deed(Event, frozen=True, kw_only=True):
    """Something that one side's piece did, which the other side may have missed."""

    side: Side
    #: Those of its squares that the other side could not see. No seat is told this.
    hidden: tuple[Square, ...] = ()
    #: Among allies: whose piece it concerns, and how many they are, which is also red's seat.
    commander: int | UnsetType = UNSET
    allies: int | UnsetType = UNSET

    def seen_by(self, seat: int) -> Self | None:
        if not self.hidden:
            return self
        side = "red" if seat >= (self.allies or 1) else "white"
        return replace(self, hidden=()) if side == self.side else self.glimpsed()

    def glimpsed(self) -> Self | None:
        """What is left of it for the other side."""
        return None


def allies(world: Reader) -> int | UnsetType:
    return len(world.each(Commander)) or UNSET


def particulars(world: Reader, piece: Piece, *squares: Square) -> dict[str, Any]:
    """The fields that every `Deed` has, for one by `piece` on these squares."""
    hidden, count = unseen(world, piece, *squares), allies(world)
    return {"side": piece.side, "hidden": hidden, "commander": piece.commander, "allies": count}


def unseen(world: Reader, piece: Piece, *squares: Square) -> tuple[Square, ...]:
    """Those of `squares` on which the other side would not know of `piece`."""
    board = world.index(Board)
    if not board.vision:
        return ()
    return tuple(at for at in squares if not board.knows(OPPONENT[piece.side], at, piece))


def visible(world: Reader, square: Square) -> bool:
    """Whether whoever reads `world` sees `square`."""
    return world.seat is None or world.index(Board).sees(side_of(world, world.seat), square)


def conceal_position(world: World, seat: int, entity: int, position: Position) -> Position | None:
    """Anything that stands under the fog is hidden, whichever plugin put it there."""
    board, side = world.index(Board), side_of(world, seat)
    if board.sees(side, position.at):
        return position
    piece = world.find(entity, Piece)
    return position if piece and board.knows(side, position.at, piece) else None


def conceal_trails(world: World, seat: int, _entity: int, trails: Trails) -> Trails:
    """They would tell red how far white sees."""
    return Trails() if side_of(world, seat) == "red" and foggy(world) else trails
