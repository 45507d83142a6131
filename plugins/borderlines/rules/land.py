"""Selecting a territory, and reshaping one in Map Studio."""

from collections.abc import Iterable, Sequence
from typing import Self

from ecs import Command, Event, Reader, World, rule, unknown
from plugins.borderlines.atlas import CAPITAL, NAMES, TERRAINS, LandEvent, proper_name
from plugins.borderlines.components import Lands, Realm, selected

_GRID_VIEW = "plugins.borderlines.view.game_view:BorderlinesView"


@rule
def map_view(world: Reader) -> str:
    """The view of the map in play, as "module:Class".

    A mode that names another has a map of its own, and the twelve lands are then not set up.
    """
    return _GRID_VIEW


def on_the_grid(world: Reader) -> bool:
    """Whether the twelve lands are in play. The treasury, Recruit and End always are."""
    return map_view(world) == _GRID_VIEW


def off_the_grid(world: Reader) -> str | None:
    return (
        None if on_the_grid(world) else "That is an order for the twelve lands, not for this map."
    )


@rule
def capitals(world: Reader) -> Sequence[int]:
    """The lands that have a castle, the player's first."""
    return (CAPITAL,)


def no_such_land(*names: str) -> str | None:
    return next((unknown("territory", name, NAMES) for name in names if name not in NAMES), None)


def not_ours(world: Reader) -> str | None:
    if reason := off_the_grid(world):
        return reason
    land = selected(world)
    return None if land.friendly else f"{land.name} is not yours. Select one of your territories."


class _OnTerritory(Command, frozen=True):
    name: str

    def refusal(self, world: Reader) -> str | None:
        return off_the_grid(world) or no_such_land(self.name)

    @classmethod
    def candidates(cls, world: Reader) -> Iterable[Self]:
        return map(cls, NAMES)

    def respelled(self, world: Reader) -> Self:
        return type(self)(proper_name(self.name))


class Select(_OnTerritory, frozen=True):
    form = "select {name}"


class Reshape(_OnTerritory, frozen=True):
    form = "terrain {name}"


class Selected(Event, frozen=True):
    sound = "select"
    territory: str


class Reshaped(LandEvent, frozen=True):
    sound = "place"
    territory: str
    terrain: str

    def describe(self, world: Reader) -> str:
        return f"{self.territory} is now {self.terrain}."


def select(world: World, command: Select) -> None:
    world.one(Realm).selected = NAMES.index(command.name)
    world.emit(Selected(command.name))


def reshape(world: World, command: Reshape) -> None:
    land = world.index(Lands).named(command.name)
    land.terrain = TERRAINS[(TERRAINS.index(land.terrain) + 1) % len(TERRAINS)]
    world.emit(Reshaped(land.name, land.terrain))
