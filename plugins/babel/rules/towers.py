"""How Towers fire: at the start of any Leader's Attack, one die for each occupied feature."""

from typing import NamedTuple

from ecs import Event, Reader, Square, World, rule
from plugins.babel.indexes.board import Board
from plugins.babel.indexes.features import Feature, Features
from plugins.babel.indexes.invaders import Invader, hosts
from plugins.babel.rules.hosts import defence
from plugins.babel.rules.prestige import award
from plugins.babel.rules.wounds import face_needed, wound
from plugins.babel.terms import host_name, square_text
from plugins.babel.values import Values


class Shot(NamedTuple):
    tower: Square
    owner: int
    target: Invader


class TowerFired(Event, frozen=True):
    sound = "dice"
    tower: Square
    owner: int
    host: int
    kind: str
    at: Square
    face: int
    defence: int
    needed: int

    @property
    def hit(self) -> bool:
        return self.face >= self.needed

    def describe(self, world: Reader) -> str:
        return (
            f"{world.names[self.owner]}'s Tower at {square_text(self.tower)} rolls {self.face} at "
            f"{host_name(self.kind, self.host)} (Defence {self.defence}, needs {self.needed}) "
            f"and {'hits' if self.hit else 'misses'}."
        )

    def describe_on_board(self, world: Reader) -> str:
        shot = f"{world.names[self.owner]}'s Tower rolls {self.face}"
        return f"{shot} and {'hits' if self.hit else 'misses'} {host_name(self.kind, self.host)}."


@rule
def tower_shots(world: Reader) -> list[Shot]:
    """Each feature with a Tower aims at the oldest Host there that a Tower may target."""
    features, buildings = world.index(Features).at, world.index(Board).buildings
    shots: dict[Feature, Shot] = {}
    for invader in hosts(world):
        feature = features.get(invader.at)
        if feature and feature.towers and feature not in shots and not invader.traits.tower_proof:
            tower = _tower_that_fires(world, feature)
            shots[feature] = Shot(tower, buildings[tower].owner, invader)
    return list(shots.values())


def _tower_that_fires(world: Reader, feature: Feature) -> Square:
    """Where merging left several: the attacker's own, or else the oldest."""
    if len(feature.towers) == 1:
        return feature.towers[0]
    buildings = world.index(Board).buildings
    by_age = [at for at in buildings if at in feature.towers]
    return next((at for at in by_age if buildings[at].owner == world.progress.active), by_age[0])


def fire(world: World, _command: object) -> None:
    for tower, owner, target in tower_shots(world):
        face, guard = world.stream("dice").roll(), defence(world, target)
        aim = tower, owner, target.id, target.kind, target.at
        shot = TowerFired(*aim, face, guard, face_needed(world, guard))
        world.emit(shot)
        if shot.hit:
            award(world, owner, world.values(Values).prestige.tower_hit, "tower-hits")
            wound(world, target)
