"""Conquest is two games: one on Borderlines' grid of twelve lands, and one on a continent."""

from collections.abc import Callable
from typing import Any

from ecs import Reader, SetUp
from plugins.borderlines.api import Scenario, Territory
from plugins.borderlines_conquest.continent.components import on_a_continent
from plugins.borderlines_conquest.continent.position import ContinentScenario
from plugins.borderlines_conquest.grid.position import WarScenario
from plugins.borderlines_conquest.grid.values import WarValues

Part = Callable[..., Any]


def either(grid: Part | None = None, continent: Part | None = None) -> Part:
    """A system, a rule or a bot that is one thing on each map, or on one of them nothing."""

    def ask(world: Reader, *more: Any) -> Any:
        part = continent if on_a_continent(world) else grid
        return part(world, *more) if part else None

    return ask


def wants_a_continent(world: Reader, signal: SetUp) -> bool:
    """A scenario that speaks of one map is played on it, whatever the value of `map`."""
    if signal.scenario(ContinentScenario) != ContinentScenario():
        return True
    classic = signal.scenario(Scenario)
    of_the_grid = (
        classic.territories or classic.routes or signal.scenario(WarScenario) != WarScenario()
    )
    return world.values(WarValues).map == "continent" and not (of_the_grid or world.each(Territory))
