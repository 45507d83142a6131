"""Gold and soldiers: what lands yield, and buildings, recruits and caravans."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from ecs import Figure, Reader, World
from plugins.borderlines.api import Goods, Realm, Recruit
from plugins.borderlines_conquest.continent.components import (
    RULERS,
    Building,
    Continent,
    Land,
    Map,
    Owner,
    Rival,
    at_truce,
)
from plugins.borderlines_conquest.continent.orders import LandNews, LandOrder, lacking, who
from plugins.borderlines_conquest.continent.values import Price, rates

# Income


def market_gold(world: Reader, land: Land) -> int:
    """1 for each terrain in the land and its neighbours of the same realm."""
    near = land, *world.index(Map).around(land)
    return len({other.terrain for other in near if other.owner == land.owner})


def tax(world: Reader, land: Land) -> int:
    yields = rates(world).yields
    sites = {"capital": yields.capital, "palace": yields.capital, "mine": yields.mine}
    gold: int = getattr(yields, land.terrain)
    if land.site:
        gold += sites.get(land.site, yields.town)
    return gold + (market_gold(world, land) if land.building == "market" else 0)


def muster(world: Reader, land: Land) -> int:
    soldiers = rates(world).soldiers
    sites = {"capital": soldiers.capital, "pasture": soldiers.pasture}
    return sites.get(land.site or "", 0) + soldiers.barracks * (land.building == "barracks")


def revenue(world: Reader, owner: Owner) -> Goods:
    """What a realm gains each turn. A land that is cut off gives nothing."""
    lands = world.index(Map).supplied(owner)
    gold = sum(tax(world, land) for land in lands)
    if owner == "player":
        gold += sum(earned for _, earned in takings(world))
    return Goods(gold=gold, army=sum(muster(world, land) for land in lands))


def holds(world: Reader, owner: Owner, site: str) -> bool:
    return any(land.site == site and land.owner == owner for land in world.index(Map).lands)


# Buildings


def built(world: Reader, owner: Owner, kind: Building) -> int:
    return sum(land.building == kind for land in world.index(Map).of(owner))


def building_price(world: Reader, owner: Owner, kind: Building) -> int:
    """Each costs more than the last. A quarry halves the price of forts."""
    price: Price = getattr(rates(world).prices, kind)
    gold = price.after(built(world, owner, kind))
    return -(-gold // 2) if kind == "fort" and holds(world, owner, "quarry") else gold


class Raise(LandOrder, frozen=True):
    """A land has one building, and a new one takes the place of the old."""

    kind: ClassVar[Building]

    def objection(self, world: Reader, land: Land) -> str | None:
        if land.owner != "player":
            return f"{self.land} is not yours."
        if land.building == self.kind:
            return f"{self.land} has a {self.kind} already."
        return lacking(world, building_price(world, "player", self.kind))


class RaiseMarket(Raise, frozen=True):
    form, kind = "market {land}", "market"


class RaiseBarracks(Raise, frozen=True):
    form, kind = "barracks {land}", "barracks"


class RaiseFort(Raise, frozen=True):
    form, kind = "fort {land}", "fort"


RAISE: dict[Building, type[Raise]] = {
    kind.kind: kind for kind in (RaiseMarket, RaiseBarracks, RaiseFort)
}


class Raised(LandNews, frozen=True):
    sound = "build"
    owner: Owner
    kind: Building

    def describe(self, world: Reader) -> str:
        return f"{who(self.owner)} built a {self.kind} in {self.land}."

    def figures(self) -> Iterable[Figure]:
        return [Figure("Buildings", self.kind)] * (self.owner == "player")


def erect(world: World, purse: Realm | Rival, land: Land, kind: Building) -> None:
    chart = world.index(Map)
    purse.gold -= building_price(world, land.owner, kind)
    land.building = kind
    world.emit(Raised(chart.name(land), chart.square(land), land.owner, kind))


def raise_building(world: World, command: Raise) -> None:
    erect(world, world.one(Realm), world.index(Map).named(command.land), command.kind)


# Recruits


def levy(world: Reader) -> int:
    """How many soldiers Recruit brings. It grows with the realm, and its price with it."""
    soldiers, lands = rates(world).soldiers, world.index(Map).of("player")
    return soldiers.recruit + len(lands) // soldiers.lands_per_recruit


def recruit_price(world: Reader, later: int = 0) -> int:
    """Each levy of a turn costs more than the last."""
    return levy(world) * rates(world).prices.recruit.after(world.one(Continent).levies + later)


def count_levy(world: World, _command: Recruit) -> None:
    world.one(Continent).levies += 1


# Caravans


def caravans(world: Reader) -> list[Land]:
    return [land for land in world.index(Map).lands if land.caravan]


def open_roads(world: Reader) -> Mapping[int, int]:
    """Caravans cross your lands, free lands and those of a rival under truce."""
    friends = [rival.plan for rival in world.all(Rival) if rival.truce]
    return world.index(Map).reach("player", ("free", *friends))


def caravan_gold(world: Reader, town: Land) -> int:
    """The farther from your capital, the more it pays. A town of your own pays half."""
    chart, yields = world.index(Map), rates(world).yields
    distance = chart.steps(chart.capital("player") or town, town)
    gold = yields.caravan + distance + yields.fair * holds(world, "player", "fair")
    return gold // 2 if town.owner == "player" else gold


def takings(world: Reader) -> list[tuple[Land, int]]:
    """Each caravan's town and what it brings now, best first. It needs a road and a market."""
    if not (towns := caravans(world)):
        return []
    roads, markets = open_roads(world), built(world, "player", "market")
    earned = [(town, caravan_gold(world, town) * (town.number in roads)) for town in towns]
    earned.sort(key=lambda each: -each[1])
    return [(town, gold * (n < markets)) for n, (town, gold) in enumerate(earned)]


