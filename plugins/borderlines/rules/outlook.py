"""The economy's two dead ends: seeing them coming, and knowing when one is reached."""

import math

from ecs import Challenge, Event, Reader, World, counted, rule
from plugins.borderlines.atlas import NAMES
from plugins.borderlines.components import Lands
from plugins.borderlines.rules.building import BUILDINGS
from plugins.borderlines.rules.economy import income
from plugins.borderlines.rules.treasury import cost, holdings, number


def must_unite(world: Reader) -> bool:
    """Whether all twelve lands are the goal. A challenge may set another."""
    all_lands = f"territories[owner=player]>={len(NAMES)}"
    return all(
        any(condition.replace(" ", "").lower().endswith(all_lands) for condition in goal.when)
        for goal in world.all(Challenge)
    )


@rule
def dead_end(world: Reader) -> str | None:
    """Why the realm can no longer be united, if that is certain."""
    unclaimed = len(NAMES) - len(world.index(Lands).friendly())
    if not unclaimed:
        return None
    held, gain = holdings(world), income(world)
    farm, expand = cost(world, "farm"), cost(world, "expand")

    # Only a farm or an expansion turns a food loss round, and either takes food and gold.
    must_wait = held.gold < min(farm.gold, expand.gold)
    food_then = round(held.food + gain.food, 2) if must_wait else held.food
    if gain.food <= 0 and farm.food and expand.food and food_then < min(farm.food, expand.food):
        return "The army eats all that the farms grow, and there is no food for another farm."

    no_iron = gain.iron == 0 and held.iron < min(cost(world, a).iron for a in ("mine", "recruit"))
    if no_iron and held.army < unclaimed * expand.army:
        return "There is no mine, and too little iron to build one or to recruit."
    return None


@rule
def warning(world: Reader) -> str | None:
    """What is heading for a dead end, while there is still time."""
    if world.progress.result:
        return None
    held, gain = holdings(world), income(world)
    if gain.food < 0:
        turns = math.floor(max(0, held.food - cost(world, "farm").food) / -gain.food)
        when = "now" if turns == 0 else f"within {counted(turns, 'turn')}"
        return f"Your army eats {number(-gain.food)} more food than you grow. Build a farm {when}."
    needed = cost(world, "mine").iron
    dearest = max(cost(world, action).iron for action in (*BUILDINGS, "recruit"))
    if gain.iron == 0 and held.iron - dearest < needed:
        return f"Only {held.iron} iron is left, and you have no mine. Keep {needed} to build one."
    return None


class Warned(Event, frozen=True):
    tone = "hint"
    advice: str

    def describe(self, world: Reader) -> str:
        return self.advice


class DeadEndReached(Event, frozen=True):
    tone = "bad"
    reason: str

    def describe(self, world: Reader) -> str:
        return f"The realm can no longer be united. {self.reason}" if must_unite(world) else ""


def advise(world: World, _command: object) -> None:
    if reason := dead_end(world):
        world.emit(DeadEndReached(reason))
    elif advice := warning(world):
        world.emit(Warned(advice))
