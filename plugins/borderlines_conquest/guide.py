"""The war's chapter of the rules screen, and its achievements."""

from ecs import Achievement, Chapter, Entry, Reader
from plugins.borderlines.api import CAPITAL, NAMES, RealmUnited
from plugins.borderlines_conquest.red import MarchScattered
from plugins.borderlines_conquest.values import WarValues


def rulebook(world: Reader) -> list[Chapter]:
    values = world.values(WarValues)
    holding, defence, red = values.holding, values.defence, values.red
    war = (
        f"Hold all twelve territories to win. If {NAMES[CAPITAL]} falls, you lose. Where this "
        "chapter and the others differ, this one holds."
    )
    walls = (
        f"A land's defence is its population, and {defence.terrain.forest} more for forest, "
        f"{defence.terrain.mountain} for mountain, {defence.fort} for each fort and "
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
    levies = (
        f"Each barracks adds {holding.recruits_per_barracks} army to every recruitment. When "
        f"the food runs out, {holding.deserters_in_hundred}% of the army deserts each turn."
    )
    entries = (
        Entry("The war", war, "borderlines/capital"),
        Entry("Defence", walls, "borderlines/fort"),
        Entry("Taking land", taking, "borderlines/expand"),
        Entry("The red march", marching, "ui/warning"),
        Entry("Striking back", striking, "borderlines/army"),
        Entry("People and terrain", people, "borderlines/mountain"),
        Entry("Barracks and hunger", levies, "borderlines/barracks"),
    )
    return [Chapter("Conquest", entries)]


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
)
