"""Building harvesters and Towers, and losing them."""

from collections.abc import Iterable
from typing import Self, cast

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
    goods_text,
    host_name,
    square_text,
    title,
)
from plugins.babel.values import Values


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
        if _with_room([feature], self.kind, world.progress.active):
            return None
        if self.kind == "tower":
            lake = feature.terrain == "lake"
            return "A Tower stands on land." if lake else "That feature has a Tower already."
        if feature.terrain != HARVESTERS[self.kind]:
            return f"A {title(self.kind)} stands on {HARVESTERS[self.kind]}."
        return "You have a harvester in that feature already."

    @classmethod
    def options(cls, world: Reader) -> Iterable[Self]:
        kinds = [kind for kind in BUILDINGS if cls.is_open(world, kind)]
        return [cls(kind, at) for kind in kinds for at in building_sites(world, kind)]


class Built(Purchase, frozen=True):
    sound = "build"
    kind: str
    at: Square

    def describe(self, world: Reader) -> str:
        what = f"a {title(self.kind)} at {square_text(self.at)}"
        return f"{world.names[self.seat]} builds {what} for {goods_text(self.paid)}."

    def figures(self) -> Iterable[Figure]:
        return (Figure("Buildings", title(self.kind), 1, self.seat), *super().figures())


class Razed(Event, frozen=True):
    tone = "bad"
    sound = "crumble"
    host: int
    kind: str
    at: Square
    building: str
    owner: int

    def describe(self, world: Reader) -> str:
        what = f"{world.names[self.owner]}'s {title(self.building)} at {square_text(self.at)}"
        return f"{host_name(self.kind, self.host)} razes {what}."


def features_with_room(world: Reader, kind: str) -> list[Feature]:
    """The features that allow the active Leader one more building of this kind."""
    return _with_room(world.index(Features).every, kind, world.progress.active)


def _with_room(features: Iterable[Feature], kind: str, seat: int) -> list[Feature]:
    if kind == "tower":
        return [one for one in features if not one.towers and one.terrain != "lake"]
    terrain = HARVESTERS[kind]
    return [one for one in features if one.terrain == terrain and seat not in one.harvesters]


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
