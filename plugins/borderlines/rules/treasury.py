"""Prices, and paying them."""

from collections.abc import Iterator

from msgspec import Struct

from ecs import Figure, Reader, World, rule
from plugins.borderlines.components import Realm
from plugins.borderlines.values import Cost, Values

RESOURCES = ("gold", "food", "iron", "army")


class Goods(Struct, frozen=True):
    """An amount of each resource, with food as the player reads it."""

    gold: int = 0
    food: float = 0
    iron: int = 0
    army: int = 0

    def items(self) -> list[tuple[str, float]]:
        return [(name, amount) for name in RESOURCES if (amount := getattr(self, name))]

    def figures(self, group: str) -> Iterator[Figure]:
        return (Figure(group, name, amount) for name, amount in self.items())

    def __str__(self) -> str:
        return ", ".join(f"{number(amount)} {name}" for name, amount in self.items()) or "nothing"


def hundredths(food: float) -> int:
    return round(food * 100)


def food_units(food_in_hundredths: int) -> float:
    """A whole number when it is one, so that 80 food is never shown as 80.0."""
    whole, part = divmod(food_in_hundredths, 100)
    return food_in_hundredths / 100 if part else whole


def number(amount: float, *, signed: bool = False) -> str:
    return f"{amount:{'+' if signed else ''}.2f}".rstrip("0").rstrip(".")


def holdings(world: Reader) -> Goods:
    realm = world.one(Realm)
    return Goods(realm.gold, food_units(realm.food), realm.iron, realm.army)


@rule
def cost(world: Reader, action: str) -> Goods:
    """The price of an action, by its name under `costs` in rules.toml."""
    price: Cost = getattr(world.values(Values).costs, action)
    return Goods(price.gold, food_units(hundredths(price.food)), price.iron, price.army)


def shortfall(world: Reader, action: str) -> str | None:
    """What is missing to pay for `action`, in words, or None if nothing is."""
    held = holdings(world)
    missing = [
        f"{number(needed - getattr(held, name))} more {name}"
        for name, needed in cost(world, action).items()
        if needed > getattr(held, name)
    ]
    return f"You need {' and '.join(missing)}." if missing else None


def receive(world: World, goods: Goods, times: int = 1) -> None:
    realm = world.one(Realm)
    realm.gold = max(0, realm.gold + times * goods.gold)
    realm.food += times * hundredths(goods.food)
    realm.iron = max(0, realm.iron + times * goods.iron)
    realm.army = max(0, realm.army + times * goods.army)


def pay(world: World, action: str) -> Goods:
    price = cost(world, action)
    receive(world, price, times=-1)
    return price
