"""What the commands and events of a continent have in common."""

from collections.abc import Iterable
from typing import Self

from ecs import Command, Event, Reader, Square, unknown
from plugins.borderlines.api import Realm
from plugins.borderlines_conquest.continent.components import (
    RULERS,
    Land,
    Map,
    Owner,
    on_a_continent,
)

NOT_ON_THE_GRID = "That is an order for a continent: start with map=continent."


class LandOrder(Command, frozen=True):
    """A command that is given on one land."""

    land: str

    def objection(self, world: Reader, land: Land) -> str | None:
        raise NotImplementedError

    def refusal(self, world: Reader) -> str | None:
        if not on_a_continent(world):
            return NOT_ON_THE_GRID
        chart = world.index(Map)
        if self.land not in chart.atlas.names:
            return unknown("land", self.land, chart.atlas.names)
        return self.objection(world, chart.named(self.land))

    @classmethod
    def candidates(cls, world: Reader) -> Iterable[Self]:
        return map(cls, world.index(Map).atlas.names if on_a_continent(world) else ())

    def respelled(self, world: Reader) -> Self:
        return type(self)(self.land.title())


class LandNews(Event, frozen=True):
    land: str
    at: Square


def lacking(world: Reader, price: int) -> str | None:
    short = price - world.one(Realm).gold
    return f"You need {short} more gold." if short > 0 else None


def who(owner: Owner) -> str:
    return RULERS.get(owner, "You")


def whom(owner: Owner) -> str:
    return RULERS.get(owner, "you")
