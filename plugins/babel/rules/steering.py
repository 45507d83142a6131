"""Where a Host's steps tie, the table may choose."""

from collections.abc import Iterable
from typing import Self, cast

from ecs import Event, Reader, Square, World
from plugins.babel.grid import Bank, Spot, edge_between
from plugins.babel.indexes.board import Board
from plugins.babel.indexes.features import Features
from plugins.babel.indexes.invaders import Invader, Invaders, hosts
from plugins.babel.indexes.routes import Routes
from plugins.babel.rules.hosts import no_such_host, spot_text
from plugins.babel.rules.marching import Rubble, steps_this_round, strides
from plugins.babel.rules.steps import StepCommand
from plugins.babel.terms import PAYS, host_name


class Steer(StepCommand, frozen=True):
    form = "steer {host} {at} {bank}"
    steps = ("heaven",)
    host: int
    at: Square
    bank: str

    def objection(self, world: Reader) -> str | None:
        ways = steering_choices(world).get(self.host)
        if not ways:
            return no_such_host(world, self.host) or "That Host has no open tie on this move."
        if (self.at, self.bank) not in ways:
            return f"That Host can be steered to {' or '.join(map(spot_text, ways))}."
        return None

    @classmethod
    def options(cls, world: Reader) -> Iterable[Self]:
        choices = steering_choices(world)
        return [cls(host, at, bank) for host, ways in choices.items() for at, bank in ways]


class HostSteered(Event, frozen=True):
    sound = "select"
    host: int
    kind: str
    to: Spot

    def describe(self, world: Reader) -> str:
        return f"The table steers {host_name(self.kind, self.host)} by {spot_text(self.to)}."

    def describe_on_board(self, world: Reader) -> str:
        return f"The table steers {host_name(self.kind, self.host)}."

    def marked_squares(self) -> list[Square]:
        return [self.to[0]]


def steering_choices(world: Reader) -> dict[int, list[Spot]]:
    """By Host id, the ways out of the first open tie on its move this phase."""
    # Older Hosts go first, and a Wall that one is sure to break will not hold up the next.
    rubble: Rubble = set()
    ties = {}
    for invader in hosts(world):
        tie: list[Spot] = []
        strides(world, invader, invader.spot, steps_this_round(world, invader), tie.extend, rubble)
        if tie:
            ties[invader.id] = tie
    return ties


def ties_that_matter(world: Reader) -> dict[int, list[Spot]]:
    """Those of `steering_choices` whose ways differ in what the Host would meet."""
    by_id, ties = world.index(Invaders).by_id, steering_choices(world).items()
    return {host: ways for host, ways in ties if _ways_differ(world, by_id[host], ways)}


def _ways_differ(world: Reader, invader: Invader, ways: list[Spot]) -> bool:
    """Follow every way a step at a time, until they join."""
    routes = world.index(Routes)
    fork = [start for start in routes.steps[ways[0]] if routes.onward(start) == ways]
    fronts = [{(start, way) for start in fork} for way in ways]
    while any(front != fronts[0] for front in fronts):
        met = [{_met(world, invader, *step) for step in front} for front in fronts]
        if any(things != met[0] for things in met):
            return True
        fronts = [{(at, to) for _, at in front for to in routes.onward(at)} for front in fronts]
    return False


def _met(world: Reader, invader: Invader, start: Spot, to: Spot) -> tuple[object, ...]:
    """A step's Wall, the building that it razes, and its feature if that pays, fires or guards."""
    board, feature = world.index(Board), world.index(Features).at.get(to[0])
    edge, heralded = edge_between(start[0], to[0]), any(one.traits.aura for one in hosts(world))
    return (
        edge in board.walls and edge,
        invader.traits.razes and to[0] in board.buildings and to[0],
        feature if feature and (feature.terrain in PAYS or feature.towers or heralded) else None,
    )


def steer(world: World, command: Steer) -> None:
    invader = world.index(Invaders).by_id[command.host]
    to = command.at, cast("Bank", command.bank)
    invader.host.steered += (to,)
    world.emit(HostSteered(invader.id, invader.kind, to))
