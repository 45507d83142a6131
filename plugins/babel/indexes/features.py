"""Features: groups of like terrain joined by sides."""

from dataclasses import dataclass, field
from typing import Self, get_args

from ecs import Index, Position, Reader, Square
from plugins.babel.components import Building, Tile
from plugins.babel.grid import around
from plugins.babel.terms import Terrain


@dataclass(eq=False, slots=True)
class Feature:
    terrain: Terrain
    squares: list[Square]
    #: The owner of each harvester in it.
    harvesters: list[int] = field(default_factory=list)
    towers: list[Square] = field(default_factory=list)


class Features(Index):
    def __init__(self, world: Reader) -> None:
        self.at: dict[Square, Feature] = {}
        #: Every feature of each terrain, as an ordered set.
        self.of: dict[Terrain, dict[Feature, None]] = {name: {} for name in get_args(Terrain)}
        for _, tile, position in world.pairs(Tile, Position):
            self.lay(position.at, tile)
        for _, building, position in world.pairs(Building, Position):
            self.build(position.at, building)

    def forked(self, world: Reader) -> Self:
        twin = self.with_own_tables()
        for terrain, features in self.of.items():
            copies = twin.of[terrain] = {
                Feature(terrain, one.squares[:], one.harvesters[:], one.towers[:]): None
                for one in features
            }
            twin.at |= {at: feature for feature in copies for at in feature.squares}
        return twin

    def beside(self, at: Square, terrain: Terrain) -> list[Feature]:
        """The feature of each like tile that shares a side with a square."""
        found, like = self.at.get, []
        for _, there in around(at):
            if (feature := found(there)) and feature.terrain == terrain:
                like.append(feature)
        return like

    def lay(self, at: Square, tile: Tile) -> None:
        joined = self.beside(at, tile.terrain)
        if not joined:
            self.at[at] = alone = Feature(tile.terrain, [at])
            self.of[tile.terrain][alone] = None
            return
        # The smaller move into the largest, so that no tile is relabelled often.
        largest = max(joined, key=lambda one: len(one.squares)) if joined[1:] else joined[0]
        largest.squares.append(at)
        self.at[at] = largest
        for feature in joined:
            if feature is not largest and feature in self.of[tile.terrain]:
                self._absorb(largest, feature)

    def build(self, at: Square, building: Building) -> None:
        if building.kind == "tower":
            self.at[at].towers.append(at)
        else:
            self.at[at].harvesters.append(building.owner)

    def raze(self, at: Square, building: Building) -> None:
        if building.kind == "tower":
            self.at[at].towers.remove(at)
        else:
            self.at[at].harvesters.remove(building.owner)

    def _absorb(self, feature: Feature, other: Feature) -> None:
        del self.of[other.terrain][other]
        feature.squares += other.squares
        feature.harvesters += other.harvesters
        feature.towers += other.towers
        self.at.update(dict.fromkeys(other.squares, feature))
