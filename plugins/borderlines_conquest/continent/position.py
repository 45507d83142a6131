"""A continent as a `state` object: setting one up, checking it, and writing it out."""

from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar, Literal, get_args

import msgspec
from msgspec import UNSET, Struct, UnsetType

from ecs import Amount, Brush, Event, InputError, Name, Reader, SetUp, Validate, World, unknown
from plugins.borderlines.api import Realm, Scenario, income
from plugins.borderlines_conquest.continent import rivals
from plugins.borderlines_conquest.continent.atlas import atlas
from plugins.borderlines_conquest.continent.components import (
    CONTINENTS,
    RULERS,
    Building,
    Continent,
    ContinentNumber,
    Land,
    Map,
    March,
    Owner,
    Plan,
    Rival,
    Site,
    Terrain,
    at_truce,
    marches_of,
    realms,
)
from plugins.borderlines_conquest.continent.crowns import crowns, crowns_to_win
from plugins.borderlines_conquest.continent.deal import deal
from plugins.borderlines_conquest.continent.values import rates
from plugins.borderlines_conquest.continent.words import sprite


class LandChanges(Struct, omit_defaults=True):
    name: Name
    owner: Owner | UnsetType = UNSET
    terrain: Terrain | UnsetType = UNSET
    site: Literal[Site, "none"] | UnsetType = UNSET
    building: Literal[Building, "none"] | UnsetType = UNSET
    guards: Amount | UnsetType = UNSET
    fresh: bool | UnsetType = UNSET
    caravan: bool | UnsetType = UNSET


class RivalChanges(Struct, omit_defaults=True):
    plan: Plan
    gold: Amount | UnsetType = UNSET
    army: Amount | UnsetType = UNSET
    truce: Amount | UnsetType = UNSET
    tribute: Amount | UnsetType = UNSET
    deals: Amount | UnsetType = UNSET


class NamedMarch(Struct):
    start: Name
    target: Name
    strength: Amount


class ContinentScenario(Struct):
    derived: ClassVar = ("borders", "crowns", "crowns_to_win")
    #: Its number, which gives its outlines, its names and all that is not listed here.
    continent: ContinentNumber | None = None
    lands: tuple[LandChanges, ...] = ()
    rivals: tuple[RivalChanges, ...] = ()
    #: Left out, the rivals name their own.
    marches: tuple[NamedMarch, ...] | None = None
    levies: Amount = 0
    claimant: Owner | None = None
    held: Amount = 0


class WarBegun(Event, frozen=True):
    tone = "hint"
    crowns: int

    def describe(self, world: Reader) -> str:
        return f"Hold {self.crowns} crown lands to win the continent, and keep your capital."


def discover(world: World, signal: SetUp) -> None:
    scenario = signal.scenario(ContinentScenario)
    number = scenario.continent
    if number is None:
        number = world.stream("map").below(CONTINENTS)
    world.spawn(Continent(number, scenario.levies, scenario.claimant, scenario.held))


def set_up(world: World, signal: SetUp) -> None:
    common, scenario = signal.scenario(Scenario), signal.scenario(ContinentScenario)
    realm, values, number = world.one(Realm), rates(world), world.one(Continent).number
    if common.territories or common.routes:
        raise InputError("territories: a continent has lands, and neither territories nor routes")
    realm.gold = values.gold if common.gold is None else common.gold
    realm.army = values.army if common.army is None else common.army
    realm.food = realm.iron = 0

    names, lands = atlas(number).names, deal(number, values.defence)
    for changes in scenario.lands:
        land = lands[_number_of(names, changes.name, "lands")]
        if changes.owner not in (UNSET, "free"):
            land.guards = 0
        _apply(changes, land)
    for land in lands:
        world.spawn(land)
    listed = {changes.plan: changes for changes in scenario.rivals}
    for plan in get_args(Plan):
        if any(land.owner == plan for land in lands):
            world.spawn(rival := Rival(plan, 0, values.rivals.army))
            _apply(listed.get(plan, RivalChanges(plan)), rival)

    for march in scenario.marches or ():
        start, target = (_number_of(names, n, "marches") for n in (march.start, march.target))
        world.spawn(March(start, target, march.strength))
    if scenario.marches is None:
        rivals.name_marches(world)
    winner = scenario.claimant if scenario.held >= values.turns_to_hold else None
    if winner in RULERS or not world.index(Map).capital("player"):
        world.progress.finish("lost")
    elif winner == "player" or not world.each(Rival):
        world.progress.finish("won")
        realm.united_on = min(common.united_on or common.turn, common.turn)
    world.emit(WarBegun(crowns_to_win(world)))


