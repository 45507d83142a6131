"""Recruiting, expanding, and uniting the realm."""

from collections.abc import Iterable

from ecs import Command, Event, Figure, Reader, World, rule
from plugins.borderlines.atlas import NAMES, LandEvent, neighbours
from plugins.borderlines.components import Lands, Realm, Territory, selected
from plugins.borderlines.rules.land import not_ours
from plugins.borderlines.rules.treasury import Goods, pay, shortfall
from plugins.borderlines.values import Values


@rule
def expansion_target(world: Reader, start: Territory) -> Territory | None:
    """The first neighbour, in name order, that is not the player's."""
    lands = world.index(Lands).territories
    return next((lands[n] for n in neighbours(start.number) if not lands[n].friendly), None)


@rule
def recruits(world: Reader) -> int:
    return world.values(Values).recruits


class Expand(Command, frozen=True):
    form = "expand"

    def refusal(self, world: Reader) -> str | None:
        if reason := not_ours(world):
            return reason
        start = selected(world)
        if expansion_target(world, start) is None:
            return f"{start.name} has no adjacent territory left to claim."
        return shortfall(world, "expand")


class Recruit(Command, frozen=True):
    form = "recruit"

    def refusal(self, world: Reader) -> str | None:
        return shortfall(world, "recruit")


class Expanded(LandEvent, frozen=True):
    tone = "good"
    sound = "capture"
    story_weight = 1
    start: str
    territory: str
    taken_from: str
    paid: Goods

    def describe(self, world: Reader) -> str:
        return f"Borders expanded into {self.territory}."

    def figures(self) -> Iterable[Figure]:
        return (Figure("Territories won", self.taken_from), *self.paid.figures("Resources spent"))


class Recruited(Event, frozen=True):
    tone = "good"
    sound = "move"
    army: int
    paid: Goods

    def describe(self, world: Reader) -> str:
        return f"Recruited {self.army} army for {self.paid}."

    def figures(self) -> Iterable[Figure]:
        return (
            Figure("Resources earned", "army", self.army),
            *self.paid.figures("Resources spent"),
        )


class RealmUnited(Event, frozen=True):
    tone = "good"
    sound = "win"
    story_weight = 8
    turn: int

    def describe(self, world: Reader) -> str:
        return f"Realm united on turn {self.turn}. All twelve territories are yours."


def expand(world: World, _command: Expand) -> None:
    start = selected(world)
    target = expansion_target(world, start)
    assert target is not None
    paid = pay(world, "expand")
    taken_from, target.owner = target.owner, "player"
    target.population += world.values(Values).settlers
    world.one(Realm).selected = target.number
    world.emit(Expanded(start.name, target.name, taken_from, paid))


def recruit(world: World, _command: Recruit) -> None:
    army = recruits(world)
    paid = pay(world, "recruit")
    world.one(Realm).army += army
    world.emit(Recruited(army, paid))


def unite(world: World, _moment: object) -> None:
    realm, progress = world.one(Realm), world.progress
    if len(world.index(Lands).friendly()) == len(NAMES) and progress.result is None:
        progress.result = "won"
        realm.united_on = realm.united_on or progress.round
        world.emit(RealmUnited(realm.united_on))


@rule
def score(world: Reader) -> int:
    """So much for each land, and more for uniting them early."""
    scoring, united_on = world.values(Values).score, world.one(Realm).united_on
    points = scoring.per_territory * len(world.index(Lands).friendly())
    if united_on is not None:
        points += max(0, scoring.for_uniting - scoring.less_per_turn * united_on)
    return points


@rule
def fortunes(world: Reader) -> dict[str, int]:
    """The lines of the chart at the end."""
    owners = [land.owner for land in world.index(Lands).territories]
    return {"Your lands": owners.count("player"), "Red lands": owners.count("enemy")}
