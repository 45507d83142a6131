"""Trade routes: bought from the selected land, or drawn between any two in Trade Routes mode."""

import itertools
from collections.abc import Iterable
from typing import Self

from ecs import Command, Figure, Reader, World, rule
from plugins.borderlines.atlas import NAMES, LandEvent, proper_name
from plugins.borderlines.components import Lands, Route, Territory, selected
from plugins.borderlines.rules.land import no_such_land, not_ours, off_the_grid
from plugins.borderlines.rules.treasury import Goods, pay, shortfall


def joined(world: Reader, one: Territory, other: Territory) -> bool:
    return Route(*sorted((one.number, other.number))) in world.all(Route)


@rule
def route_target(world: Reader, start: Territory) -> Territory | None:
    """The first friendly territory, in name order, that `start` has no route to."""
    others = (land for land in world.index(Lands).friendly() if land is not start)
    return next((land for land in others if not joined(world, start, land)), None)


class OpenRoute(Command, frozen=True):
    """Either way of opening a route."""


class CreateRoute(OpenRoute, frozen=True):
    form = "create-route"

    def refusal(self, world: Reader) -> str | None:
        if reason := not_ours(world):
            return reason
        start = selected(world)
        if route_target(world, start) is None:
            return f"{start.name} has no friendly territory left to trade with."
        return shortfall(world, "create_route")


class Link(OpenRoute, frozen=True):
    form = "link {first}, {second}"
    first: str
    second: str

    def refusal(self, world: Reader) -> str | None:
        if reason := off_the_grid(world) or no_such_land(self.first, self.second):
            return reason
        lands = world.index(Lands)
        ends = lands.named(self.first), lands.named(self.second)
        if foreign := next((land for land in ends if not land.friendly), None):
            return f"{foreign.name} is not yours. Routes join friendly territories."
        if self.first == self.second:
            return "A route needs two different territories."
        if joined(world, *ends):
            return f"{self.first} and {self.second} already have a route."
        return shortfall(world, "link")

    @classmethod
    def candidates(cls, world: Reader) -> Iterable[Self]:
        names = [land.name for land in world.index(Lands).friendly()]
        return itertools.starmap(cls, itertools.combinations(names, 2))

    def respelled(self, world: Reader) -> Self:
        return type(self)(*sorted(map(proper_name, (self.first, self.second))))


class RouteOpened(LandEvent, frozen=True):
    tone = "good"
    sound = "coin"
    first: str
    second: str
    paid: Goods

    def describe(self, world: Reader) -> str:
        return f"Trade route opened between {self.first} and {self.second}."

    def figures(self) -> Iterable[Figure]:
        return (Figure("Buildings", "route"), *self.paid.figures("Resources spent"))


def create_route(world: World, _command: CreateRoute) -> None:
    start = selected(world)
    target = route_target(world, start)
    assert target is not None
    _open(world, start.name, target.name, pay(world, "create_route"))


def link(world: World, command: Link) -> None:
    _open(world, command.first, command.second, pay(world, "link"))


def _open(world: World, first: str, second: str, paid: Goods) -> None:
    world.spawn(Route(*sorted((NAMES.index(first), NAMES.index(second)))))
    world.emit(RouteOpened(first, second, paid))
