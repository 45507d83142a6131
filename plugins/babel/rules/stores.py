"""Prices, and paying them."""

from collections.abc import Iterable, Mapping
from typing import cast

from ecs import Figure, Reader, World, rule
from plugins.babel.components import Babel, leader
from plugins.babel.terms import Goods, goods_text
from plugins.babel.values import Values

_FREE: Goods = {}


@rule
def cost(world: Reader, action: str) -> Goods:
    """The price of an action, by its name in `ACTIONS`."""
    values = world.values(Values)
    if action == "babel":
        return values.piece_costs[world.one(Babel).stage - 1]
    return cast("Mapping[str, Goods]", values.costs).get(action, _FREE)


def covers(held: Goods, price: Goods) -> bool:
    for name, amount in price.items():  # noqa: SIM110 - three times as fast as all()
        if held[name] < amount:
            return False
    return True


def lacking(held: Goods, price: Goods) -> Goods:
    return {name: amount - held[name] for name, amount in price.items() if amount > held[name]}


def shortfall(world: Reader, price: Goods) -> str | None:
    """What the active Leader is missing, in words, or None if nothing is."""
    held = leader(world).goods
    return None if covers(held, price) else f"You need another {goods_text(lacking(held, price))}."


def pay(world: World, price: Goods) -> Goods:
    held = leader(world).goods
    for name, amount in price.items():
        held[name] -= amount
    return price


def spending(seat: int, paid: Goods) -> Iterable[Figure]:
    return [Figure("Resources spent", name, amount, seat) for name, amount in paid.items()]
