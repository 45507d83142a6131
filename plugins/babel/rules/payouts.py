"""What placing a tile pays, and to whom."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from ecs import Event, Figure, Reader, Square, World, rule
from plugins.babel.components import Round, leader
from plugins.babel.indexes.board import Board
from plugins.babel.indexes.features import Feature, Features
from plugins.babel.indexes.invaders import Invaders
from plugins.babel.rules.tiles import Place
from plugins.babel.terms import PAYS, Resource, Terrain
from plugins.babel.values import Values

_REASONS = {
    "placing": "for the tile",
    "harvester": "from a harvester in that feature",
    "sharing": "more for feeding another's harvester",
}


class Share(NamedTuple):
    seat: int
    amount: int
    reason: Literal["placing", "harvester", "sharing"]


class Payout(NamedTuple):
    #: None on terrain that pays nothing.
    resource: Resource | None
    shares: tuple[Share, ...] = ()
    #: Why some of it, or all, is not paid.
    withheld: str = ""

    def to(self, seat: int) -> int:
        return sum(share.amount for share in self.shares if share.seat == seat)


class Paid(Event, frozen=True):
    sound = "coin"
    seat: int
    at: Square
    resource: Resource
    amount: int
    reason: str

    def describe(self, world: Reader) -> str:
        reason = _REASONS.get(self.reason, self.reason)
        if self.reason == "placing" and self.amount > world.values(Values).payout.base:
            reason += " and the like tiles beside it"
        return f"{world.names[self.seat]} gets {self.amount} {self.resource} {reason}."

    def figures(self) -> Iterable[Figure]:
        return (Figure("Resources earned", self.resource, self.amount, self.seat),)


class PayoutWithheld(Event, frozen=True):
    tone = "bad"
    at: Square
    reason: str

    def describe(self, world: Reader) -> str:
        return self.reason


def feature_at(world: Reader, at: Square) -> Feature | None:
    return world.index(Features).at.get(at)


def occupied_features(world: Reader) -> list[Feature]:
    """The feature of each Host that is in one, oldest Host first."""
    found = world.index(Features).at
    invaders = world.index(Invaders).by_id.values()
    return [feature for one in invaders if (feature := found.get(one.position.at))]


@rule
def payout(world: Reader, at: Square, terrain: Terrain) -> Payout:
    """Who gets what when the active Leader places this terrain on `at`."""
    resource = PAYS.get(terrain)
    if resource is None:
        return Payout(None)
    joined = world.index(Features).beside(at, terrain)
    if joined and not set(joined).isdisjoint(occupied_features(world)):
        return Payout(resource, (), "A Host occupies that feature, so nobody is paid.")

    rates, placer = world.values(Values).payout, world.progress.active
    amount = rates.base + rates.per_neighbour * len(joined)
    others = joined and {owner for one in joined for owner in one.harvesters if owner != placer}
    confusion, withheld = world.one(Round).confusion, ""
    shares = [Share(placer, amount, "placing")]
    if confusion == "lost-ledgers":
        shares, withheld = [], "Lost Ledgers: the placer gets no base payout."
    if others and confusion == "silent-workshops":
        withheld = "Silent Workshops: harvesters do not pay."
    elif others:
        shares += [Share(owner, amount, "harvester") for owner in sorted(others)]
        shares.append(Share(placer, rates.for_sharing, "sharing"))
    return Payout(resource, tuple(shares), withheld)


def pay_out(world: World, command: Place) -> None:
    at = command.at
    resource, shares, withheld = payout(world, at, world.index(Board).tiles[at].terrain)
    if withheld:
        world.emit(PayoutWithheld(at, withheld))
    for seat, amount, reason in shares:
        if resource and amount:
            leader(world, seat).goods[resource] += amount
            world.emit(Paid(seat, at, resource, amount, reason))
