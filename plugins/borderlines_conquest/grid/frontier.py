"""What else a generated map changes: harvests, rations, the granary, levies and the citadel."""

from collections.abc import Callable

from msgspec.structs import replace

from ecs import Event, Reader, World
from plugins.borderlines.api import (
    End,
    Expand,
    Goods,
    LandEvent,
    Lands,
    Realm,
    Recruit,
    Route,
    Territory,
    Values,
)
from plugins.borderlines_conquest.grid.components import frontier, land
from plugins.borderlines_conquest.grid.supply import mixed_trade
from plugins.borderlines_conquest.grid.values import WarValues


def harvest(world: Reader, field: Territory) -> float:
    """Food from one farm there."""
    if frontier(world):
        return world.values(WarValues).frontier.harvest.of(field.terrain)
    return world.values(Values).income.food_per_farm


def with_harvest_and_rations(income: Callable[[Reader], Goods], world: Reader) -> Goods:
    plain = income(world)
    if not frontier(world):
        return plain
    usual, lands = world.values(Values).income, world.index(Lands)
    food = plain.food + sum(
        lands.buildings[field.number].farms * (harvest(world, field) - usual.food_per_farm)
        for field in lands.friendly()
    )
    hungrier = world.values(WarValues).frontier.food_per_army - usual.food_per_army
    food = round(food - world.one(Realm).army * hungrier, 2)
    trade = sum(
        mixed_trade(world, land(world, route.first), land(world, route.second))
        for route in world.all(Route)
    )
    return replace(plain, gold=plain.gold + trade, food=int(food) if food % 1 == 0 else food)


class FoodSpoiled(Event, frozen=True):
    food: int

    def describe(self, world: Reader) -> str:
        return f"The granary is full, and {self.food} food spoiled."


def spoil(world: World, _command: End) -> None:
    realm, granary = world.one(Realm), 100 * world.values(WarValues).frontier.granary
    if frontier(world) and realm.food > granary:
        world.emit(FoodSpoiled(-((granary - realm.food) // 100)))
        realm.food = granary


def levies_left(world: Reader) -> int | None:
    """How many more times the player may recruit this turn, or None for no limit."""
    seats = frontier(world)
    return max(0, world.index(Lands).owned("barracks") - seats.levies) if seats else None


def barracks_are_empty(world: Reader, _command: Recruit) -> str | None:
    if levies_left(world) == 0:
        return "Each barracks recruits once a turn. Build another, or end the turn."
    return None


def count_levy(world: World, _command: Recruit) -> None:
    if seats := frontier(world):
        seats.levies += 1


def refill_barracks(world: World, _command: End) -> None:
    if seats := frontier(world):
        seats.levies = 0


class CitadelFell(LandEvent, frozen=True):
    tone = "good"
    story_weight = 9
    territory: str

    def describe(self, world: Reader) -> str:
        return f"The red citadel of {self.territory} has fallen, and every land bows to you."


def storm_citadel(world: World, _command: Expand) -> None:
    seats, lands = frontier(world), world.index(Lands)
    if seats and land(world, seats.citadel).friendly:
        for territory in lands.territories:
            territory.owner = "player"
        world.emit(CitadelFell(land(world, seats.citadel).name))
