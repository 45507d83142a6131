"""One commander with several tempers. It does the first thing it wishes for, and says why."""

from collections.abc import Iterator
from typing import NamedTuple

from ecs import Command, Reader, Stream
from plugins.borderlines.api import End, Realm, Recruit, income
from plugins.borderlines_conquest.continent.battles import (
    Attack,
    Battle,
    approach,
    defence,
    forecast,
)
from plugins.borderlines_conquest.continent.components import (
    RULERS,
    Building,
    Continent,
    Land,
    Map,
    March,
    Rival,
    at_truce,
)
from plugins.borderlines_conquest.continent.crowns import crowns, crowns_to_win
from plugins.borderlines_conquest.continent.diplomacy import Tribute, Truce, deal_price
from plugins.borderlines_conquest.continent.economy import (
    RAISE,
    RaiseFort,
    Trade,
    building_price,
    caravan_gold,
    displaced,
    levy,
    market_gold,
    muster,
    open_roads,
    recruit_price,
    tax,
)
from plugins.borderlines_conquest.continent.values import rates

Wish = tuple[Command, str]

# Enough for a turn's work even when gold is no object.
_MOST_ACTIONS_A_TURN = 60


class Temper(NamedTuple):
    #: The most that it pays for each building, which it stops putting up after `builds_until`.
    pays: dict[Building, int]
    builds_until: int = 0
    walls_in: bool = False
    trades: bool = False
    #: How much more it wants a rival's land, and one nearer a rival's capital.
    fury: int = 0
    #: It keeps soldiers at home for crown lands only, and hires them for any rival's land.
    bold: bool = False


TEMPERS = {
    "marshal": Temper({"barracks": 20, "market": 18}, 12, walls_in=True, trades=True, fury=1),
    "warden": Temper({"barracks": 20, "fort": 20}, 14, walls_in=True),
    "merchant": Temper({"market": 24}, 12, trades=True),
    "warlord": Temper({"barracks": 16}, 6, fury=3, bold=True),
    "recruiter": Temper({}),
}


def take_turn(temper: Temper, view: Reader, _dice: Stream) -> Iterator[Command]:
    for _ in range(_MOST_ACTIONS_A_TURN):
        if (wish := next_wish(view, temper)) is None:
            break
        yield wish[0]
    yield End()


def why(view: Reader, command: Command) -> str | None:
    if isinstance(command, End):
        return f"Nothing more is worth its price now, and the turn brings {income(view).gold} gold."
    return next((why for wish, why in _wishes(view, TEMPERS["marshal"]) if wish == command), None)


def next_wish(view: Reader, temper: Temper) -> Wish | None:
    return next((wish for wish in _wishes(view, temper) if view.refusal(wish[0]) is None), None)


def _wishes(view: Reader, temper: Temper) -> Iterator[Wish]:
    battles = forecast(view)
    threats = [battle for battle in battles if battle.target.owner == "player"]
    targets = _targets(view, temper, battles)
    army = view.one(Realm).army

    for land, needed in targets:
        if land.site == "capital" and needed <= army + _hirelings(view):
            yield from _storm(view, land, needed, "Its whole realm falls with it.")
    for battle in threats:
        yield from _defend(view, temper, battle)
    for land, needed in targets:
        raid = temper.bold and land.owner in RULERS
        kept = [b for b in threats if b.start is not land and (b.target.crown or not raid)]
        reserve = sum(battle.relief for battle in kept)
        urgent = land.crown and land.owner == view.one(Continent).claimant
        if needed + reserve <= army or (urgent and needed <= army + _hirelings(view)):
            yield from _storm(view, land, needed, _why_take(land, battles))
        elif (land.crown or raid) and needed + reserve <= army + _hirelings(view):
            yield Recruit(), f"With more soldiers you can take {view.index(Map).name(land)}."
    if temper.trades:
        yield from _trade(view)
        yield from _treat(view, threats)
    if view.progress.round <= temper.builds_until and (plans := list(_build(view, temper))):
        yield plans[0]
    elif view.one(Continent).levies < 2 or recruit_price(view) <= view.one(Realm).gold // 2:
        yield Recruit(), "Gold wins nothing in the treasury."


def _targets(view: Reader, temper: Temper, battles: list[Battle]) -> list[tuple[Land, int]]:
    """The lands in reach and the soldiers that each takes, the best bargain first."""
    chart, found = view.index(Map), []
    prizes = [land for land in chart.lands if land.crown and land.owner != "player"]
    seats = [land for land in prizes if land.site == "capital"]
    claimant = view.one(Continent).claimant
    for land in chart.lands:
        if (start := approach(view, land)) is None or at_truce(view, land.owner):
            continue
        needed = defence(view, land, start)
        worth = 8 + tax(view, land) + 3 * muster(view, land) + 12 * land.crown
        worth -= 2 * min((chart.steps(land, prize) for prize in prizes), default=0)
        worth += temper.fury * (4 - min((chart.steps(land, seat) for seat in seats), default=4))
        worth += temper.fury * 2 * (land.owner in RULERS)
        worth += 40 * (land.crown and land.owner == claimant)
        worth += sum(b.strength for b in battles if b.start is land and b.target.owner == "player")
        doomed = any(b.target is land and b.strength > needed + 4 for b in battles)
        kept_for_trade = land.caravan and view.progress.round <= temper.builds_until
        if not (doomed or (kept_for_trade and not land.crown)):
            found.append((worth / (needed + 2), land, needed))
    return [(land, needed) for _, land, needed in sorted(found, key=lambda each: -each[0])]


