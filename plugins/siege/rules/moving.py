"""Each piece moves at most once a turn."""

from collections.abc import Iterable
from itertools import repeat
from typing import Self

from msgspec.structs import replace

from ecs import Reader, Square, World
from plugins.siege.board import Board, move_piece, remove_piece
from plugins.siege.components import Trail, Trails, side_to_move
from plugins.siege.rules.fog import Deed, Order, unseen
from plugins.siege.rules.movement import moves, moves_now, obstacles
from plugins.siege.squares import spelled, way


class Move(Order, frozen=True, gc=False):
    form = "move {start} {to}"
    start: Square
    to: Square

    def refusal(self, world: Reader) -> str | None:
        if reason := not_ready(world, self.start):
            return reason
        if self.to in moves(world, self.start):
            return None
        board, where = world.index(Board), spelled(self.to)
        piece = board.pieces[self.start]
        if not board.sees(piece.side, self.to):
            return f"{where} lies under the fog."
        if self.to in board.armies[piece.side]:
            return f"Your own {board.pieces[self.to].kind} stands on {where}."
        if self.to in obstacles(world):
            return f"{where} is blocked."
        return f"The {piece.kind} on {spelled(self.start)} cannot reach {where}."

    @classmethod
    def legal(cls, world: Reader) -> Iterable[Self]:
        listed: list[Self] = []
        moves_from = moves_now(world)
        for at in unmoved(world):
            listed += map(cls, repeat(at), moves_from(at))
        return listed


class Moved(Deed, frozen=True):
    """Every move, with a capture or without. An end that a seat did not see is None."""

    sound = "move"
    kind: str
    start: Square | None
    to: Square | None
    #: The kind of the piece that stood on `to`.
    victim: str | None = None

    def glimpsed(self) -> Self | None:
        start, to = (None if at in self.hidden else at for at in (self.start, self.to))
        return replace(self, start=start, to=to, hidden=()) if start or to else None

    def describe(self, world: Reader) -> str:
        # A capture has its own line, and one for each of the enemy's moves would drown the log.
        if self.side == "red" or self.victim or self.to is None:
            return ""
        return f"{self.kind.capitalize()} to {spelled(self.to)}."

    def describe_on_board(self, world: Reader) -> str:
        if not (self.describe(world) and self.start and self.to):
            return ""
        return f"{self.kind.capitalize()} moves {way(self.start, self.to)}."


def not_ready(world: Reader, at: Square) -> str | None:
    """Why the side to move cannot give an order to a piece on `at`."""
    side = side_to_move(world)
    piece = world.index(Board).armies[side].get(at)
    if piece is None:
        return f"There is no {side} piece on {spelled(at)}."
    if piece.moved:
        return f"The {piece.kind} on {spelled(at)} has already moved this turn."
    return None


def unmoved(world: Reader) -> list[Square]:
    """The pieces that the side to move has yet to move, west to east."""
    army = world.index(Board).armies[side_to_move(world)]
    return sorted([at for at, piece in army.items() if not piece.moved])


def legal_moves(world: Reader, at: Square) -> list[Square]:
    """Where the piece on `at` may go right now, with any mod's objections heard."""
    if at not in world.index(Board).pieces:
        return []
    return [to for to in moves(world, at) if world.refusal(Move(at, to)) is None]


def last_moves(world: Reader) -> list[Trail]:
    """The enemy's latest turn, as white saw it."""
    return world.one(Trails).moves


def move(world: World, command: Move) -> None:
    board, start, to = world.index(Board), command.start, command.to
    piece = board.pieces[start]
    # Judged first, because a captured piece still sees who comes for it.
    hidden = unseen(world, piece, start, to)
    victim = remove_piece(world, to).kind if to in board.pieces else None
    piece.moved = True
    move_piece(world, start, to)
    world.emit(Moved(piece.kind, start, to, victim, side=piece.side, hidden=hidden))


def leave_trail(world: World, event: Moved) -> None:
    if event.side == "red" and (seen := event.seen_by(0)):
        world.one(Trails).moves.append(Trail(seen.start, seen.to))
