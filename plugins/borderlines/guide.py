"""Teaching the game: the tutorial, the rules screen and the achievements."""

from collections.abc import Iterator

from ecs import Achievement, Chapter, Entry, Event, Lesson, Reader, Tutorial
from plugins.borderlines.components import Lands, Route
from plugins.borderlines.rules.borders import Expand, Expanded, RealmUnited, Recruit, recruits
from plugins.borderlines.rules.building import Build
from plugins.borderlines.rules.economy import End, income
from plugins.borderlines.rules.land import on_the_grid
from plugins.borderlines.rules.trade import OpenRoute, RouteOpened
from plugins.borderlines.rules.treasury import cost, number
from plugins.borderlines.values import Values

TUTORIAL = Tutorial(
    (
        Lesson("The two gold territories are yours. Hold all twelve to unite the realm."),
        Lesson("Farms bring gold and food every turn. Press Build farm.", Build, "build farm"),
        Lesson(
            "Routes bring gold too. Press Trade routes, then pick both of your territories.",
            OpenRoute,
            "link Alder Reach, Brine Coast",
        ),
        Lesson("The chips at the top show your income. Press End turn to collect it.", End, "end"),
        Lesson("The arrow marks the land you would claim. Press Expand border.", Expand, "expand"),
        Lesson("Expanding uses up army. Press Recruit army to raise more.", Recruit, "recruit"),
        Lesson("Build a mine before your iron runs out, and a farm if food income turns red."),
    )
)


def in_sight(world: Reader) -> Iterator[Entry]:
    if not on_the_grid(world):
        return
    if income(world).food < 0:
        hunger = "Your army eats more than your farms grow, and expanding needs food. Build a farm."
        yield Entry("Food income", hunger, "borderlines/food")
    if len(world.index(Lands).friendly()) > 3:
        routes = "Every pair of your lands can have a route, so each new land opens several."
        yield Entry("More routes", routes, "borderlines/route")


def rulebook(world: Reader) -> list[Chapter]:
    if not on_the_grid(world):
        return []
    values = world.values(Values)
    rates, scoring = values.income, values.score

    def priced(title: str, action: str, effect: str, sprite: str = "") -> Entry:
        text = f"Costs {cost(world, action)}. {effect}"
        return Entry(title, text, f"borderlines/{sprite or action}")

    aim = (
        f"Hold all twelve territories. Each scores {scoring.per_territory}, and uniting them "
        f"scores {scoring.for_uniting}, less {scoring.less_per_turn} for each turn it took."
    )
    turn = (
        f"Take any actions you can pay for, then end the turn to collect {rates.gold} gold and "
        f"what your land yields. Each unit of army eats {number(rates.food_per_army)} food."
    )
    trap = (
        "With no mine and no iron for one, or no food for a farm while the army outeats your "
        "fields, the realm cannot be united. The log warns you first."
    )
    farm = f"Yields {rates.gold_per_farm} gold and {number(rates.food_per_farm)} food a turn."
    expand = (
        "Claims the first neighbour of the selected land, in name order, that is not yours, "
        f"and adds {values.settlers} to its population."
    )
    route = f"Yields {rates.gold_per_route} gold a turn."
    return [
        Chapter(
            "The campaign",
            (
                Entry("Unite the realm", aim, "borderlines/capital"),
                Entry("A turn", turn, "borderlines/turn"),
                Entry("Dead ends", trap, "ui/warning"),
            ),
        ),
        Chapter(
            "Developing land",
            (
                priced("Farm", "farm", farm),
                priced("Mine", "mine", f"Yields {rates.iron_per_mine} iron a turn."),
                priced("Barracks", "barracks", "Marks the land, and yields nothing."),
                priced("Fort", "fort", "Marks the land, and yields nothing."),
                Entry("Map studio", "Changes any land's terrain, for free.", "borderlines/studio"),
            ),
        ),
        Chapter(
            "Borders and trade",
            (
                priced("Expand border", "expand", expand),
                priced("Recruit army", "recruit", f"Adds {recruits(world)} army.", "army"),
                priced("Trade routes", "link", f"Joins any two of your lands. {route}", "route"),
                priced(
                    "Create route", "create_route", f"Picks the partner for you. {route}", "route"
                ),
            ),
        ),
    ]


def _united_quickly(_world: Reader, event: Event) -> bool:
    return isinstance(event, RealmUnited) and event.turn <= 12


def _red_land_taken(_world: Reader, event: Event) -> bool:
    return isinstance(event, Expanded) and event.taken_from == "enemy"


ACHIEVEMENTS = (
    Achievement(
        "homesteader",
        "Homesteader",
        "Hold five territories.",
        lambda world, event: (
            isinstance(event, Expanded) and len(world.index(Lands).friendly()) >= 5
        ),
        "borderlines/expand",
    ),
    Achievement(
        "silk-roads",
        "Silk roads",
        "Run twenty trade routes.",
        lambda world, event: isinstance(event, RouteOpened) and len(world.each(Route)) >= 20,
        "borderlines/route",
    ),
    Achievement(
        "red-line",
        "Across the red line",
        "Take an enemy land.",
        _red_land_taken,
        "borderlines/army",
    ),
    Achievement(
        "united",
        "Realm united",
        "Hold all twelve territories.",
        lambda _world, event: isinstance(event, RealmUnited),
        "borderlines/capital",
    ),
    Achievement(
        "swift", "Swift crown", "Unite the realm by turn 12.", _united_quickly, "borderlines/turn"
    ),
)
