"""Where a Host's steps tie, the table may choose."""

from collections.abc import Iterable
from typing import Self, cast

from ecs import Event, Reader, Square, World
from plugins.babel.grid import Bank, Spot
from plugins.babel.indexes.invaders import Invader, Invaders, hosts
from plugins.babel.rules.hosts import no_such_host, spot_text
from plugins.babel.rules.marching import Rubble, steps_this_round, strides
from plugins.babel.rules.steps import StepCommand
from plugins.babel.terms import host_name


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


def steering_choices(world: Reader) -> dict[int, list[Spot]]:
    """By Host id, the ways out of the first open tie on its move this phase."""
    # Older Hosts go first, and a Wall that one is sure to break will not hold up the next.
    rubble: Rubble = set()
    ties = {invader.id: _first_open_tie(world, invader, rubble) for invader in hosts(world)}
    return {host: ways for host, ways in ties.items() if ways}


def _first_open_tie(world: Reader, invader: Invader, rubble: Rubble) -> list[Spot]:
    tie: list[Spot] = []
    steps = steps_this_round(world, invader)
    for _ in strides(world, invader, invader.spot, steps, tie.extend, rubble):
        pass
    return tie


def steer(world: World, command: Steer) -> None:
    invader = world.index(Invaders).by_id[command.host]
    to = command.at, cast("Bank", command.bank)
    invader.host.steered += (to,)
    world.emit(HostSteered(invader.id, invader.kind, to))
