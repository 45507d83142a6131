"""Babel's river, and the Prestige for lengthening it."""

from ecs import Event, Reader, Square, World
from plugins.babel.components import Babel
from plugins.babel.indexes.water import Water
from plugins.babel.rules.prestige import award
from plugins.babel.rules.tiles import Place
from plugins.babel.values import Values


class RiverLengthened(Event, frozen=True):
    seat: int
    at: Square
    reach: int

    def describe(self, world: Reader) -> str:
        return f"Babel's river now reaches {self.reach} tiles."


def river_prestige(world: Reader, at: Square, river: str) -> int:
    """The Prestige that laying this river on an empty square would earn."""
    furthest = max(world.index(Water).flow(at, river).values(), default=0)
    return world.values(Values).prestige.river if furthest > world.one(Babel).reach else 0


def reward_reach(world: World, command: Place) -> None:
    water, babel, seat = world.index(Water), world.one(Babel), world.progress.active
    if command.at in water.distance and water.reach > babel.reach:
        babel.reach = water.reach
        world.emit(RiverLengthened(seat, command.at, babel.reach))
        award(world, seat, world.values(Values).prestige.river, "river")