def _apply(changes: Struct, component: Land | Rival) -> None:
    for key, value in msgspec.to_builtins(changes).items():
        if key != "name":
            setattr(component, key, None if value == "none" else value)


def _number_of(names: tuple[str, ...], name: str, key: str) -> int:
    if name.title() not in names:
        raise InputError(f"{key}: {unknown('land', name.title(), names)}")
    return names.index(name.title())


def validate(world: World, _signal: Validate) -> None:
    if len(world.each(Continent)) != 1:
        raise InputError("continent: there is exactly one")
    names, lands = atlas(world.one(Continent).number).names, world.all(Land)
    if [land.number for land in lands] != list(range(len(names))):
        raise InputError(f"lands: this continent has {len(names)}, in name order")
    owners = realms(world)
    if len(set(owners)) < len(owners) or {land.owner for land in lands} - {"free", *owners}:
        raise InputError("rivals: each one that holds land is listed once")
    for owner in ("free", *owners):
        seats = [names[n.number] for n in lands if n.owner == owner and n.site == "capital"]
        if owner == "free" and seats:
            raise InputError(f"lands: {seats[0]} is a capital, so it needs an owner")
        if owner != "free" and len(seats) != 1 and not world.progress.over:
            raise InputError(f"lands: the {owner} needs one capital, and has {len(seats)}")
    if (war := world.one(Continent)).claimant == "free" or (war.held and not war.claimant):
        raise InputError("claimant: it is the player or a rival, and `held` needs one")
    _validate_marches(world, lands)


def _validate_marches(world: World, lands: list[Land]) -> None:
    chart, marches = world.index(Map).atlas, world.all(March)
    for march in marches:
        if march.start >= len(lands) or march.target not in chart.borders[march.start]:
            raise InputError("marches: each goes from a land to its neighbour")
        attacker, defender = lands[march.start].owner, lands[march.target].owner
        if attacker not in RULERS or attacker == defender:
            raise InputError(
                f"marches: remove the one from {chart.names[march.start]}, "
                "since each goes from a rival's land to somebody else's"
            )
        if defender == "player" and at_truce(world, attacker):
            raise InputError(f"marches: the {attacker} has a truce with the player")
    if len({march.target for march in marches}) < len(marches):
        raise InputError("marches: no two have the same target")
    for rival in world.all(Rival):
        if sum(march.strength for _, march in marches_of(world, rival.plan)) > rival.army:
            raise InputError(f"marches: the {rival.plan} has only {rival.army} soldiers")


def state(world: Reader) -> dict[str, Any]:
    chart, realm, war = world.index(Map), world.one(Realm), world.one(Continent)
    names, marches = chart.atlas.names, world.all(March)
    return {
        "turn": world.progress.round,
        "gold": realm.gold,
        "army": realm.army,
        "income": income(world),
        "united_on": realm.united_on,
        "continent": war.number,
        "lands": [
            LandChanges(
                chart.name(land), land.owner, land.terrain, land.site or "none",
                land.building or "none", land.guards, land.fresh, land.caravan,
            )
            for land in chart.lands
        ],
        "rivals": world.all(Rival),
        "marches": [NamedMarch(names[m.start], names[m.target], m.strength) for m in marches],
        "levies": war.levies,
        "claimant": war.claimant,
        "held": war.held,
        "crowns": crowns(world, "player"),
        "crowns_to_win": crowns_to_win(world),
        "borders": {
            name: {names[n]: crossing for n, crossing in borders.items()}
            for name, borders in zip(names, chart.atlas.borders, strict=True)
        },
    }  # fmt: skip


def brushes(world: Reader) -> Iterator[Brush]:
    chart = world.index(Map).atlas
    brush = partial(Brush, key="lands", names=dict(zip(chart.hearts, chart.names, strict=True)))
    kinds = {"owner": Owner, "terrain": Terrain, "site": Site, "building": Building}
    for key, kind in kinds.items():
        for choice in get_args(kind):
            entry = {key: choice} | ({"guards": 0} if key == "owner" and choice != "free" else {})
            yield brush(choice.title(), entry=entry, sprite=sprite(choice), group=key.title())
        if key in ("site", "building"):
            yield brush("None", entry={key: "none"}, sprite="ui/cross", group=key.title())
    yield brush("Guard", entry={"guards": 1}, sprite="borderlines/army", group="Owner", how="add")
