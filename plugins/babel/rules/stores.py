"""Prices, and paying them."""

from collections import Counter
from collections.abc import Iterable

from ecs import Figure, Reader, World, rule
from plugins.babel.components import Babel, Round, leader
from plugins.babel.indexes.calendar import Calendar
from plugins.babel.rules.wrath import fury
from plugins.babel.terms import Goods, goods_text
from plugins.babel.values import Values

_FREE: Goods = {}


@rule
def cost(world: Reader, action: str) -> Goods:
    """The price of an action, by its name in `ACTIONS`."""
    values = world.values(Values)
    if action == "babel":
        omens = fury(world)
        price = _plus(values.piece_costs[world.one(Babel).stage - 1], omens.tithe)
        if omens.lightning:
            price = dict(Counter(price) - Counter(world.index(Calendar).rubble))
    else:
        price = values.costs.get(action, _FREE)
    card = world.one(Round).confusion
    surcharges = card and values.confusion[card].surcharge
    return _plus(price, surcharges.get(action)) if surcharges else price


def _plus(price: Goods, more: Goods | None) -> Goods:
    return dict(Counter(price) + Counter(more)) if more else price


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
