"""What a journey is made of. Its pieces are Siege's, and its gold is Siege's points."""

from typing import Annotated

from msgspec import Meta, Struct

from ecs import Amount, Component, Name, Reader, Square
from plugins.siege_campaign.journey.values import Act, Change, Offer, StopKind, terms
from plugins.siege_campaign.values import Few, Names, Some, Words


class Soldier(Component, omit_defaults=True):
    """Every piece has one, beside its `Piece` and `Position`."""

    #: Enemies strike in this order. With 0, a scenario leaves this and `hearts` to the rules.
    number: Amount = 0
    hearts: Few = 0
    role: Name = ""
    name: Words = ""
    traits: Names = ()
    #: How many of its honours it has had.
    honours: Few = 0
    shield: bool = False
    #: It has moved in this turn, and may only strike. Once it has struck, its piece has `moved`.
    stepped: bool = False
    #: From where it stands: the first step of its charge, or each square of its barrage.
    aim: Annotated[tuple[Square, ...], Meta(max_length=64)] = ()


class Stop(Struct, frozen=True, omit_defaults=True):
    #: Its column, and its row from 1.
    place: Square
    kind: StopKind
    #: The columns that it leads to in the next row.
    onward: tuple[Few, ...] = ()
    objective: Name = ""
    field: Name = ""
    leader: Name = ""


class Patch(Struct, frozen=True):
    """A terrain on a square, or a role that will land there."""

    kind: Name
    at: Square


class Fight(Struct):
    objective: Name = "skirmish"
    stakes: StopKind = "battle"
    field: Name = ""
    turn: Some = 1
    #: The orders, and the free moves of pawns, that have been used in this turn.
    ordered: Few = 0
    drilled: Few = 0
    held: Few = 0
    marks: tuple[Square, ...] = ()
    landings: tuple[Patch, ...] = ()


class Fallen(Struct, frozen=True):
    name: Words
    kind: Name
    captures: Amount
    act: Some


class Journey(Component):
    act: Some = 1
    stops: tuple[Stop, ...] = ()
    #: The column taken in each row so far.
    path: tuple[Few, ...] = ()
    fight: Fight | None = None
    #: What must be settled before going on, the first of them now.
    offers: tuple[Offer, ...] = ()
    relics: tuple[Name, ...] = ()
    menace: Change = 0
    victories: Amount = 0
    events: tuple[Name, ...] = ()
    fallen: tuple[Fallen, ...] = ()
    #: The last number given to a soldier.
    mustered: Amount = 0


class Ground(Component):
    patches: tuple[Patch, ...] = ()


def act_of(world: Reader) -> Act:
    return list(terms(world).acts.values())[world.one(Journey).act - 1]
