"""Each piece moves at most once a turn."""

from collections.abc import Iterable
from itertools import repeat
from typing import Self

from msgspec.structs import replace

from ecs import Reader, Square, World, rule
from plugins.siege.board import Board, move_piece, remove_piece
from plugins.siege.commanders import acting, commander_of, in_the_fight, whose
from plugins.siege.components import Trail, Trails, side_to_move
from plugins.siege.rules.fog import Deed, Order, particulars
from plugins.siege.rules.movement import moves, moves_now, obstacles
from plugins.siege.squares import spelled, way


class Move(Order, frozen=True, gc=False):
    form = "move {start} {to}"
    start: Square
    to: Square

    def giver(self, world: Reader) -> int | None:
        return master_of(world, self.start)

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
            friend = board.pieces[self.to]
            own = "Your own" if commander_of(friend) == commander_of(piece) else "An ally’s"
            return f"{own} {friend.kind} stands on {where}."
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
        return f"{doer(world, self, self.kind)} to {spelled(self.to)}."

    def describe_on_board(self, world: Reader) -> str:
        if not (self.describe(world) and self.start and self.to):
            return ""
        return f"{doer(world, self, self.kind)} moves {way(self.start, self.to)}."


def doer(world: Reader, deed: Deed, kind: str) -> str:
    """Such as "Rook", or among allies "Amber’s rook"."""
    words = f"{whose(world, deed.commander)} {kind}" if deed.allies else kind
    return words[:1].upper() + words[1:]


def master_of(world: Reader, at: Square) -> int | None:
    piece = world.index(Board).armies["white"].get(at)
    return None if piece is None else commander_of(piece)


@rule
def not_ready(world: Reader, at: Square) -> str | None:
    """Why the side to move cannot give an order to a piece on `at`."""
    side = side_to_move(world)
    piece = world.index(Board).armies[side].get(at)
    if piece is None:
        return f"There is no {side} piece on {spelled(at)}."
    if world.progress.shared and commander_of(piece) not in _in_command(world):
        name = world.names[commander_of(piece)]
        if commander_of(piece) in in_the_fight(world):
            return f"That {piece.kind} is {name}’s to move."
        return f"The {piece.kind} waits until an ally buys {name} a new King."
    if piece.moved:
        return f"The {piece.kind} on {spelled(at)} has already moved this turn."
    return None


def unmoved(world: Reader) -> list[Square]:
    """The pieces that the side to move has yet to move, west to east."""
    army = world.index(Board).armies[side_to_move(world)]
    if world.progress.shared:
        seats = _in_command(world)
        army = {at: piece for at, piece in army.items() if commander_of(piece) in seats}
    return sorted([at for at, piece in army.items() if not piece.moved])


def _in_command(world: Reader) -> list[int]:
    """The allies who can give orders: in a commander's own view, that one alone."""
    return [seat for seat in in_the_fight(world) if acting(world) in (None, seat)]


def legal_moves(world: Reader, at: Square) -> list[Square]:
    """Where the piece on `at` may go right now, with any mod's objections heard."""
    if at not in world.index(Board).pieces:
        return []
    return [to for to in moves(world, at) if world.refusal(Move(at, to)) is None]


def last_moves(world: Reader) -> list[Trail]:
    """The enemy's latest turn, as white saw it."""
    return world.one(Trails).moves


def make_move(world: World, command: Move) -> None:
    """The system `move`, for a mod that replaces it only some of the time."""
    board, start, to = world.index(Board), command.start, command.to
    piece = board.pieces[start]
    # Judged first, because a captured piece still sees who comes for it.
    deed, victim = particulars(world, piece, start, to), None
    if to in board.pieces:
        taken = remove_piece(world, to)
        victim = taken.kind
        deed["commander"] = (taken if taken.side == "white" else piece).commander
    piece.moved = True
    move_piece(world, start, to)
    world.emit(Moved(piece.kind, start, to, victim, **deed))


def leave_trail(world: World, event: Moved) -> None:
    if event.side == "red" and (seen := event.seen_by(0)):
        world.one(Trails).moves.append(Trail(seen.start, seen.to))
