"""Developing the selected land."""

from collections.abc import Iterable
from typing import Self

from ecs import Command, Figure, Reader, World, unknown
from plugins.borderlines.atlas import LandEvent
from plugins.borderlines.components import Lands, selected
from plugins.borderlines.rules.land import not_ours
from plugins.borderlines.rules.treasury import Goods, pay, shortfall

#: Each kind of building, and the field of `Buildings` that counts it.
BUILDINGS = {"farm": "farms", "mine": "mines", "barracks": "barracks", "fort": "forts"}


class Build(Command, frozen=True):
    form = "build {kind}"
    kind: str

    def refusal(self, world: Reader) -> str | None:
        if self.kind not in BUILDINGS:
            return unknown("building", self.kind, BUILDINGS)
        return not_ours(world) or shortfall(world, self.kind)

    @classmethod
    def candidates(cls, world: Reader) -> Iterable[Self]:
        return map(cls, BUILDINGS)


class Built(LandEvent, frozen=True):
    tone = "good"
    sound = "build"
    kind: str
    territory: str
    paid: Goods

    def describe(self, world: Reader) -> str:
        return f"Built a {self.kind} in {self.territory} for {self.paid}."

    def figures(self) -> Iterable[Figure]:
        return (Figure("Buildings", self.kind), *self.paid.figures("Resources spent"))


def build(world: World, command: Build) -> None:
    land = selected(world)
    paid = pay(world, command.kind)
    buildings, count = world.index(Lands).buildings[land.number], BUILDINGS[command.kind]
    setattr(buildings, count, getattr(buildings, count) + 1)
    world.emit(Built(command.kind, land.name, paid))
