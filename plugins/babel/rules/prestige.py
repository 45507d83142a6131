"""Prestige, and who wins by it."""

from collections.abc import Iterable
from typing import NamedTuple

from ecs import Event, Figure, Reader, World
from plugins.babel.components import Babel, Leader, leader


class Source(NamedTuple):
    label: str
    reason: str


SOURCES = {
    "babel": Source("Babel", "a piece of Babel"),
    "kills": Source("Hosts killed", "killing a Host"),
    "tower-hits": Source("Tower hits", "a Tower's hit"),
    "harvesters": Source("Harvesters", "building a harvester"),
    "towers": Source("Towers", "building a Tower"),
    "walls": Source("Walls", "building Walls"),
    "river": Source("River", "lengthening Babel's river"),
    "earlier": Source("Earlier deeds", "earlier deeds"),
}


def source_named(name: str) -> Source:
    """A mod may award Prestige under a name of its own."""
    return SOURCES.get(name) or Source(name.capitalize(), name)


class PrestigeEarned(Event, frozen=True):
    tone = "good"
    seat: int
    amount: int
    source: str

    def describe(self, world: Reader) -> str:
        reason = source_named(self.source).reason
        return f"{world.names[self.seat]} earns {self.amount} Prestige for {reason}."

    def figures(self) -> Iterable[Figure]:
        label = source_named(self.source).label
        return (Figure("Prestige by source", label, self.amount, self.seat),)


def award(world: World, seat: int, amount: int, source: str) -> None:
    if amount:
        earned = leader(world, seat).prestige_by_source
        earned[source] = earned.get(source, 0) + amount
        world.emit(PrestigeEarned(seat, amount, source))


def winners(world: Reader) -> list[int]:
    """Once Babel is finished, the seats with the most Prestige."""
    if world.progress.result != "won":
        return []
    leaders = world.all(Leader)
    most = max(one.prestige for one in leaders)
    return [one.seat for one in leaders if one.prestige == most]


def scores(world: Reader) -> list[int]:
    return [one.prestige for one in world.all(Leader)]


def score(world: Reader) -> int:
    """The most Prestige at the table, or the sum when one person runs both Leaders."""
    return sum(scores(world)) if world.one(Babel).solo else max(scores(world))
