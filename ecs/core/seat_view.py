"""What one seat may know: a read-only filter over the live world."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ecs.basics.errors import PLUGIN_FAILURES
from ecs.basics.streams import Stream
from ecs.core.commands import Command
from ecs.core.components import Component, Progress
from ecs.core.events import Event, seen_by
from ecs.core.reader import C, Reader, X
from ecs.core.samples import Sampler
from ecs.core.standings import player_seats
from ecs.core.world import World

NOT_YOURS_TO_DECIDE = "That is for another seat to decide."


class SeatView(Reader):
    """Shows each component through its `Plugin.conceal` function. It has no seed and no streams."""

    seat: int

    def __init__(self, world: World, seat: int, as_match: Callable[[World], Any] | None = None):
        self.ruleset = world.ruleset
        self.seat = seat
        self.names = world.names
        self._values = world._values
        self._world = world
        self._as_match = as_match
        self._rows: dict[type, list[Any]] = {}
        self._revision = world.revision

    @property
    def progress(self) -> Progress:  # type: ignore[override]
        world = self._world
        return self.one(Progress) if Progress in world.secret_kinds else world.progress

    def one(self, kind: type[C]) -> C:
        world = self._world
        return super().one(kind) if kind in world.secret_kinds else world.one(kind)

    def each(self, kind: type[C]) -> Sequence[tuple[int, C]]:
        world = self._world
        if kind not in world.secret_kinds:
            return world.each(kind)
        if self._revision != world.revision:
            self._revision = world.revision
            self._rows.clear()
        rows = self._rows.get(kind)
        if rows is None:
            rows = self._rows[kind] = [
                (entity, seen)
                for entity, _ in world.each(kind)
                if (seen := self.find(entity, kind)) is not None
            ]
        return rows

    def find(self, entity: int, kind: type[C]) -> C | None:
        if kind not in self._world.secret_kinds:
            return self._world.find(entity, kind)
        if self._world.find(entity, kind) is not None:
            for component in self.components(entity):
                if type(component) is kind:
                    return component
        return None

    def components(self, entity: int) -> Sequence[Component]:
        shown = []
        for component in self._world.components(entity):
            conceal = self.ruleset.concealers.get(type(component))
            seen = conceal(self._world, self.seat, entity, component) if conceal else component
            if seen is None:
                return ()
            shown.append(seen)
        return shown

    def index(self, kind: type[X]) -> X:
        return self._world.index(kind).seen_by(self._world, self.seat)

    def sample(self, dice: Stream) -> Any:
        """A playable `Match` that looks the same from this seat, with new secrets and new dice.

        `Plugin.resample` deals the secrets, from `dice` and what this seat sees alone.
        """
        if self._as_match is None:
            raise TypeError("only a view that `Match.view` gave can be sampled")
        return self._as_match(Sampler(self).deal(dice))

    def events(self, events: Iterable[Event]) -> list[Event]:
        """As much of them as this seat may know."""
        return seen_by(events, self.seat)

    def legal(self, *kinds: type[Command]) -> list[Command]:
        """What this seat may send now."""
        world, private = self._world, self.ruleset.private_commands
        legal = world.legal(*kinds)
        if not self._has_the_floor():
            return [c for c in legal if type(c) in private and c.private_to(world) == self.seat]
        # Most lists hold no kind that can be private, and this finds that out without a call each.
        if private.isdisjoint(map(type, legal)):
            return legal
        return [command for command in legal if command.private_to(world) in (None, self.seat)]

    def random_legal(self, dice: Stream) -> Command | None:
        """One of `legal`, each as likely as any other, found without checking them all."""
        owners = (None, self.seat) if self._has_the_floor() else (self.seat,)
        return self.ruleset.listing.draw(self._world, dice, owners)

    def may_send(self, command: Command) -> bool:
        """Whether `command` is this seat's to send, legal or not."""
        return self._is_mine(command.private_to(self._world))

    def refusal(self, command: Command) -> str | None:
        world = self._world
        if self.may_send(command) or world.progress.over:
            return world.refusal(command)
        return NOT_YOURS_TO_DECIDE

    def apparent_refusal(self, command: Command) -> str | None:
        """The reason that this seat can see for itself, which therefore tells it nothing."""
        if self.progress.over:
            return None
        try:
            if not self._is_mine(command.private_to(self)):
                return NOT_YOURS_TO_DECIDE
            guards = self.ruleset.guards.get(type(command), ())
            reasons = (guard(self, command) for guard in guards)
            return command.refusal(self) or next(filter(None, reasons), None)
        except PLUGIN_FAILURES:
            return None  # It was written for the whole world, and trips over what is hidden.

    def _is_mine(self, owner: int | None) -> bool:
        return self._has_the_floor() if owner is None else owner == self.seat

    def _has_the_floor(self) -> bool:
        progress = self._world.progress
        return self.seat == progress.active or (progress.shared and self.seat in player_seats(self))
