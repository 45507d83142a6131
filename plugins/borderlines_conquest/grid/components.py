"""What the war adds to a campaign."""

from collections.abc import Callable, Sequence

from ecs import Component, Count, Reader
from plugins.borderlines.api import LandNumber, Lands, Territory, capitals, neighbours


class War(Component):
    #: The strength of the red realm's army.
    host: Count
    #: Where the host goes when the turn ends, from and to. With none, it only musters.
    march: tuple[LandNumber, LandNumber] | None = None
    #: The land that the player has picked for the next expansion.
    aim: LandNumber | None = None


class Frontier(Component):
    """Only on a generated map, whose further rules hold while it is there."""

    capital: LandNumber
    #: The seat of the red realm.
    citadel: LandNumber
    #: Recruitments so far this turn.
    levies: Count = 0


def frontier(world: Reader) -> Frontier | None:
    return next(iter(world.all(Frontier)), None)


def capital(world: Reader) -> Territory:
    return land(world, capitals(world)[0])


def with_citadel(classic: Callable[[Reader], Sequence[int]], world: Reader) -> Sequence[int]:
    seats = frontier(world)
    return (seats.capital, seats.citadel) if seats else classic(world)


def land(world: Reader, number: int) -> Territory:
    return world.index(Lands).territories[number]


def around(world: Reader, centre: Territory) -> list[Territory]:
    return [land(world, number) for number in neighbours(centre.number)]


def red_lands(world: Reader) -> list[Territory]:
    return [held for held in world.index(Lands).territories if held.owner == "enemy"]
