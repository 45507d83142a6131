"""A campaign as a `state` object: setting one up, checking it and writing it out."""

from typing import Annotated, Any, ClassVar

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from ecs import Amount, Event, InputError, Name, Reader, Seed, SetUp, Validate, World
from plugins.borderlines.atlas import CAPITAL, COLUMNS, LANDS, NAMES, Owner, Terrain, proper_name
from plugins.borderlines.components import Buildings, Lands, Realm, Route, Territory, selected
from plugins.borderlines.rules.economy import income
from plugins.borderlines.rules.land import no_such_land, on_the_grid
from plugins.borderlines.rules.secrecy import shown_seed
from plugins.borderlines.rules.treasury import RESOURCES, holdings, hundredths, number
from plugins.borderlines.values import Rate, Values

Turn = Annotated[int, Meta(ge=1, le=10**9)]


class TerritoryChanges(Struct, omit_defaults=True):
    name: Name
    owner: Owner | UnsetType = UNSET
    terrain: Terrain | UnsetType = UNSET
    population: Rate | UnsetType = UNSET
    farms: Rate | UnsetType = UNSET
    mines: Rate | UnsetType = UNSET
    barracks: Rate | UnsetType = UNSET
    forts: Rate | UnsetType = UNSET


class Scenario(Struct):
    derived: ClassVar = ("income",)
    turn: Turn = 1
    gold: Amount | None = None
    food: Annotated[float, Meta(ge=-(10**9), le=10**9)] | None = None
    iron: Amount | None = None
    army: Amount | None = None
    seed: Seed | None = None
    selected: Name = NAMES[CAPITAL]
    united_on: Turn | None = None
    territories: tuple[TerritoryChanges, ...] = ()
    routes: tuple[tuple[Name, Name], ...] = ()


def set_up(world: World, signal: SetUp) -> None:
    scenario, start = signal.scenario(Scenario), world.values(Values).start
    world.progress.round = scenario.turn
    world.spawn(
        Realm(
            gold=start.gold if scenario.gold is None else scenario.gold,
            food=hundredths(start.food if scenario.food is None else scenario.food),
            iron=start.iron if scenario.iron is None else scenario.iron,
            army=start.army if scenario.army is None else scenario.army,
            selected=_number_of(scenario.selected, "selected"),
            seed=world.seed if scenario.seed is None else scenario.seed,
        )
    )
    if not on_the_grid(world):
        return
    changes = {_number_of(land.name, "territories"): land for land in scenario.territories}
    if len(changes) < len(scenario.territories):
        raise InputError("territories: one is listed twice")
    for n, land in enumerate(LANDS):
        territory = Territory(n, land.owner, land.terrain, land.population)
        buildings = Buildings(farms=1, barracks=1) if n == CAPITAL else Buildings()
        for key, value in msgspec.to_builtins(changes.get(n, {})).items():
            if key != "name":
                setattr(buildings if hasattr(buildings, key) else territory, key, value)
        world.spawn(territory, buildings)
    for ends in scenario.routes:
        world.spawn(Route(*sorted(_number_of(name, "routes") for name in ends)))
    # A won state may have been edited to give up a land, or to an earlier turn.
    if scenario.united_on and all(land.friendly for land in world.all(Territory)):
        world.one(Realm).united_on = min(scenario.united_on, scenario.turn)
    world.emit(CampaignBegun())


class CampaignBegun(Event, frozen=True):
    tone = "hint"

    def describe(self, world: Reader) -> str:
        return "Your campaign begins. Build, trade and expand until all twelve lands are yours."


def _number_of(written: str, key: str) -> int:
    name = proper_name(written)
    if complaint := no_such_land(name):
        raise InputError(f"{key}: {complaint}")
    return NAMES.index(name)


def validate(world: World, _signal: Validate) -> None:
    if len(world.each(Realm)) != 1:
        raise InputError("realm: there is exactly one")
    if not on_the_grid(world):
        return
    lands, progress = world.index(Lands), world.progress
    numbers = [territory.number for territory in world.all(Territory)]
    if numbers != list(range(len(NAMES))) or len(lands.buildings) != len(NAMES):
        raise InputError("territories: there are twelve, each with its buildings, in name order")
    if not lands.friendly() and progress.result != "lost":
        raise InputError("territories: the player must hold at least one")
    united_on = world.one(Realm).united_on
    if (united_on is not None) != (progress.result == "won") or (united_on or 0) > progress.round:
        raise InputError("united_on: it is the turn, now or earlier, on which all twelve were held")
    seen = set()
    for route in world.all(Route):
        ends = [lands.territories[route.first], lands.territories[route.second]]
        where = f"routes: {ends[0].name} to {ends[1].name}"
        if route.first >= route.second or not all(land.friendly for land in ends):
            raise InputError(f"{where} must join two different friendly territories")
        if (route.first, route.second) in seen:
            raise InputError(f"{where} is listed twice")
        seen.add((route.first, route.second))


def state(world: Reader) -> dict[str, Any]:
    if not on_the_grid(world):
        return {}
    realm = world.one(Realm)
    return {
        "turn": world.progress.round,
        **msgspec.structs.asdict(holdings(world)),
        "seed": shown_seed(world),
        "selected": selected(world).name,
        "territories": [
            {
                "name": land.name,
                "owner": land.owner,
                "terrain": land.terrain,
                "population": land.population,
                **msgspec.structs.asdict(buildings),
            }
            for _, land, buildings in world.pairs(Territory, Buildings)
        ],
        "routes": sorted([NAMES[route.first], NAMES[route.second]] for route in world.all(Route)),
        "income": income(world),
        "united_on": realm.united_on,
    }


def text(world: Reader) -> str:
    if not on_the_grid(world):
        return f"Turn {world.progress.round}"
    held, gain, lands = holdings(world), income(world), world.index(Lands)
    stores = (
        f"{name} {number(getattr(held, name))} ({number(getattr(gain, name), signed=True)})"
        for name in RESOURCES
    )
    lines = [f"Turn {world.progress.round}  {'  '.join(stores)}"]
    for first in range(0, len(NAMES), COLUMNS):
        row = [_cell(world, land, lands) for land in lands.territories[first : first + COLUMNS]]
        lines += [
            "",
            *("".join(f"{part:<22}" for part in p).rstrip() for p in zip(*row, strict=True)),
        ]
    routes = sorted(f"{NAMES[route.first]} - {NAMES[route.second]}" for route in world.all(Route))
    return "\n".join([*lines, "", f"Routes: {', '.join(routes) or 'none'}"])


def _cell(world: Reader, land: Territory, lands: Lands) -> tuple[str, str, str]:
    built = lands.buildings[land.number]
    return (
        f"[{land.name}]" if land is selected(world) else land.name,
        f"{land.owner} {land.terrain} {land.population}",
        f"fa{built.farms} mi{built.mines} ba{built.barracks} fo{built.forts}",
    )