def displaced(world: Reader) -> tuple[Land, int] | None:
    """With no market to spare, a new caravan takes the place of the poorest."""
    earned = takings(world)
    return earned[-1] if earned and len(earned) >= built(world, "player", "market") else None


def caravan_price(world: Reader) -> int:
    return rates(world).prices.caravan.after(len(caravans(world)))


class Trade(LandOrder, frozen=True):
    form = "trade {land}"

    def objection(self, world: Reader, land: Land) -> str | None:
        if land.site is None or land is world.index(Map).capital("player"):
            return "Caravans go from your capital to towns and crown lands."
        if land.caravan:
            return f"A caravan goes to {self.land} already."
        if land.owner in RULERS and not at_truce(world, land.owner):
            return f"{who(land.owner)} trades only under a truce."
        if not built(world, "player", "market"):
            return "A caravan needs a market. Build one."
        if land.number not in open_roads(world):
            return f"Every road to {self.land} crosses a rival's land."
        return lacking(world, caravan_price(world))


class CaravanSent(LandNews, frozen=True):
    tone, sound = "good", "coin"
    gold: int

    def describe(self, world: Reader) -> str:
        return f"A caravan to {self.land} brings {self.gold} gold a turn."

    def figures(self) -> Iterable[Figure]:
        return [Figure("Buildings", "caravan")]


def trade(world: World, command: Trade) -> None:
    chart = world.index(Map)
    town = chart.named(command.land)
    world.one(Realm).gold -= caravan_price(world)
    if poorest := displaced(world):
        poorest[0].caravan = False
    town.caravan = True
    world.emit(CaravanSent(command.land, chart.square(town), caravan_gold(world, town)))


class CaravanHalted(LandNews, frozen=True):
    tone = "bad"

    def describe(self, world: Reader) -> str:
        return f"The caravan to {self.land} is halted, and brings nothing."


def tell_of_halts(world: World, before: list[tuple[Land, int]]) -> None:
    chart, now = world.index(Map), {town.number: gold for town, gold in takings(world)}
    for town, gold in before:
        if gold and not now[town.number]:
            world.emit(CaravanHalted(chart.name(town), chart.square(town)))
