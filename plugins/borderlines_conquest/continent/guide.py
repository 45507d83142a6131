"""Teaching the continent: its tutorial, its chapter of the rules screen and its achievements."""

from collections.abc import Iterator
from math import dist
from typing import Any

from ecs import Achievement, Chapter, Entry, Goal, Lesson, Reader, Square, Tutorial
from plugins.borderlines.api import End, Recruit
from plugins.borderlines_conquest.continent.battles import Attack
from plugins.borderlines_conquest.continent.components import RULERS, Continent, Map, March, Site
from plugins.borderlines_conquest.continent.crowns import (
    ContinentWon,
    RealmFell,
    crowns,
    crowns_to_win,
)
from plugins.borderlines_conquest.continent.economy import (
    CaravanSent,
    RaiseFort,
    RaiseMarket,
    Trade,
    caravans,
)
from plugins.borderlines_conquest.continent.rivals import ABOUT
from plugins.borderlines_conquest.continent.values import rates
from plugins.borderlines_conquest.continent.words import boon, sprite

_PRIZES: tuple[Site, ...] = "mine", "pasture", "forge", "quarry", "fair"

TUTORIAL = Tutorial(
    (
        Lesson("The gold lands are yours. Hold four lands with a crown to win the continent."),
        Lesson(
            "A land takes as many soldiers as its number. Click the ringed one, and press Attack.",
            Attack,
            "attack Halmere",
        ),
        Lesson(
            "Each land has room for one building. Click your castle, and press Market.",
            RaiseMarket,
            "market Greymere",
        ),
        Lesson(
            "Caravans bring more gold. Click the ringed town, and press Caravan.",
            Trade,
            "trade Redlow",
        ),
        Lesson(
            "The arrow attacks when your turn ends. Click its target, and press Fort.",
            RaiseFort,
            "fort Falham",
        ),
        Lesson(
            "The fort is not quite enough. Soldiers at home make up the rest: press Recruit.",
            Recruit,
            "recruit",
        ),
        Lesson("The arrow is barred now, so the land will hold. Press End turn.", End, "end"),
        Lesson("When a war comes too soon, buy a truce. Now go for the crowns, or her castle."),
    ),
    scenario={
        "preset": "skirmish",
        "continent": 20,
        "gold": 56,
        "army": 5,
        "lands": [
            {"name": "Falham", "owner": "player"},
            *({"name": n, "owner": "builder"} for n in ("Morfield", "Eldstow", "Elmton", "Gorham")),
        ],
        "rivals": [{"plan": "builder", "army": 12}],
        "marches": [{"start": "Gorham", "target": "Falham", "strength": 12}],
    },
)


def in_sight(world: Reader) -> Iterator[Entry]:
    chart = world.index(Map)
    ours = chart.of("player")
    if any(chart.lands[march.target] in ours for march in world.all(March)):
        comes = "A rival attacks there when your turn ends. Forts and soldiers at home hold it off."
        yield Entry("The arrow", comes, sprite("shield"))
    if len(chart.supplied("player")) < len(ours):
        alone = (
            "No road joins a land of yours to your capital. It yields nothing, and gets no help."
        )
        yield Entry("Cut off", alone, sprite("capital"))
    if world.one(Continent).claimant:
        claim = "A realm holds enough crowns to win. Unless it loses one soon, the war is over."
        yield Entry("A claim on the continent", claim, sprite("crown"))
    near = {beside.site for land in ours for beside in chart.around(land)}
    for site in (site for site in _PRIZES if site in near):
        prize = f"A crown land on your border. {boon(world, site).capitalize()}."
        yield Entry(site.title(), prize, sprite(site))


def goals(world: Reader) -> list[Goal]:
    chart = world.index(Map)

    def taken(square: Square) -> str:
        name = chart.name(min(chart.lands, key=lambda land: dist(chart.square(land), square)))
        return f"{name} is yours: lands.{name}.owner == player"

    held = len(chart.of("player"))
    lands = "Lands: lands[owner=player]"
    return [
        Goal("Take one land", on_square=taken),
        Goal("Hold {} lands", f"{lands} >= {held + 3}", sprite("shield")),
        Goal("Hold {} crowns", f"crowns >= {crowns(world, 'player') + 1}", sprite("crown")),
        Goal("Survive", "Your realm stands: result != lost", sprite("fort"), at_the_end=True),
    ]


