"""The rivals' turn: they collect, build, hire soldiers and name their next marches."""

from collections.abc import Collection

from ecs import Reader, Square, World
from plugins.borderlines.api import Realm
from plugins.borderlines_conquest.continent.battles import defence, forecast
from plugins.borderlines_conquest.continent.components import (
    Building,
    Continent,
    Land,
    Map,
    March,
    Plan,
    Rival,
    marches_of,
)
from plugins.borderlines_conquest.continent.economy import (
    building_price,
    built,
    erect,
    market_gold,
    revenue,
    tax,
)
from plugins.borderlines_conquest.continent.values import character, rates

ABOUT: dict[Plan, str] = {
    "raider": "Strikes in several places, fords rivers and plunders gold. Thinly guarded at home.",
    "builder": "Races for the crowns, and walls them in with forts.",
    "besieger": "Drives one great host at the nearest capital, whose walls count half against it.",
}
#: What each builds, and how many lands it wants for each one.
_BUILDS: dict[Plan, dict[Building, int]] = {
    "raider": {"barracks": 4},
    "builder": {"fort": 3, "market": 3},
    "besieger": {"barracks": 3},
}


def allowance(world: Reader, rival: Rival) -> int:
    """Gold each turn besides its lands'. It grows as the war goes on."""
    values = rates(world).rivals
    alone = values.gold_when_alone * (len(world.each(Rival)) == 1)
    grown = world.progress.round // values.turns_per_extra_gold
    return values.gold + character(world, rival.plan).gold + alone + grown


def muster(world: World, rival: Rival) -> None:
    gain = revenue(world, rival.plan)
    rival.gold += gain.gold + allowance(world, rival)
    rival.army += gain.army
    kept = _build(world, rival)
    hired = (rival.gold - kept) // rates(world).rivals.soldier
    rival.gold, rival.army = rival.gold - hired * rates(world).rivals.soldier, rival.army + hired


def _build(world: World, rival: Rival) -> int:
    """Returns the gold that it puts by for a building that it cannot yet afford."""
    chart = world.index(Map)
    lands = chart.supplied(rival.plan)
    empty = [land for land in lands if land.building is None]
    seat = chart.capital(rival.plan)
    if (
        seat
        and seat.building != "fort"
        and any(_at_the_gates(world, rival, n) for n in chart.lands)
    ):
        if rival.gold >= building_price(world, rival.plan, "fort"):
            erect(world, rival, seat, "fort")
        return 0
    for kind, lands_for_each in _BUILDS[rival.plan].items():
        if empty and built(world, rival.plan, kind) < len(lands) // lands_for_each:
            if rival.gold < building_price(world, rival.plan, kind):
                return rival.gold * 2 // 3
            erect(world, rival, max(empty, key=lambda land: _suits(world, land, kind)), kind)
            break
    return 0


def _at_the_gates(world: Reader, rival: Rival, land: Land) -> bool:
    """Whether it is a land of the player's, within two borders of the rival's capital."""
    chart = world.index(Map)
    seat = chart.capital(rival.plan)
    return land.owner == "player" and seat is not None and chart.steps(land, seat) <= 2


def _suits(world: Reader, land: Land, kind: Building) -> int:
    exposure = sum(other.owner != land.owner for other in world.index(Map).around(land))
    if kind == "fort":
        return exposure + 3 * (land.crown and exposure > 0)
    return market_gold(world, land) * (kind == "market") - exposure


def name_marches(world: World, held_off: Collection[Square] = ()) -> None:
    """A rival thinks again if the other has since pitched camp on a land that it meant to take."""
    for rival in world.all(Rival):
        _plan(world, rival, held_off)
    for rival in world.all(Rival):
        doomed = (b for b in forecast(world) if not b.falls and b.target.owner != "player")
        if any(battle.attacker == rival.plan for battle in doomed):
            for entity, _ in marches_of(world, rival.plan):
                world.despawn(entity)
            _plan(world, rival, held_off)


def _plan(world: World, rival: Rival, held_off: Collection[Square]) -> None:
    """It sends just enough against others. Against you it allows for half of your army.

    It leaves alone a land that has just `held_off` a march, unless you are about to win.
    """
    chart, dice = world.index(Map), world.stream("rivals")
    named = {march.target for march in world.all(March)}
    named |= set() if _all_in(world) else {chart.atlas.cells[at] for at in held_off}
    ways: dict[int, tuple[int, Land]] = {}
    for start in chart.supplied(rival.plan):
        for land in chart.around(start):
            if land.number not in named and _at_war(world, rival, land):
                way = defence(world, land, start), start
                ways[land.number] = min(ways.get(land.number, way), way, key=lambda way: way[0])
    wishes = {
        n: _desire(world, rival, chart.lands[n]) - walls // 2 + dice.below(4)
        for n, (walls, _) in ways.items()
    }

    # When you are about to win, it stakes everything on one blow.
    spare, marches = rival.army, 1 if _all_in(world) else character(world, rival.plan).marches
    on_player: list[March] = []
    for n in sorted(ways, key=lambda n: -wishes[n]):
        walls, start = ways[n]
        is_players = chart.lands[n].owner == "player"
        margin = world.one(Realm).army // 2 if is_players and not _all_in(world) else 0
        strength = walls + margin + (0 if is_players else 1)
        if marches and strength <= spare:
            world.spawn(march := March(start.number, n, strength))
            spare, marches = spare - strength, marches - 1
            on_player += [march] * is_players
    for march in on_player:
        march.strength += spare // len(on_player)


def _all_in(world: Reader) -> bool:
    return world.one(Continent).claimant == "player"


def _at_war(world: Reader, rival: Rival, land: Land) -> bool:
    if land.owner == "player":
        return not (rival.truce or rival.tribute)
    return land.owner != rival.plan and (land.owner == "free" or not _all_in(world))


def _desire(world: Reader, rival: Rival, land: Land) -> int:
    """How much it wants a land, in soldiers."""
    chart = world.index(Map)
    worth = tax(world, land) + 6 * land.crown + 10 * (land.site == "capital")
    if land.owner == world.one(Continent).claimant:
        worth += 30 * land.crown + 10
    if _at_the_gates(world, rival, land):
        worth += 15
    if land.owner == "free" and land.site == "town":
        worth -= 8
    if rival.tribute and land.owner != "free":
        worth += 15
    if rival.plan == "raider":
        return worth + 4 * (land.owner != "free") + 4 * (land.building in ("market", "barracks"))
    prey = [other for other in chart.lands if other.crown and _at_war(world, rival, other)]
    if rival.plan == "besieger":
        prey = [other for other in prey if other.site == "capital"] or prey
    return worth - 4 * min((chart.steps(land, other) for other in prey), default=0)
