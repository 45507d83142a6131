"""The war's chapter of the rules screen and its achievements."""

from ecs import Achievement, Chapter, Entry, Reader
from plugins.borderlines.api import RealmUnited
from plugins.borderlines_conquest.grid.battles import fort_defence
from plugins.borderlines_conquest.grid.components import capital, frontier, land
from plugins.borderlines_conquest.grid.frontier import CitadelFell
from plugins.borderlines_conquest.grid.red import MarchRepulsed, MarchScattered
from plugins.borderlines_conquest.grid.values import FrontierRates, WarValues


def rulebook(world: Reader) -> list[Chapter]:
    values = world.values(WarValues)
    holding, defence, red = values.holding, values.defence, values.red
    seats = frontier(world)
    aim = f"Take {land(world, seats.citadel).name}" if seats else "Hold all twelve territories"
    war = (
        f"{aim} to win. If {capital(world).name} falls, you lose. Where this "
        "chapter and the others differ, this one holds."
    )
    walls = (
        f"A land's defence is its population, and {defence.terrain.forest} more for forest, "
        f"{defence.terrain.mountain} for mountain, {fort_defence(world)} for each fort and "
        f"{defence.barracks} for each barracks. Red lands add 1 for every "
        f"{defence.host_per_defender} of the red host. Terrain cannot be changed."
    )
    taking = (
        "Select a land on your border to aim at it, then expand. It costs as much army as its "
        "defence. With no aim, you take the selected land's weakest neighbour."
    )
    marching = (
        f"The red host grows each turn, by {red.muster_per_land} for each red land and faster as "
        "the war goes on. It names its target a turn ahead. If it outnumbers the defence, your "
        "army makes up the difference and loses that many. If your army is too small, the land "
        "falls with its buildings and routes, and the host loses as many as the defence."
    )
    striking = (
        "A host that is held off is broken, which leaves the red lands weak for a turn. Take the "
        "land that it is to march from, and the march is off and half the host is lost."
    )
    people = (
        f"Every {holding.people_per_gold} people pay 1 gold a turn, and every "
        f"{holding.people_per_building} can work one building. A forest yields "
        f"{holding.iron.forest} iron, a mountain {holding.iron.mountain} and the capital "
        f"{holding.capital_iron}."
    )
    drill = (
        f"lets you recruit {values.frontier.levy} army once a turn"
        if seats
        else f"adds {holding.recruits_per_barracks} army to every recruitment"
    )
    levies = (
        f"Each barracks {drill}. When the food runs out, {holding.deserters_in_hundred}% of the "
        "army deserts each turn."
    )
    entries = (
        Entry("The war", war, "borderlines/capital"),
        Entry("Defence", walls, "borderlines/fort"),
        Entry("Taking land", taking, "borderlines/expand"),
        Entry("The red march", marching, "ui/warning"),
        Entry("Striking back", striking, "borderlines/army"),
        Entry("People and terrain", people, "borderlines/peak"),
        Entry("Barracks and hunger", levies, "borderlines/barracks"),
    )
    return [Chapter("Conquest", (*entries, *(_frontier(values.frontier) if seats else ())))]


def _frontier(rates: FrontierRates) -> list[Entry]:
    citadel = (
        f"The red citadel has {rates.citadel} more defence. Take it, and every land is yours. "
        "A broken host makes no march for a turn, so that is the time to strike."
    )
    supply = (
        f"Routes join neighbours only, and yield {rates.gold_per_mixed_route} more gold between "
        "two terrains. A land with no chain of routes to your capital is cut off: it pays no tax "
        "or iron, and your army cannot defend it."
    )
    food = (
        f"A farm grows {rates.harvest.plains} food on plains, {rates.harvest.forest} in forest "
        f"and {rates.harvest.mountain} on a mountain. Each soldier eats {rates.food_per_army:g}. "
        f"The granary holds {rates.granary}, and the rest spoils when the turn ends."
    )
    return [
        Entry("The citadel", citadel, "borderlines/citadel"),
        Entry("Supply", supply, "borderlines/caravan-east"),
        Entry("Harvests", food, "borderlines/wheat"),
    ]


ACHIEVEMENTS = (
    Achievement(
        "dawn-raid",
        "Dawn raid",
        "Overrun the red camp before it marches.",
        lambda _world, event: isinstance(event, MarchScattered),
        "borderlines/army",
    ),
    Achievement(
        "conqueror",
        "Conqueror",
        "Win the war against the red realm.",
        lambda _world, event: isinstance(event, RealmUnited),
        "borderlines/fort",
    ),
    Achievement(
        "stone-wall",
        "Stone wall",
        "Break a red march without losing a soldier.",
        lambda _world, event: isinstance(event, MarchRepulsed) and not event.losses,
        "borderlines/castle",
    ),
    Achievement(
        "lightning-war",
        "Lightning war",
        "Storm the red citadel by turn 18.",
        lambda world, event: isinstance(event, CitadelFell) and world.progress.round <= 18,
        "borderlines/citadel",
    ),
)
