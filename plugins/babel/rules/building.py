"""Building harvesters and Towers, and losing them."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from typing import Self, cast, get_args

from ecs import Event, Figure, Position, Reader, Square, World, unknown
from plugins.babel.components import Building
from plugins.babel.indexes.board import Board
from plugins.babel.indexes.features import Feature, Features
from plugins.babel.indexes.invaders import Invader
from plugins.babel.rules.actions import Action, Purchase, take
from plugins.babel.rules.prestige import award
from plugins.babel.terms import (
    BUILDINGS,
    HARVESTERS,
    BuildingKind,
    Terrain,
    goods_text,
    host_name,
    square_text,
    title,
)
from plugins.babel.values import Values

#: The terrain that each building may stand on.
_GROUND: Mapping[str, Sequence[Terrain]] = {
    **{kind: [terrain] for kind, terrain in HARVESTERS.items()},
    "tower": [terrain for terrain in get_args(Terrain) if terrain != "lake"],
}


class Build(Action, frozen=True):
    form = "build {kind} {at}"
    kind: str
    at: Square

    @property
    def name(self) -> str:
        return self.kind

    def objection(self, world: Reader) -> str | None:
        if self.kind == "wall":
            return "A Wall needs an edge too: build wall X,Y n, or e."
        if self.kind not in BUILDINGS:
            return unknown("building", self.kind, BUILDINGS)
        return self.closed(world, self.kind) or self._misplaced(world)

    def _misplaced(self, world: Reader) -> str | None:
        feature = world.index(Features).at.get(self.at)
        if feature is None:
            return f"There is no tile at {square_text(self.at)}."
        if self.at in world.index(Board).buildings:
            return "A tile holds one building."
        if feature.terrain not in _GROUND[self.kind]:
            return f"A {title(self.kind)} stands on {HARVESTERS.get(self.kind, 'land')}."
        if _with_room([feature], self.kind, world.progress.active):
            return None
        if self.kind == "tower":
            return "That feature has a Tower already."
        return "You have a harvester in that feature already."

    @classmethod
    def options(cls, world: Reader) -> Iterable[Self]:
        kinds = [kind for kind in BUILDINGS if cls.is_open(world, kind)]
        return [command for kind in kinds for command in cls.aimed(world, kind)]

    @classmethod
    def aimed(cls, world: Reader, name: str) -> Iterable[Self]:
        return map(cls, itertools.repeat(name), building_sites(world, name))


class Built(Purchase, frozen=True):
    sound = "build"
    kind: str
    at: Square

    def describe(self, world: Reader) -> str:
        what = f"a {title(self.kind)} at {square_text(self.at)}"
        return f"{world.names[self.seat]} builds {what} for {goods_text(self.paid)}."

    def figures(self) -> Iterable[Figure]:
        return (Figure("Buildings", title(self.kind), 1, self.seat), *super().figures())

    def describe_on_board(self, world: Reader) -> str:
        return f"{world.names[self.seat]} builds a {title(self.kind)} for {goods_text(self.paid)}."


class Razed(Event, frozen=True):
    tone = "bad"
    sound = "crumble"
    story_weight = 2
    host: int
    kind: str
    at: Square
    building: str
    owner: int

    def describe(self, world: Reader) -> str:
        what = f"{world.names[self.owner]}'s {title(self.building)} at {square_text(self.at)}"
        return f"{host_name(self.kind, self.host)} razes {what}."

    def describe_on_board(self, world: Reader) -> str:
        what = f"{world.names[self.owner]}'s {title(self.building)}"
        return f"{host_name(self.kind, self.host)} razes {what}."


def features_with_room(world: Reader, kind: str) -> list[Feature]:
    """The features that allow the active Leader one more building of this kind."""
    of, seat = world.index(Features).of, world.progress.active
    return _with_room(itertools.chain(*map(of.__getitem__, _GROUND[kind])), kind, seat)


def _with_room(features: Iterable[Feature], kind: str, seat: int) -> list[Feature]:
    if kind == "tower":
        return [one for one in features if not one.towers]
    return [one for one in features if seat not in one.harvesters]


def building_sites(world: Reader, kind: str) -> list[Square]:
    """Where the active Leader could put a building, whatever it costs."""
    built = world.index(Board).buildings
    features = features_with_room(world, kind)
    return [at for feature in features for at in feature.squares if at not in built]


def build(world: World, command: Build) -> None:
    seat, awards = world.progress.active, world.values(Values).prestige
    paid = take(world, command.kind)
    building = Building(cast("BuildingKind", command.kind), seat)
    world.index(Board).buildings[command.at] = building
    world.index(Features).build(command.at, building)
    world.spawn(building, Position(command.at))
    world.emit(Built(seat, paid, command.kind, command.at))
    if command.kind == "tower":
        award(world, seat, awards.tower, "towers")
    else:
        award(world, seat, awards.harvester, "harvesters")


def raze(world: World, invader: Invader) -> None:
    """Destroy the building that a Host stands beside."""
    at = invader.at
    building = world.index(Board).buildings.pop(at)
    world.index(Features).raze(at, building)
    world.despawn(next(entity for entity, one in world.each(Building) if one is building))
    world.emit(Razed(invader.id, invader.kind, at, building.kind, building.owner))