def rulebook(world: Reader) -> list[Chapter]:
    values = rates(world)
    yields, walls, soldiers = values.yields, values.defence, values.soldiers
    war = {
        ("Winning", "crown"): (
            f"Hold {crowns_to_win(world)} crown lands as {values.turns_to_hold} turns in a row "
            "end, or outlast every rival. A rival can win in the same way, and you lose if your "
            f"capital falls. A rival with under {values.surrender_below}% of the might of the "
            "greatest realm, and two crowns fewer, surrenders to it. While three realms stand, it "
            f"holds out down to {values.surrender_of_three_below}%."
        ),
        ("Taking land", "shield"): (
            "A land takes as many soldiers as its number. Half of them die, and the rest guard it "
            "until the turn ends. A rival loses as many as you do, and its land brings "
            f"{values.plunder} gold of plunder. No attack starts from a land taken this turn."
        ),
        ("Defence", "hills"): (
            f"Plains have {walls.plains}, forest {walls.forest} and hills {walls.hills}. A capital "
            f"adds {walls.capital}, a river {walls.river} and a pass {walls.mountain_pass}. Nobody "
            "crosses mountains or sea. Free lands add their militia. A rival's add a share of its "
            "army and two thirds of any march camped there, and its capital adds the whole army."
        ),
        ("Marches", "besieger"): (
            "Each arrow is an attack that comes when your turn ends. Soldiers left at home save "
            "each land that they can, the capital and crowns first, and half of them die. So does "
            "half of a beaten march, and that land is left alone for a turn. "
            "Take the land that a march starts from, and it is off."
        ),
        ("Supply", "capital"): (
            "Roads join your lands to your capital by themselves. A land that is cut off yields "
            "nothing, starts no attack and gets no help from its army. That goes for rivals too."
        ),
        ("Truce and tribute", "truce"): (
            f"Each lasts {values.turns_of_a_deal} turns, and the rival keeps the gold. A truce "
            "calls off its marches on you, forbids your attacks and opens its towns. Tribute sends "
            "its next marches against the other rival, and binds you to nothing. A lone rival asks "
            "double, and nobody treats with you while you claim the continent."
        ),
    }
    realm = {
        ("Gold", "plains"): (
            f"Plains yield {yields.plains}, forest {yields.forest} and hills {yields.hills}. A "
            f"town adds {yields.town} and a capital {yields.capital}. A land has one building, and "
            "each of a kind costs more than the last."
        ),
        ("Market", "market"): (
            "It yields 1 gold for each terrain in its land and your lands beside it, and can keep "
            "one caravan."
        ),
        ("Caravan", "town"): (
            f"It goes to a town or crown land that you choose, and yields {yields.caravan} gold "
            "and 1 more for each border from your capital, or half if the land is yours. It halts "
            "while rivals at war with you hold its town, or every road there. With no market to "
            "spare, a new one replaces the poorest."
        ),
        ("Barracks", "barracks"): (
            f"It raises {soldiers.barracks} each turn, and your capital {soldiers.capital}. "
            f"Recruit hires {soldiers.recruit} at once, and 1 more for every "
            f"{soldiers.lands_per_recruit} of your lands. Each levy of a turn costs more."
        ),
        ("Fort", "fort"): (
            f"It adds {walls.fort} defence, and {walls.beside_fort} to your lands beside it. Each "
            f"attacker who dies there brings you {walls.ransom} gold. It falls with its land."
        ),
    }

    def chapter(title: str, entries: dict[tuple[str, Any], str]) -> Chapter:
        return Chapter(
            title, [Entry(name, text, sprite(art)) for (name, art), text in entries.items()]
        )

    prizes = {(site.title(), site): f"{boon(world, site).capitalize()}." for site in _PRIZES}
    rivals = {(f"{RULERS[plan]} the {plan}", plan): about for plan, about in ABOUT.items()}
    return [
        chapter("The war", war),
        chapter("Your realm", realm),
        chapter("Crown lands", prizes),
        chapter("Rivals", rivals),
    ]


ACHIEVEMENTS = (
    Achievement(
        "high-crown",
        "High crown",
        "Win a continent.",
        lambda _world, event: isinstance(event, ContinentWon),
        sprite("crown"),
    ),
    Achievement(
        "white-flag",
        "White flag",
        "Accept a rival's surrender.",
        lambda _world, event: (
            isinstance(event, RealmFell) and event.surrendered and event.victor == "player"
        ),
        sprite("truce"),
    ),
    Achievement(
        "merchant-prince",
        "Merchant prince",
        "Run four caravans at once.",
        lambda world, event: isinstance(event, CaravanSent) and len(caravans(world)) >= 4,
        sprite("market"),
    ),
)
