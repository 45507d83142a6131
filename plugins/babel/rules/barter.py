"""Barter: several resources for one."""

import functools
import itertools
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Self, cast

from ecs import Figure, Reader, World, unknown
from plugins.babel.components import Turn, leader
from plugins.babel.rules.actions import Action, Purchase
from plugins.babel.rules.confusion import note_taken
from plugins.babel.rules.steps import ActionEnds
from plugins.babel.rules.stores import covers, pay, shortfall
from plugins.babel.terms import RESOURCES, Goods, Resource, goods_text
from plugins.babel.values import BarterTerms, Values


class Barter(Action, frozen=True):
    form = "barter {give} {get}"
    #: One resource when they must be alike, or else each of them, with commas between.
    give: str
    get: str

    @property
    def name(self) -> str:
        return "barter"

    @classmethod
    def obstacle(cls, world: Reader) -> str | None:
        return "You have had this turn's free Barter." if world.one(Turn).bartered else None

    def objection(self, world: Reader) -> str | None:
        terms = world.values(Values).barter
        for name in (*self.give.split(","), self.get):
            if name not in RESOURCES:
                return unknown("resource", name, RESOURCES)
        price = _offers(terms).get(self.give)
        if price is None:
            return f"Barter takes {barter_terms(world)}: barter {next(iter(_offers(terms)))} wood."
        return self.closed(world, "barter") or shortfall(world, price)

    @classmethod
    def options(cls, world: Reader) -> Iterable[Self]:
        return cls.aimed(world, "barter") if cls.is_open(world, "barter") else ()

    @classmethod
    def aimed(cls, world: Reader, name: str) -> Iterable[Self]:
        offers = barter_offers(world)
        return [cls(give, get) for give in offers for get in RESOURCES] if offers else ()

    def respelled(self, world: Reader) -> Self:
        order: dict[str, int] = {name: place for place, name in enumerate(RESOURCES)}
        given = sorted(self.give.split(","), key=lambda name: order.get(name, 0))
        return type(self)(",".join(given), self.get)


class Bartered(Purchase, frozen=True):
    sound = "coin"
    got: Resource

    def describe(self, world: Reader) -> str:
        return f"{world.names[self.seat]} barters {goods_text(self.paid)} for 1 {self.got}."

    def figures(self) -> Iterable[Figure]:
        return (*super().figures(), Figure("Resources earned", self.got, 1, self.seat))


def barter_terms(world: Reader) -> str:
    terms = world.values(Values).barter
    return f"{terms.give} alike for any 1" if terms.alike else f"any {terms.give} for any 1"


def barter_offers(world: Reader) -> dict[str, Goods]:
    """What the active Leader could give, by its spelling in the command."""
    held, terms = leader(world).goods, world.values(Values).barter
    if (max if terms.alike else sum)(held.values()) < terms.give:
        return {}
    return {give: price for give, price in _offers(terms).items() if covers(held, price)}


@functools.lru_cache(maxsize=8)
def _offers(terms: BarterTerms) -> Mapping[str, Goods]:
    if terms.alike:
        return {name: {name: terms.give} for name in RESOURCES}
    mixes = itertools.combinations_with_replacement(RESOURCES, terms.give)
    return {",".join(mix): dict(Counter(mix)) for mix in mixes}


def barter(world: World, command: Barter) -> None:
    active, terms = leader(world), world.values(Values).barter
    note_taken(world, "barter")
    paid, got = pay(world, _offers(terms)[command.give]), cast("Resource", command.get)
    active.goods[got] += 1
    world.emit(Bartered(active.seat, paid, got))
    if terms.free:
        world.one(Turn).bartered = True
    else:
        world.run(ActionEnds())
