"""What the war adds to a campaign."""

from ecs import Component, Count, Reader
from plugins.borderlines.api import LandNumber, Lands, Territory, neighbours


class War(Component):
    #: The strength of the red realm's army.
    host: Count
    #: Where the host goes when the turn ends, from and to. With none, it only musters.
    march: tuple[LandNumber, LandNumber] | None = None
    #: The land that the player has picked for the next expansion.
    aim: LandNumber | None = None


def land(world: Reader, number: int) -> Territory:
    return world.index(Lands).territories[number]


def around(world: Reader, centre: Territory) -> list[Territory]:
    return [land(world, number) for number in neighbours(centre.number)]


def red_lands(world: Reader) -> list[Territory]:
    return [held for held in world.index(Lands).territories if held.owner == "enemy"]
