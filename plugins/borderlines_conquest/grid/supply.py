"""On a generated map, routes are roads: they join neighbours, and tie lands to the capital."""

from collections.abc import Callable

from ecs import Reader
from plugins.borderlines.api import Lands, Link, Route, Territory, Values, neighbours
from plugins.borderlines_conquest.grid.components import around, capital, frontier, land
from plugins.borderlines_conquest.grid.values import WarValues


def supplied(world: Reader) -> list[Territory]:
    """The player's lands that pay tax and that the army can reach."""
    if not frontier(world):
        return world.index(Lands).friendly()
    roads = [(route.first, route.second) for route in world.all(Route)]
    roads += [(second, first) for first, second in roads]
    reached = [capital(world).number] if capital(world).friendly else []
    for number in reached:
        reached += [end for start, end in roads if start == number and end not in reached]
    return [land(world, number) for number in reached]


def cut_off(world: Reader) -> list[Territory]:
    reached = supplied(world)
    return [held for held in world.index(Lands).friendly() if held not in reached]


def mixed_trade(world: Reader, one: Territory, other: Territory) -> int:
    """Gold that a route yields on top, for joining lands that have different goods to sell."""
    bonus = world.values(WarValues).frontier.gold_per_mixed_route
    return bonus if frontier(world) and one.terrain != other.terrain else 0


def route_gold(world: Reader, one: Territory, other: Territory) -> int:
    return world.values(Values).income.gold_per_route + mixed_trade(world, one, other)


def only_neighbours(world: Reader, command: Link) -> str | None:
    first, second = map(world.index(Lands).named, (command.first, command.second))
    if frontier(world) and second.number not in neighbours(first.number):
        return f"{first.name} and {second.name} share no border. Routes here join neighbours."
    return None


def best_neighbour(
    first_by_name: Callable[[Reader, Territory], Territory | None], world: Reader, start: Territory
) -> Territory | None:
    """Create route brings supply if it can, and otherwise the most gold."""
    if not frontier(world):
        return first_by_name(world, start)
    routes, reached = world.all(Route), supplied(world)
    partners = [
        other
        for other in around(world, start)
        if other.friendly and Route(*sorted((start.number, other.number))) not in routes
    ]

    def worth(other: Territory) -> tuple[bool, int]:
        return (other in reached) != (start in reached), mixed_trade(world, start, other)

    return max(partners, key=worth, default=None)
