"""A continent in the player's words, for the screen and the terminal alike."""

from ecs import Reader, counted
from plugins.borderlines.api import Realm, income
from plugins.borderlines_conquest.continent.battles import Battle, approach, defence, forecast
from plugins.borderlines_conquest.continent.components import (
    Continent,
    Land,
    Map,
    Rival,
    Site,
)
from plugins.borderlines_conquest.continent.crowns import crowns, crowns_to_win, turns_to_go
from plugins.borderlines_conquest.continent.diplomacy import deal_price
from plugins.borderlines_conquest.continent.economy import (
    RAISE,
    building_price,
    caravan_price,
    recruit_price,
    tax,
)
from plugins.borderlines_conquest.continent.orders import who
from plugins.borderlines_conquest.continent.values import rates

_BORROWED = {
    "plains": "borderlines/wheat",
    "forest": "borderlines/tree",
    "capital": "borderlines/castle",
    "palace": "borderlines/castle",
    "free": "borderlines/house",
    "player": "borderlines-conquest/shield",
}


def sprite(thing: str) -> str:
    """The picture of an owner, a terrain, a site or a building."""
    return _BORROWED.get(thing, f"borderlines-conquest/{thing}")


def boon(world: Reader, site: Site) -> str:
    values = rates(world)
    return {
        "town": f"+{values.yields.town} gold a turn, or a goal for a caravan",
        "capital": "whoever takes it takes the realm",
        "palace": f"+{values.yields.capital} gold a turn",
        "mine": f"+{values.yields.mine} gold a turn",
        "pasture": f"+{counted(values.soldiers.pasture, 'soldier')} a turn",
        "forge": f"each attack needs {values.soldiers.forge} fewer",
        "quarry": "forts cost half",
        "fair": f"+{values.yields.fair} gold from each caravan",
    }[site]


def outlook(world: Reader, battle: Battle) -> str:
    """How a march will end."""
    if not battle.falls:
        return f"It holds, with {battle.relief} from home." if battle.relief else "It holds."
    if battle.target.owner != "player":
        return "It will fall."
    if battle.target.number not in world.index(Map).reach("player"):
        return "It is cut off, and will fall."
    # Relief goes to greater lands first, so what they take is not there for this one.
    spare = world.one(Realm).army - sum(other.relief for other in forecast(world))
    return f"It will fall: you are {battle.strength - battle.defence + 1 - spare} short."


def claim(world: Reader) -> str | None:
    if (claimant := world.one(Continent).claimant) is None or world.progress.over:
        return None
    turns = counted(turns_to_go(world), "more turn")
    if crowns(world, claimant) < crowns_to_win(world):
        return f"{who(claimant)} must win a crown back this turn, or lose the claim."
    if claimant == "player":
        return f"Hold {crowns_to_win(world)} crowns for {turns}, and you win."
    return f"{who(claimant)} wins in {turns}, unless you take a crown."


def standing(rival: Rival) -> str:
    deals = {"Truce": rival.truce, "Tribute": rival.tribute}
    running = [f"{kind}, {counted(turns, 'turn')}" for kind, turns in deals.items() if turns]
    return ". ".join(running) or "At war"


def text(world: Reader) -> str:
    chart, realm, gain = world.index(Map), world.one(Realm), income(world)
    prices = {kind: building_price(world, "player", kind) for kind in RAISE}
    lines = [
        f"gold {realm.gold} (+{gain.gold})  army {realm.army} (+{gain.army})  "
        f"crowns {crowns(world, 'player')} of {crowns_to_win(world)}",
        f"Prices: {', '.join(f'{kind} {gold}' for kind, gold in prices.items())}, "
        f"trade {caravan_price(world)}, recruit {recruit_price(world)}",
        f"\n{'Land':<12}{'Owner':<8}Def Tax {'Has':<26}Borders (~ river, ^ pass)",
        *(_row(world, land) for land in sorted(chart.lands, key=lambda land: land.owner)),
        "",
    ]
    lines += [
        f"{rival.name} the {rival.plan}: army {rival.army}, crowns {crowns(world, rival.plan)}. "
        f"{standing(rival)}. Truce {deal_price(world, rival, 'truce')}"
        + f", tribute {deal_price(world, rival, 'tribute')}"
        * (len(world.each(Rival)) > 1)
        for rival in world.all(Rival)
    ]
    lines += [
        f"{who(b.attacker)} marches from {chart.name(b.start)} on {chart.name(b.target)}, "
        f"{b.strength} against {b.defence}. {outlook(world, b)}"
        for b in forecast(world)
    ]
    return "\n".join([*lines, claim(world) or ""]).rstrip()


def _row(world: Reader, land: Land) -> str:
    chart, marks = world.index(Map), {"open": "", "river": "~", "pass": "^"}
    site = land.site and land.site + "*" * land.crown
    has = " ".join(filter(None, (land.terrain, site, land.building, "caravan" * land.caravan)))
    borders = chart.atlas.borders[land.number]
    around = " ".join(marks[way] + chart.atlas.names[n] for n, way in borders.items())
    owner = "-" if land.owner == "free" else who(land.owner)
    walls = defence(world, land, approach(world, land))
    return f"{chart.name(land):<12}{owner:<8}{walls:>3} {tax(world, land):>3} {has:<25} {around}"
