"""Seats for programs: the lines and replies of `run --json`, over a WebSocket."""

import json
import time
from collections.abc import Sequence

import msgspec
from websockets.frames import CloseCode

from ecs import Event, InputError, Outcome
from ecs.basics.errors import PLUGIN_FAILURES
from game.lines import command_in, describe, send_line, split_sender
from game.online.server import FAILED, Connection
from game.table.pacing import Visitor
from game.table.storage import for_guests
from game.table.table import Table


class _Line(msgspec.Struct, forbid_unknown_fields=True):
    line: str
    steps: int | None = None


class Program(Visitor):
    """One socket at a table. It hears of a change once the bots have replied to it."""

    def __init__(self, connection: Connection, table: Table, seat: int | None) -> None:
        self.connection, self.table, self._seat = connection, table, seat
        #: What it has yet to be told. None if nothing has changed.
        self._events: list[Event] | None = []
        #: Whether a line of its own waits for its reply, and why that line was refused.
        self._asked = False
        self._error: str | None = None
        self.last_served = 0.0
        match = table.match
        if not any(outcome.seat in match.people() for outcome in match.outcomes):
            self.hear([Outcome(None, match.opening), *match.outcomes])
        table.arrive(self)

    @property
    def held(self) -> Sequence[int]:
        return [] if self._seat is None else [self._seat]

    @property
    def is_due(self) -> bool:
        """Whether it has something to be told, or to say."""
        return self._events is not None or self._asked or bool(self.connection.inbox)

    def hear(self, outcomes: Sequence[Outcome]) -> None:
        self._events = [*(self._events or ()), *(e for each in outcomes for e in each.events)]

    def leave(self) -> None:
        self.table.leave(self)

    def tell(self) -> None:
        if self._events is None and not self._asked:
            return
        table, referee = self.table, self.table.referee
        view = referee.onlooker if self._seat is None else referee.views[self._seat]
        try:
            told = describe(referee, view, self._events or (), self._error)
            message = json.dumps(told | {"steps": table.match.world.steps, "reply": self._asked})
            self.connection.send(message.encode(), reply=self._asked)
        except PLUGIN_FAILURES as error:
            table.report(error)
            self.connection.close(FAILED, "a plugin failed, and the host has a report")
        self._events, self._asked, self._error = None, False, None

    def take_a_line(self) -> None:
        try:
            asked = msgspec.json.decode(self.connection.inbox.popleft(), type=_Line)
        except (msgspec.DecodeError, RecursionError):
            self.connection.close(CloseCode.POLICY_VIOLATION, 'send {"line": TEXT, "steps": N}')
            return
        self._asked, self.last_served = True, time.monotonic()
        try:
            self._error = self._play(asked)
        except PLUGIN_FAILURES as error:
            self.table.report(error)
            self._error = f"{for_guests(error)} Nothing was played."

    def _play(self, asked: _Line) -> str | None:
        """Returns why not."""
        table, steps = self.table, self.table.match.world.steps
        try:
            sender, line = split_sender(table.match, command_in(asked.line))
        except InputError as error:
            return str(error)
        if self._seat is None:
            return "A watcher cannot play."
        if sender not in (None, self._seat):
            return "This socket plays only its own seat."
        if line.lower() == "code":
            return "A code holds every secret, so no seat is given one."
        if self._seat not in table.match.people():
            return "A bot plays this seat now."
        if asked.steps not in (None, steps):
            return f"That is stale: steps is now {steps}, not {asked.steps}."
        refusal = send_line(table, line, self.held).error if line else "The line is empty."
        if refusal and table.fault:
            return f"{refusal} Play has stopped. {for_guests(table.fault)}"
        return refusal


def serve_programs(table: Table) -> bool:
    """Once the bots have replied, tell each program, and take one line. Returns whether it did."""
    if table.referee.bots_pending and table.match.people() and not table.fault:
        return False
    programs = [each for each in table.visitors if isinstance(each, Program)]
    for each in programs:
        each.tell()
    if asking := [each for each in programs if each.connection.inbox]:
        min(asking, key=lambda each: each.last_served).take_a_line()
    return bool(asking)