def _why_take(land: Land, battles: list[Battle]) -> str:
    if any(battle.start is land for battle in battles):
        return "A march is to start from there, and taking the camp calls it off."
    return "It is a crown land." if land.crown else "It is the best land for what it costs."


def _storm(view: Reader, land: Land, needed: int, why: str) -> Iterator[Wish]:
    name = view.index(Map).name(land)
    yield Attack(name), why
    yield Recruit(), f"{name} takes {needed} soldiers. {why}"


def _hirelings(view: Reader) -> int:
    """How many soldiers all its gold would bring this turn, up to a point."""
    gold, times = view.one(Realm).gold, 0
    while times < 20 and (gold := gold - recruit_price(view, times)) >= 0:
        times += 1
    return times * levy(view)


def _defend(view: Reader, temper: Temper, battle: Battle) -> Iterator[Wish]:
    land, name = battle.target, view.index(Map).name(battle.target)
    danger = f"{RULERS[battle.attacker]} marches on {name}"
    gap = battle.strength - battle.defence + 1
    short = gap - view.one(Realm).army if battle.falls else 0
    desperate = battle.falls and land.site == "capital"
    may_wall = desperate or (temper.walls_in and (not land.building or land.crown))
    if may_wall and gap > 1 and short <= rates(view).defence.fort:
        yield RaiseFort(name), f"{danger}. A fort stops most of them, and ransoms the fallen."
    if not battle.falls:
        return
    if (desperate or (temper.trades and land.crown)) and short > _hirelings(view):
        yield Truce(RULERS[battle.attacker]), f"{danger}, and a truce calls that off."
    if 0 < short <= _hirelings(view) and (land.crown or land.building or short <= 3):
        yield Recruit(), f"{danger}, and you are {short} short."


def _trade(view: Reader) -> Iterator[Wish]:
    chart, roads, poorest = view.index(Map), open_roads(view), displaced(view)
    marched_on = {march.target for march in view.all(March)}
    towns = [n for n in chart.lands if n.site and n.number in roads and n.number not in marched_on]
    for town in sorted(towns, key=lambda town: -caravan_gold(view, town)):
        if (gain := caravan_gold(view, town) - (poorest[1] if poorest else 0)) >= 2:
            yield Trade(chart.name(town)), f"It brings {gain} more gold a turn."


def _treat(view: Reader, threats: list[Battle]) -> Iterator[Wish]:
    """With two rivals, it keeps one of them off its back, unless that one is close to winning."""
    rivals = view.all(Rival)
    for rival in rivals if len(rivals) > 1 else ():
        coming = sum(battle.strength for battle in threats if battle.attacker == rival.plan)
        others = [other for other in rivals if other is not rival]
        two_wars = not any(other.truce or other.tribute for other in others)
        harmless = crowns(view, rival.plan) + 1 < crowns_to_win(view)
        if two_wars and harmless and coming > deal_price(view, rival, "truce") // 2:
            yield Truce(rival.name), "One war at a time is enough."
        if view.one(Continent).claimant in [other.plan for other in others]:
            yield Tribute(rival.name), "It will march on the claimant in your place."


def _build(view: Reader, temper: Temper) -> Iterator[Wish]:
    """The cheapest for its taste comes first, and it saves up for that."""
    chart = view.index(Map)
    empty = [land for land in chart.supplied("player") if land.building is None]

    def exposure(land: Land) -> int:
        return sum(other.owner in RULERS for other in chart.around(land))

    prices = {kind: building_price(view, "player", kind) for kind in temper.pays}
    for kind in sorted(prices, key=lambda kind: prices[kind] / temper.pays[kind]):
        sites = [land for land in empty if bool(exposure(land)) == (kind == "fort")]
        if not sites or prices[kind] > temper.pays[kind]:
            continue
        if kind == "fort":
            site = max(sites, key=lambda land: exposure(land) + 2 * land.crown)
            why = "It guards the frontier, and the lands beside it."
        elif kind == "market":
            site = max(sites, key=lambda land: market_gold(view, land))
            why = f"It brings {market_gold(view, site)} gold a turn there, and room for a caravan."
        else:
            site = min(sites, key=lambda land: market_gold(view, land))
            why = "It brings a soldier every turn, and stands out of harm's way."
        yield RAISE[kind](chart.name(site)), why
