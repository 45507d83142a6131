"""The `hazards` key of a state: setting it up, checking it and writing it out."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from ecs import InputError, Look, Position, Reader, SetUp, StartSquare, Validate, World
from plugins.siege.api import Board, Piece, open_country
from plugins.siege_hazards.elements import bombard
from plugins.siege_hazards.ground import MOST_HAZARDS, Hazard, Kind, Some, lay


class Laid(Struct):
    kind: Kind
    at: StartSquare
    age: Some = 1


class Scenario(Struct):
    hazards: Annotated[list[Laid], Meta(max_length=MOST_HAZARDS)] | None = None


def set_up(world: World, signal: SetUp) -> None:
    hazards = signal.scenario(Scenario).hazards
    if hazards is None and open_country(world):
        bombard(world)
    for new in hazards or ():
        lay(world, new.at, Hazard(new.kind, new.age))


def validate(world: World, _signal: Validate) -> None:
    if len(world.each(Hazard)) > MOST_HAZARDS:
        raise InputError(f"hazards: there are at most {MOST_HAZARDS:,}")
    taken = set()
    for number, (entity, hazard) in enumerate(world.each(Hazard)):
        where, position = f"hazards[{number}]", world.find(entity, Position)
        if not position or world.find(entity, Piece) or not world.find(entity, Look):
            raise InputError(f"{where}: a hazard has a square and a look, and is not a piece")
        if position.at in taken:
            raise InputError(f"{where}.at: another hazard is there")
        if hazard.kind == "rock" and position.at in world.index(Board).pieces:
            raise InputError(f"{where}.at: a piece cannot stand on a rock")
        taken.add(position.at)


def state(world: Reader) -> dict[str, Any]:
    rows = world.pairs(Hazard, Position)
    return {"hazards": [Laid(hazard.kind, place.at, hazard.age) for _, hazard, place in rows]}
