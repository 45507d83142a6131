"""A truce buys peace with a rival, and tribute turns it on the other. It keeps the gold."""

from collections.abc import Iterable
from typing import ClassVar, Self

from ecs import Command, Event, Figure, Reader, World, unknown
from plugins.borderlines.api import End, Realm
from plugins.borderlines_conquest.continent.components import (
    RULERS,
    Continent,
    Map,
    Owner,
    Rival,
    marches_of,
    on_a_continent,
)
from plugins.borderlines_conquest.continent.crowns import crowns
from plugins.borderlines_conquest.continent.orders import NOT_ON_THE_GRID, lacking, who
from plugins.borderlines_conquest.continent.values import Price, rates


def deal_price(world: Reader, rival: Rival, kind: str) -> int:
    """It rises with each deal and each crown of yours, and by 1 for every 2 of its soldiers.

    A rival with nobody else to fight asks double.
    """
    price: Price = getattr(rates(world).prices, kind)
    gold = price.after(rival.deals + crowns(world, "player")) + rival.army // 2
    return gold * (2 if len(world.each(Rival)) == 1 else 1)


class Deal(Command, frozen=True):
    kind: ClassVar[str]
    rival: str

    def party(self, world: Reader) -> Rival | None:
        return next((rival for rival in world.all(Rival) if rival.name == self.rival), None)

    def refusal(self, world: Reader) -> str | None:
        if not on_a_continent(world):
            return NOT_ON_THE_GRID
        if (rival := self.party(world)) is None:
            return unknown("rival", self.rival, [rival.name for rival in world.all(Rival)])
        if world.one(Continent).claimant in ("player", rival.plan):
            return "There is no treating while one of you claims the continent."
        if self.kind == "tribute" and len(world.each(Rival)) == 1:
            return f"{rival.name} has nobody else to fight."
        if getattr(rival, self.kind) > 1:
            return f"The {self.kind} can be renewed on its last turn."
        return lacking(world, deal_price(world, rival, self.kind))

    @classmethod
    def candidates(cls, world: Reader) -> Iterable[Self]:
        return [cls(rival.name) for rival in world.all(Rival)]

    def respelled(self, world: Reader) -> Self:
        names = {str(plan): name for plan, name in RULERS.items()}
        return type(self)(names.get(self.rival, self.rival.title()))


class Truce(Deal, frozen=True):
    form, kind = "truce {rival}", "truce"


class Tribute(Deal, frozen=True):
    form, kind = "tribute {rival}", "tribute"


class DealStruck(Event, frozen=True):
    tone, sound, story_weight = "good", "coin", 2
    kind: str
    rival: Owner
    gold: int

    def describe(self, world: Reader) -> str:
        what = "keeps the peace" if self.kind == "truce" else "turns on your other rival"
        return f"For {self.gold} gold, {who(self.rival)} {what}."

    def figures(self) -> Iterable[Figure]:
        return Figure("Deals", self.kind), Figure("Resources spent", "gold", self.gold)


class DealEnded(Event, frozen=True):
    tone = "hint"
    kind: str
    rival: Owner

    def describe(self, world: Reader) -> str:
        return f"Your {self.kind} with {who(self.rival)} is over."


def strike_deal(world: World, command: Deal) -> None:
    """A truce calls off the marches on you at once. Tribute tells only on the next ones."""
    rival = command.party(world)
    assert rival is not None
    price = deal_price(world, rival, command.kind)
    world.one(Realm).gold -= price
    rival.gold, rival.deals = rival.gold + price, rival.deals + 1
    setattr(rival, command.kind, getattr(rival, command.kind) + rates(world).turns_of_a_deal)
    world.emit(DealStruck(command.kind, rival.plan, price))


def keep_truces(world: World, _command: Command) -> None:
    lands = world.index(Map).lands
    for rival in world.all(Rival):
        for entity, march in marches_of(world, rival.plan) if rival.truce else ():
            if lands[march.target].owner == "player":
                world.despawn(entity)


def run_down_deals(world: World, _command: End) -> None:
    """A claim on the continent ends them at once."""
    claimant = world.one(Continent).claimant
    for rival in world.all(Rival):
        for kind in "truce", "tribute":
            if turns := getattr(rival, kind):
                left = 0 if claimant in ("player", rival.plan) else turns - 1
                setattr(rival, kind, left)
                if not left:
                    world.emit(DealEnded(kind, rival.plan))
