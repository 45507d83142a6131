"""A browser at a host: its messages go to a `Guest`, whose frames go back as it can take them."""

import contextlib
import time
from collections.abc import Callable, Sequence
from functools import partial

import msgspec
from websockets.frames import CloseCode

from ecs.basics.errors import PLUGIN_FAILURES
from game.online.guest import Guest
from game.online.server import FAILED, Connection
from game.online.table import Table
from game.online.trouble import report
from game.online.visit import Visit
from game.shell.app import LONGEST_TICK, App

_SECONDS_A_FRAME = 1 / 20
# Browsers play slides and effects by themselves, so a busy host can send fewer frames.
_FRAMES_A_SECOND_IN_ALL = 100
_LONGEST_FRAME = 0.5
# More wait for the next round, so that one browser cannot keep the others waiting.
_MESSAGES_A_ROUND = 8

#: Puts a person's first screen on their `App`.
Opening = Callable[[App], object]


class Browser:
    def __init__(self, connection: Connection, visit: Visit, opening: Opening) -> None:
        self.connection, self.visit = connection, visit
        self._guest = Guest(opening, visit)
        #: Whether something on its screen is still moving, and when it last moved on.
        self.moving, self.updated = False, time.monotonic()
        self._unsent = False
        self._seen: tuple[Table, int] | None = None

    def respond(self) -> bool:
        """To its input and to its table's changes. Returns whether there were any."""
        if self.connection.inbox or self._seen != self._version():
            self._guarded(self._take_input)
            return True
        if self._unsent:
            self._guarded(self._send)
        return False

    def animate(self) -> None:
        self._guarded(partial(self._update, _LONGEST_FRAME))

    def leave(self) -> None:
        with contextlib.suppress(*PLUGIN_FAILURES):
            self._guest.close()
        self.visit.go_to(None)

    def _guarded(self, work: Callable[[], None]) -> None:
        """A view's error ends only this browser's connection."""
        try:
            work()
        except PLUGIN_FAILURES as error:
            table = self.visit.table
            report(table.match.ruleset.fault("being shown", error) if table else error, table)
            self.connection.close(FAILED, "this screen failed, and the host has a report")

    def _take_input(self) -> None:
        inbox = self.connection.inbox
        try:
            for _ in range(min(len(inbox), _MESSAGES_A_ROUND)):
                self._guest.receive(_decoded(inbox.popleft()))
        except msgspec.DecodeError:
            self.connection.close(CloseCode.POLICY_VIOLATION, "that message is malformed")
        else:
            self._update(LONGEST_TICK)

    def _update(self, most_seconds: float) -> None:
        now = time.monotonic()
        seconds = min(now - self.updated, most_seconds) if self.moving else 0
        self.updated, self._seen, self._unsent = now, self._version(), True
        self.moving = self._guest.update(seconds)
        self._send()

    def _send(self) -> None:
        """One that is slow to read skips frames, and costs nothing meanwhile."""
        if self.connection.is_drained():
            self._unsent = False
            for text in self._guest.outgoing():
                self.connection.send(text.encode())

    def _version(self) -> tuple[Table, int] | None:
        table = self.visit.table
        return (table, table.version) if table else None


def animate_one(browsers: Sequence[Browser], *, idle: bool) -> float | None:
    """Animation takes the time that commands leave. Returns in how many seconds more is due."""
    if not (moving := [browser for browser in browsers if browser.moving]):
        return None
    first = min(moving, key=lambda browser: browser.updated)
    apart = max(_SECONDS_A_FRAME, len(moving) / _FRAMES_A_SECOND_IN_ALL)
    wait = first.updated + (apart if idle else _LONGEST_FRAME) - time.monotonic()
    if wait <= 0:
        first.animate()
    return max(0, wait) if idle else 0


def _decoded(text: str) -> object:
    try:
        return msgspec.json.decode(text)
    except RecursionError:
        raise msgspec.DecodeError("it is nested too deeply") from None
