"""Ending the turn and collecting income."""

from collections.abc import Iterable

from ecs import Command, Event, Figure, Reader, World, rule
from plugins.borderlines.components import Lands, Realm, Route
from plugins.borderlines.rules.land import on_the_grid
from plugins.borderlines.rules.treasury import Goods, food_units, hundredths, number, receive
from plugins.borderlines.values import Values


@rule
def income(world: Reader) -> Goods:
    """What ending the turn now would bring."""
    rates, lands = world.values(Values).income, world.index(Lands)
    farms, routes = lands.owned("farms"), len(world.each(Route))
    upkeep = world.one(Realm).army * hundredths(rates.food_per_army)
    return Goods(
        gold=rates.gold + farms * rates.gold_per_farm + routes * rates.gold_per_route,
        food=food_units(farms * hundredths(rates.food_per_farm) - upkeep),
        iron=lands.owned("mines") * rates.iron_per_mine,
    )


class End(Command, frozen=True):
    form = "end"


class IncomeCollected(Event, frozen=True):
    sound = "turn"
    turn: int
    gained: Goods

    def describe(self, world: Reader) -> str:
        if not on_the_grid(world):
            return f"Turn {self.turn} income: {self.gained}." if self.gained.items() else ""
        gold, food, iron = (
            number(amount, signed=True)
            for amount in (self.gained.gold, self.gained.food, self.gained.iron)
        )
        return f"Turn {self.turn} income: {gold} gold, {food} food, {iron} iron."

    def figures(self) -> Iterable[Figure]:
        return self.gained.figures("Resources earned")


def collect_income(world: World, _command: End) -> None:
    gained = income(world)
    receive(world, gained)
    world.emit(IncomeCollected(world.progress.round, gained))


def next_turn(world: World, _command: End) -> None:
    world.progress.round += 1
