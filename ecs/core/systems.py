"""Systems: named esper processors that run, in a stated order, when a message arrives."""

import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar, cast

import esper
import msgspec

from ecs.basics.errors import PLUGIN_FAILURES, InputError, unknown
from ecs.core.commands import Command
from ecs.core.world import World

S = TypeVar("S", bound=msgspec.Struct)


class Signal(msgspec.Struct, frozen=True):
    """A moment in the rules that systems can run on. Unlike an event, nobody is told of it."""


class SetUp(Signal, frozen=True):
    """A new match: spawn its entities."""

    #: The table size that was asked for. `World.names` must end up with one name a seat.
    players: int
    parts: Mapping[type, msgspec.Struct]

    def scenario(self, kind: type[S]) -> S:
        """The keys that `Plugin.scenario(kind)` claimed; all defaults in a plain new game."""
        return cast("S", self.parts[kind])


class Settle(Signal, frozen=True):
    """Setting up or a command is done, by every plugin: markets refill, and phases move on."""

    cause: SetUp | Command


class Refit(Signal, frozen=True):
    """The rules may have changed since this position was made: fit its cards to today's packs."""

    #: Whether it is to take up the change, as on a reload, or to go on as it was, as on a load.
    anew: bool


class Validate(Signal, frozen=True):
    """A position came from outside: raise `InputError`, naming the key, if it is impossible."""


class System(esper.Processor):
    """One rule of the game, and the plugin that it came from."""

    def __init__(self, name: str, owner: str, on: type, run: Callable[[World, Any], None]) -> None:
        self.name = name
        self.owner = owner
        self.on = on
        self.run = run
        #: Seconds that the last run took, while the world is being timed.
        self.seconds = 0.0

    def process(self, world: World, message: object) -> None:
        began = time.perf_counter() if world.timed else None
        try:
            self.run(world, message)
        except PLUGIN_FAILURES:
            # A fault is being reported already, and a second must not bar the way back from it.
            if not world.retracing:
                raise
        if began is not None:
            self.seconds = time.perf_counter() - began


class Schedule:
    """The systems of a ruleset, listed under the message that each runs on."""

    def __init__(self) -> None:
        self.by_message: dict[type, list[System]] = {}

    def __iter__(self) -> Iterator[System]:
        for systems in self.by_message.values():
            yield from systems

    def named(self, name: str) -> System:
        for system in self:
            if system.name == name:
                return system
        raise InputError(unknown("system", name, (system.name for system in self)))

    def add(self, system: System, before: str | None = None, after: str | None = None) -> None:
        if twin := next((other for other in self if other.name == system.name), None):
            raise InputError(f"{twin.owner} and {system.owner} both add the system {twin.name!r}")
        line = self.by_message.setdefault(system.on, [])
        place = len(line)
        if anchor_name := before or after:
            anchor = self.named(anchor_name)
            if anchor.on is not system.on:
                raise InputError(
                    f"the system {anchor.name!r} runs on {anchor.on.__name__}, "
                    f"so {system.name!r} must too"
                )
            place = line.index(anchor) + (before is None)
        line.insert(place, system)
