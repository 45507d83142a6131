"""A browser at a host: its messages go to a `Guest`, whose frames go back as it can take them."""

import contextlib
import time
from collections.abc import Callable

import msgspec
from websockets.frames import CloseCode

from ecs.errors import PLUGIN_FAILURES
from game.online.guest import Guest
from game.online.server import FAILED, Connection
from game.online.table import Table
from game.online.trouble import report
from game.online.visit import Visit
from game.shell.app import LONGEST_TICK, App

_SECONDS_A_FRAME = 1 / 20
# More wait for the next round, so that one browser cannot keep the others waiting.
_MESSAGES_A_ROUND = 8

#: Puts a person's first screen on their `App`.
Opening = Callable[[App], object]


class Browser:
    def __init__(self, connection: Connection, visit: Visit, opening: Opening) -> None:
        self.connection, self.visit = connection, visit
        self._guest = Guest(opening, visit)
        self._updated = time.monotonic()
        self._busy = self._unsent = False
        self._seen: tuple[Table, int] | None = None

    def tick(self) -> float | None:
        """Returns in how many seconds there is more to do. A view's error ends only this one."""
        try:
            return self._tick()
        except PLUGIN_FAILURES as error:
            table = self.visit.table
            report(table.match.ruleset.fault("being shown", error) if table else error, table)
            self.connection.close(FAILED, "this screen failed, and the host has a report")
            return 0

    def leave(self) -> None:
        with contextlib.suppress(*PLUGIN_FAILURES):
            self._guest.close()
        self.visit.go_to(None)

    def _tick(self) -> float | None:
        connection, guest = self.connection, self._guest
        heard = min(len(connection.inbox), _MESSAGES_A_ROUND)
        try:
            for _ in range(heard):
                guest.receive(_decoded(connection.inbox.popleft()))
        except msgspec.DecodeError:
            connection.close(CloseCode.POLICY_VIOLATION, "that message is malformed")
            return 0
        now = time.monotonic()
        elapsed = now - self._updated if self._busy else 0
        if heard or self._seen != self._version() or elapsed >= _SECONDS_A_FRAME:
            self._updated, self._seen, self._unsent = now, self._version(), True
            self._busy = guest.update(min(elapsed, LONGEST_TICK))
        # One that is slow to read skips frames, and costs nothing meanwhile.
        if self._unsent and connection.drained:
            self._unsent = False
            for text in guest.outgoing():
                connection.send(text.encode())
        if connection.inbox:
            return 0
        return max(0, self._updated + _SECONDS_A_FRAME - time.monotonic()) if self._busy else None

    def _version(self) -> tuple[Table, int] | None:
        table = self.visit.table
        return (table, table.version) if table else None


def _decoded(text: str) -> object:
    try:
        return msgspec.json.decode(text)
    except RecursionError:
        raise msgspec.DecodeError("it is nested too deeply") from None
