"""What the war changes in the words on the buttons, and in the log's warnings."""

from collections.abc import Callable

from ecs import Reader
from plugins.borderlines.api import (
    Goods,
    Values,
    each_turn,
    holdings,
    income,
    route_target,
    selected,
)
from plugins.borderlines_conquest.grid.battles import fort_defence
from plugins.borderlines_conquest.grid.components import frontier
from plugins.borderlines_conquest.grid.frontier import harvest, levies_left
from plugins.borderlines_conquest.grid.supply import route_gold, supplied
from plugins.borderlines_conquest.grid.values import WarValues


def in_war(plain: Callable[[Reader, str], str], world: Reader, action: str) -> str:
    land, left = selected(world), levies_left(world)
    match action:
        case "farm":
            return each_turn(Goods(world.values(Values).income.gold_per_farm, harvest(world, land)))
        case "fort":
            return f"+{fort_defence(world)} defence here"
        case "barracks" if left is None:
            return f"+{world.values(WarValues).holding.recruits_per_barracks} army per recruitment"
        case "barracks":
            return "+1 recruitment a turn"
        case "recruit" if left is not None:
            return f"{plain(world, action)}, {left} left this turn"
        case "create_route" if land.friendly and (partner := route_target(world, land)):
            gold, reached = route_gold(world, land, partner), supplied(world)
            brings_supply = (land in reached) != (partner in reached)
            return f"Supply, +{gold} gold a turn" if brings_supply else each_turn(Goods(gold))
    return plain(world, action)


def of_hunger(classic: Callable[[Reader], str | None], world: Reader) -> str | None:
    """An army on campaign often eats into the granary, so only an empty one is worth a word."""
    if not frontier(world):
        return classic(world)
    if world.progress.result is None and holdings(world).food + income(world).food < 0:
        return "The food runs out when this turn ends, and soldiers will desert."
    return None
