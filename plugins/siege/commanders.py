"""Who commands what. Two to four commanders share the white side; alone, there is just one."""

from collections.abc import Mapping

from msgspec import UNSET, UnsetType

from ecs import Reader, SeatView, Square, World
from plugins.siege.board import Board
from plugins.siege.components import Commander, Piece, Tally, allied
from plugins.siege.squares import distance


def commander_of(piece: Piece) -> int:
    return piece.commander or 0


def acting(world: Reader) -> int | None:
    """The commander whose view `world` is, or None where the whole side is meant."""
    return world.seat if allied(world) and world.seat in range(len(world.each(Commander))) else None


def as_commander(world: Reader, seat: int | None) -> Reader:
    """The world for which `limit`, `placements` and their like answer for one commander."""
    return SeatView(world, seat) if isinstance(world, World) and seat is not None else world


def army(world: Reader) -> Mapping[Square, Piece]:
    white, seat = world.index(Board).armies["white"], acting(world)
    if seat is None:
        return white
    return {at: piece for at, piece in white.items() if commander_of(piece) == seat}


def kings(world: Reader) -> set[Square]:
    board, seat = world.index(Board), acting(world)
    if seat is None:
        return board.kings
    return {at for at in board.kings if commander_of(board.pieces[at]) == seat}


def purse(world: Reader) -> Tally | Commander:
    seat = acting(world)
    return world.one(Tally) if seat is None else world.all(Commander)[seat]


def in_the_fight(world: Reader) -> list[int]:
    """The commanders who have a King. The rest have fallen, and their pieces stand still."""
    board = world.index(Board)
    return sorted({commander_of(board.pieces[at]) for at in board.kings})


def landlord(world: Reader, at: Square) -> int | None:
    """Among allies, the commander who buys on a square: the one whose King is nearest."""
    board = world.index(Board)
    if not (allied(world) and board.kings):
        return None
    return min((distance(at, king), commander_of(board.pieces[king])) for king in board.kings)[1]


def signed(seat: int | None) -> int | UnsetType:
    """A commander as pieces and events hold one. A lone commander's leave the field out."""
    return UNSET if seat is None else seat


def called(world: Reader, seat: int) -> str:
    """To begin a sentence: a colour gets a capital, and a person's name stays as they typed it."""
    name = world.names[seat]
    return name.capitalize() if name in world.ruleset.table.seats else name


def whose(world: Reader, commander: int | UnsetType, *, opening: bool = False) -> str:
    """With `opening`, to begin a sentence."""
    if commander is UNSET:
        return "Your" if opening else "your"
    return f"{called(world, commander) if opening else world.names[commander]}’s"
