"""What a game is made of. Whatever stands on the board also has a `Position`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ecs import Component, Count, Name, Reader, Square
from plugins.babel.grid import Bank, River, Shape
from plugins.babel.terms import LAST_STAGE, BuildingKind, Resource, Step, Terrain

SeatNumber = Annotated[int, Meta(ge=0, le=3)]
Stage = Annotated[int, Meta(ge=1, le=LAST_STAGE)]
Face = Annotated[int, Meta(ge=1, le=6)]


class Tile(Component):
    terrain: Terrain
    river: River = ""


class Building(Component):
    kind: BuildingKind
    owner: SeatNumber


class Wall(Component):
    edge: Literal["n", "e"]


class Beacon(Component):
    bank: Name


class Host(Component):
    id: Count
    kind: Name
    bank: Name
    damage: Count = 0
    #: Its Defence when the Army rolled. None outside `hits`, or if it came after the roll.
    fixed_defence: Count | None = None
    #: The steps that the table chose for it this phase.
    steered: tuple[tuple[Square, Bank], ...] = ()
    #: A False Prophet has taken the place of its move this phase.
    misled: bool = False


class Leader(Component):
    seat: SeatNumber
    goods: dict[Resource, Count]
    army: Count
    #: Keyed as `prestige.SOURCES` is.
    prestige_by_source: dict[Name, Count]

    @property
    def prestige(self) -> int:
        return sum(self.prestige_by_source.values())


class Hand(Component):
    seat: SeatNumber
    cards: list[Name]


class Deck(Component):
    """The pile has no order: each draw takes a card from it at random."""

    pile: list[Name]
    discards: list[Name]


class ConfusionDeck(Deck):
    pass


class SchemeDeck(Deck):
    pass


class Babel(Component):
    stage: Stage
    #: Each piece's builder, lowest first.
    pieces: list[SeatNumber]
    #: The record reach of its river.
    reach: Count
    #: The id of the newest Host.
    hosts_sent: Count
    #: One person runs both Leaders.
    solo: bool


class WrathOmens(Component):
    """Only a game with wrath has one."""

    omens: tuple[Name, ...]


class Climax(Component):
    """Only a game with `wrath_climax` has one, once the tower is in its last Stage."""

    #: The round in which that Stage began.
    round: Count


class Round(Component):
    first: SeatNumber
    confusion: Name | None = None
    #: Who first took each kind of action.
    taken: dict[Name, SeatNumber] = {}  # noqa: RUF012 - msgspec copies it


class Draw(Struct, frozen=True, forbid_unknown_fields=True):
    """A tile in the hand, not yet turned."""

    terrain: Terrain
    river: Shape = "none"


class Turn(Component):
    step: Step
    #: False in the steps between turns.
    under_way: bool = False
    drawn: Draw | None = None
    bartered: bool = False
    frenzied: bool = False
    #: The Army's faces not yet spent.
    dice: tuple[Face, ...] = ()


def leader(world: Reader, seat: int | None = None) -> Leader:
    """The Leader in a seat, or else the active one."""
    return world.each(Leader)[world.progress.active if seat is None else seat][1]


def hand(world: Reader, seat: int) -> list[str]:
    return world.each(Hand)[seat][1].cards
