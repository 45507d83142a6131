"""What a war for a continent is made of."""

import functools
from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta

from ecs import Component, Count, Index, Reader, Square
from plugins.borderlines.api import Realm
from plugins.borderlines_conquest.continent.atlas import MOST_LANDS, Atlas, atlas, spread

Plan = Literal["raider", "builder", "besieger"]
Owner = Literal["player", "free", "raider", "builder", "besieger"]
Terrain = Literal["plains", "forest", "hills"]
Building = Literal["market", "barracks", "fort"]
#: All but a town are crown lands. A palace is the capital of a realm that has fallen.
Site = Literal["town", "capital", "palace", "mine", "pasture", "forge", "quarry", "fair"]

CONTINENTS = 1_000_000
ContinentNumber = Annotated[int, Meta(ge=0, lt=CONTINENTS)]
LandNumber = Annotated[int, Meta(ge=0, lt=MOST_LANDS)]

RULERS: dict[Owner, str] = {"raider": "Varga", "builder": "Ysolde", "besieger": "Korr"}


class Continent(Component):
    number: ContinentNumber
    #: The player's recruitments so far this turn.
    levies: Count = 0
    #: Who holds enough crowns to win, and through how many ends of a turn they have.
    claimant: Owner | None = None
    held: Count = 0


class Land(Component):
    number: LandNumber
    owner: Owner
    terrain: Terrain
    site: Site | None = None
    building: Building | None = None
    #: A free land's militia, or the player's soldiers who took it this turn.
    guards: Count = 0
    #: The player took it this turn, so no attack can start from it yet.
    fresh: bool = False
    #: One of the player's caravans comes here.
    caravan: bool = False

    @property
    def crown(self) -> bool:
        return self.site not in (None, "town")


class Rival(Component):
    plan: Plan
    gold: Count
    #: Those on the march as well.
    army: Count
    #: Turns of truce that are left, and of the war that tribute bought.
    truce: Count = 0
    tribute: Count = 0
    #: How many of either the player has bought.
    deals: Count = 0

    @property
    def name(self) -> str:
        return RULERS[self.plan]


class March(Component):
    """An attack that the owner of `start` has named, and makes when the turn ends."""

    start: LandNumber
    target: LandNumber
    strength: Count


class Map(Index):
    """The lands by number, and the questions that every rule asks of them."""

    def __init__(self, world: Reader) -> None:
        self.atlas = atlas(world.one(Continent).number)
        self.lands = world.all(Land)
        self._around = [[self.lands[n] for n in borders] for borders in self.atlas.borders]

    def name(self, land: Land) -> str:
        return self.atlas.names[land.number]

    def named(self, name: str) -> Land:
        return self.lands[self.atlas.names.index(name)]

    def square(self, land: Land) -> Square:
        return self.atlas.hearts[land.number]

    def around(self, land: Land) -> list[Land]:
        return self._around[land.number]

    def steps(self, land: Land, other: Land) -> int:
        return self.atlas.steps[land.number][other.number]

    def of(self, owner: Owner) -> list[Land]:
        return [land for land in self.lands if land.owner == owner]

    def capital(self, owner: Owner) -> Land | None:
        return next((n for n in self.lands if n.site == "capital" and n.owner == owner), None)

    def reach(self, owner: Owner, through: tuple[Owner, ...] = ()) -> Mapping[int, int]:
        """The lands joined to a capital by its own, or those of `through`, and how far they are."""
        if (capital := self.capital(owner)) is None:
            return {}
        friends = owner, *through
        passable = tuple([land.owner in friends for land in self.lands])
        return _reach(self.atlas, capital.number, passable)

    def supplied(self, owner: Owner) -> list[Land]:
        """The rest of a realm's lands are cut off."""
        return [self.lands[number] for number in self.reach(owner)]


@functools.lru_cache(maxsize=64)
def _reach(chart: Atlas, start: int, passable: tuple[bool, ...]) -> Mapping[int, int]:
    return spread(start, lambda land: [other for other in chart.borders[land] if passable[other]])


def on_a_continent(world: Reader) -> bool:
    return bool(world.each(Continent))


def rival_of(world: Reader, owner: str) -> Rival | None:
    return next((rival for _, rival in world.each(Rival) if rival.plan == owner), None)


def at_truce(world: Reader, owner: Owner) -> bool:
    rival = rival_of(world, owner)
    return rival is not None and rival.truce > 0


def treasury(world: Reader, owner: Owner) -> Realm | Rival:
    """Where a realm keeps its gold and its army."""
    return rival_of(world, owner) or world.one(Realm)


def realms(world: Reader) -> list[Owner]:
    return ["player", *(rival.plan for rival in world.all(Rival))]


def marches_of(world: Reader, owner: Owner) -> list[tuple[int, March]]:
    lands = world.index(Map).lands
    return [(e, march) for e, march in world.each(March) if lands[march.start].owner == owner]
