"""What a campaign is made of."""

from typing import Annotated

from msgspec import Meta

from ecs import Component, Count, Index, Reader, Seed
from plugins.borderlines.atlas import NAMES, Owner, Terrain

LandNumber = Annotated[int, Meta(ge=0, lt=len(NAMES))]


class Realm(Component):
    gold: Count
    #: In hundredths, so that upkeep never drifts. It may fall below zero.
    food: Annotated[int, Meta(ge=-(10**18), le=10**18)]
    iron: Count
    army: Count
    selected: LandNumber
    #: Shapes the coasts and the sea. A seat may be shown a stand-in: see `secrecy`.
    seed: Seed
    united_on: Count | None = None


class Territory(Component):
    number: LandNumber
    owner: Owner
    terrain: Terrain
    population: Count

    @property
    def name(self) -> str:
        return NAMES[self.number]

    @property
    def friendly(self) -> bool:
        return self.owner == "player"


class Buildings(Component):
    """On each territory's entity."""

    farms: Count = 0
    mines: Count = 0
    barracks: Count = 0
    forts: Count = 0


class Route(Component):
    """A trade route has no direction; `first` is the earlier in name order."""

    first: LandNumber
    second: LandNumber


class Lands(Index):
    """Territories and their buildings, by number."""

    def __init__(self, world: Reader) -> None:
        rows = world.pairs(Territory, Buildings)
        self.territories = [territory for _, territory, _ in rows]
        self.buildings = [buildings for _, _, buildings in rows]

    def named(self, name: str) -> Territory:
        return self.territories[NAMES.index(name)]

    def friendly(self) -> list[Territory]:
        return [territory for territory in self.territories if territory.friendly]

    def owned(self, kind: str) -> int:
        """How many `farms`, `mines`, `barracks` or `forts` stand on the player's land."""
        return sum(getattr(self.buildings[land.number], kind) for land in self.friendly())


def selected(world: Reader) -> Territory:
    return world.index(Lands).territories[world.one(Realm).selected]
