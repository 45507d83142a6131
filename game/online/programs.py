"""Seats for programs: the lines and replies of `run --json`, over a WebSocket."""

import json
from collections.abc import Iterator, Sequence

import msgspec
from websockets.frames import CloseCode

from ecs import Event, InputError, Outcome
from ecs.basics.errors import PLUGIN_FAILURES
from game.lines import command_in, describe, send_line, split_sender
from game.online.server import FAILED, Connection
from game.online.table import Table
from game.online.trouble import for_guests
from game.play.session import THINKING_SECONDS_A_FRAME


class _Line(msgspec.Struct, forbid_unknown_fields=True):
    line: str
    steps: int | None = None


class Program:
    """One socket at a table. It hears of a change once the bots have replied to it."""

    animating = is_owner = False

    def __init__(self, connection: Connection, table: Table, seat: int | None) -> None:
        self.connection, self.table = connection, table
        self.seats = [] if seat is None else [seat]
        table.arrive(self, on_screen=False)
        match = self._match = table.match
        #: What it has yet to be told. None if nothing has changed.
        self._events: list[Event] | None = []
        if not any(outcome.seat in match.people() for outcome in match.outcomes):
            self._changed([Outcome(None, match.opening), *match.outcomes])
        table.referee.listeners.append(self._changed)

    def leave(self) -> None:
        self.table.referee.listeners.remove(self._changed)
        self.table.leave(self)

    def tell_of_changes(self) -> None:
        if self._events is not None:
            self._send(self._message(None, reply=False), reply=False)

    def answer(self, text: str) -> Iterator[None]:
        """Play a line and the bots' replies, a slice at a time. If any fails, none happened."""
        table, referee = self.table, self.table.referee
        try:
            asked = msgspec.json.decode(text, type=_Line)
        except (msgspec.DecodeError, RecursionError):
            self.connection.close(CloseCode.POLICY_VIOLATION, 'send {"line": TEXT, "steps": N}')
            return
        try:
            with table.all_or_nothing():
                error = self._play(asked)
                while error is None and referee.bots_pending:
                    referee.run_bots(THINKING_SECONDS_A_FRAME)
                    if referee.bots_pending:
                        yield
                message: bytes | None = self._described(error, reply=True)
        except PLUGIN_FAILURES as failure:
            message = self._message(f"{for_guests(failure, table)} Nothing was played.", reply=True)
        self._send(message, reply=True)

    def _play(self, asked: _Line) -> str | None:
        """Returns why not."""
        table = self.table
        try:
            sender, line = split_sender(table.match, command_in(asked.line))
            if not self.seats:
                return "A watcher cannot play."
            if sender not in (None, *self.seats):
                return "This socket plays only its own seat."
            if line.lower() == "code":
                return "A code holds every secret, so no seat is given one."
            if self.seats[0] not in table.match.people():
                return "The host has handed this seat to a bot."
            if asked.steps not in (None, table.steps):
                return f"That is stale: steps is now {table.steps}, not {asked.steps}."
            return (
                send_line(table.referee, line, self.seats).error if line else "The line is empty."
            )
        except InputError as error:
            return str(error)

    def _described(self, error: str | None, *, reply: bool) -> bytes:
        referee = self.table.referee
        view = referee.views[self.seats[0]] if self.seats else referee.onlooker
        told = describe(referee, view, self._events or (), error)
        return json.dumps(told | {"steps": self.table.steps, "reply": reply}).encode()

    def _message(self, error: str | None, *, reply: bool) -> bytes | None:
        try:
            return self._described(error, reply=reply)
        except PLUGIN_FAILURES as failure:
            for_guests(failure, self.table)
            return None

    def _send(self, message: bytes | None, *, reply: bool) -> None:
        self._events = None
        if message is None:
            self.connection.close(FAILED, "a plugin failed, and the host has a report")
        else:
            self.connection.send(message, reply=reply)

    def _changed(self, outcomes: Sequence[Outcome]) -> None:
        if self._match is not self.table.match:  # It was put back, so what was gathered never was.
            self._match, self._events = self.table.match, []
        else:
            self._events = [*(self._events or ()), *(e for each in outcomes for e in each.events)]
