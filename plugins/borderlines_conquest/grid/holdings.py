"""What people, terrain and barracks give the realm, and what hunger takes from it."""

from collections.abc import Callable

from msgspec.structs import astuple, replace

from ecs import Event, Reader, World
from plugins.borderlines.api import (
    Build,
    End,
    Goods,
    Lands,
    Realm,
    Reshape,
    Territory,
    selected,
)
from plugins.borderlines_conquest.grid.components import capital, frontier
from plugins.borderlines_conquest.grid.supply import supplied
from plugins.borderlines_conquest.grid.values import WarValues


def with_tax_and_ore(income: Callable[[Reader], Goods], world: Reader) -> Goods:
    rates, lands = world.values(WarValues).holding, supplied(world)
    tax = sum(land.population for land in lands) // rates.people_per_gold
    ore = sum(rates.iron.of(land.terrain) for land in lands)
    ore += rates.capital_iron * capital(world).friendly
    plain = income(world)
    return replace(plain, gold=plain.gold + tax, iron=plain.iron + ore)


def with_barracks(recruits: Callable[[Reader], int], world: Reader) -> int:
    if frontier(world):
        return world.values(WarValues).frontier.levy
    each = world.values(WarValues).holding.recruits_per_barracks
    return recruits(world) + each * world.index(Lands).owned("barracks")


def room(world: Reader, land: Territory) -> int:
    """How many more buildings its people can work."""
    places = max(1, land.population // world.values(WarValues).holding.people_per_building)
    built: int = sum(astuple(world.index(Lands).buildings[land.number]))
    return max(0, places - built)


def too_few_people(world: Reader, _command: Build) -> str | None:
    land = selected(world)
    return None if room(world, land) else f"{land.name} has too few people for another building."


def ground_is_fixed(_world: Reader, _command: Reshape) -> str:
    return "Terrain decides battles, so it cannot be changed in a war."


class Deserted(Event, frozen=True):
    tone = "bad"
    sound = "refuse"
    story_weight = 2
    army: int

    def describe(self, world: Reader) -> str:
        return f"The food has run out, and {self.army} army deserted."


def go_hungry(world: World, _command: End) -> None:
    realm = world.one(Realm)
    if realm.food < 0:
        share = world.values(WarValues).holding.deserters_in_hundred
        deserters = -(-realm.army * share // 100)
        realm.food, realm.army = 0, realm.army - deserters
        world.emit(Deserted(deserters))
