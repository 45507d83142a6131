"""What a siege is made of."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from ecs import Component, Count, Reader, Square

Side = Literal["white", "red"]
#: In seat order, when white has one commander. Otherwise see `side_of`.
SIDES: tuple[Side, Side] = ("white", "red")
OPPONENT: dict[Side, Side] = {"white": "red", "red": "white"}


class Piece(Component):
    """Its entity also has a `Position`."""

    side: Side
    kind: str
    moved: bool = False
    captures: Count = 0
    #: The seat that it obeys, among allies.
    commander: Count | UnsetType = UNSET


class Commander(Component):
    """One for each of two to four allies, in order. A lone commander's purse is the `Tally`."""

    points: Count = 0


class Tally(Component):
    """White's purse and record."""

    points: Count = 0
    streak: Count = 0
    best_streak: Count = 0
    defeated: Count = 0
    purchased: Count = 0
    largest_army: Count = 0
    #: White has captured in this turn, so the streak will hold.
    captured: bool = False
    #: Rounds begun since either side last captured.
    lull: Count = 0


class Trail(Struct, frozen=True, forbid_unknown_fields=True):
    """An enemy's move as white saw it. An end that lay under the fog is None."""

    start: Square | None
    to: Square | None


class Trails(Component):
    """The moves of the enemy's latest turn."""

    moves: list[Trail] = []  # noqa: RUF012 - msgspec copies it


def side_to_move(world: Reader) -> Side:
    """Allies move at once, with the first of them as the active seat."""
    return "red" if world.progress.active else "white"


def allied(world: Reader) -> bool:
    return bool(world.each(Commander))


def red_seat(world: Reader) -> int:
    return len(world.each(Commander)) or 1


def side_of(world: Reader, seat: int) -> Side:
    return "red" if seat >= red_seat(world) else "white"
