"""What lies on the ground, and how Siege's rules come to know of it."""

import copy
from collections.abc import Callable, Set
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct

from ecs import Component, Index, Look, Position, Reader, Square, World
from plugins.siege.api import Board, side_of

Kind = Literal["rock", "fire", "embers"]
Few = Annotated[int, Meta(ge=0, le=100)]
Some = Annotated[int, Meta(ge=1, le=100)]

#: Nothing new appears beyond this, however fiercely the rules let fire spread.
MOST_HAZARDS = 2000
_LABELS = {
    "rock": "Rock: nothing stands on it or slides past",
    "fire": "Fire: burns a piece that ends its turn here",
    "embers": "Embers: safe, and cannot catch again",
}


class Lifetimes(Struct, frozen=True):
    rock: Some
    fire: Some
    embers: Some


class Hazards(Struct, frozen=True):
    rocks: Few
    fires: Few
    nearest: Some
    furthest: Some
    spread: Annotated[float, Meta(ge=0, le=1)]
    rounds: Lifetimes

    def __post_init__(self) -> None:
        if self.nearest > self.furthest:
            raise ValueError("nearest cannot be more than furthest")


class Values(Struct, frozen=True):
    hazards: Hazards


class Hazard(Component):
    """Its entity also has a `Position`, and a `Look` by which the board draws it."""

    kind: Kind
    #: 1 in the round in which it appears.
    age: Some = 1


class Ground(Index):
    """The squares that hold each kind of hazard."""

    def __init__(self, world: Reader) -> None:
        self.squares: dict[Kind, set[Square]] = {"rock": set(), "fire": set(), "embers": set()}
        for _, hazard, position in world.pairs(Hazard, Position):
            self.squares[hazard.kind].add(position.at)

    def __len__(self) -> int:
        return sum(map(len, self.squares.values()))

    def __contains__(self, at: Square) -> bool:
        return any(at in squares for squares in self.squares.values())

    def seen_by(self, world: World, seat: int) -> Self:
        vision = world.index(Board).vision.get(side_of(world, seat))
        if vision is None:
            return self
        seen = copy.copy(self)
        seen.squares = {kind: vision.keys() & squares for kind, squares in self.squares.items()}
        return seen


def lay(world: World, at: Square, hazard: Hazard) -> None:
    world.index(Ground).squares[hazard.kind].add(at)
    world.spawn(hazard, Position(at), Look(f"siege-hazards/{hazard.kind}", _LABELS[hazard.kind]))


def clear(world: World, entity: int) -> None:
    kind, at = world.get(entity, Hazard).kind, world.get(entity, Position).at
    world.index(Ground).squares[kind].remove(at)
    world.despawn(entity)


def with_rocks(obstacles: Callable[[Reader], Set[Square]], world: Reader) -> Set[Square]:
    return obstacles(world) | world.index(Ground).squares["rock"]


def with_fires(perils: Callable[[Reader], Set[Square]], world: Reader) -> Set[Square]:
    return perils(world) | world.index(Ground).squares["fire"]
