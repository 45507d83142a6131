"""A browser at a host: its messages go to a `Guest`, whose frames go back as it can take them."""

import contextlib
import time
from collections.abc import Callable, Sequence
from functools import partial

import msgspec
from websockets.frames import CloseCode

from ecs.basics.errors import PLUGIN_FAILURES
from game.hall.hall import Hall
from game.hall.saving import log_error
from game.online import returning
from game.online.guest import Guest
from game.online.guest_screens import GuestScreens
from game.online.inputs import Hello
from game.online.server import FAILED, Connection
from game.shell.app import LONGEST_TICK, App
from game.table.table import Table

_SECONDS_A_FRAME = 1 / 20
# Browsers play slides and effects by themselves, so a busy host can send fewer frames.
_FRAMES_A_SECOND_IN_ALL = 100
_LONGEST_FRAME = 0.5
_SECONDS_A_SLICE = 0.005
# More wait for the next round, so that one browser cannot keep the others waiting.
_MESSAGES_A_ROUND = 8

#: Puts a person's first screen on their `App`. It returns what to do about an error there, which
#: may raise it again to end the connection.
Opening = Callable[[App], Callable[[BaseException], None]]


def show_to_guest(
    table: Table, seat: int | None, app: App, *, hall: Hall | None = None, token: str = ""
) -> Callable[[BaseException], None]:
    """With no `hall`, there is no next game and no tutorial."""
    screens = GuestScreens(app, hall, token)
    screens.join(table, seat)
    return screens.trouble


class Browser:
    def __init__(self, connection: Connection, opening: Opening) -> None:
        self.connection, self._opening = connection, opening
        guest = Guest(self._open, connection.most_bytes)
        self._visit = returning.Visit(connection.token, "", guest, self._hang_up)
        self._failed = self._has_left = False
        #: Whether something on its screen is still moving, and when it last moved on.
        self.moving, self.updated = False, time.monotonic()
        #: Whether it has a frame that waits for its connection.
        self.unsent = False
        self._quiet = False
        #: The table that it last showed, and at which version.
        self._shown: Table | None = None
        self._version = 0

    @property
    def table(self) -> Table | None:
        session = self._guest.session
        return session.table if session else None

    @property
    def is_behind(self) -> bool:
        """Every browser is asked in every round, so this looks at no screen."""
        return self._shown is not None and self._shown.version != self._version

    def respond(self) -> bool:
        """To its input and to its table's changes. Returns whether there were any."""
        if self.connection.inbox or self.is_behind:
            self._guarded(self._take_input)
            return True
        if self.unsent:
            self._guarded(self._send)
        return False

    def frame_due(self, apart: float) -> float:
        """Later if the last had nothing to send, as while the page plays an effect by itself."""
        return self.updated + apart + self._quiet * min(apart, _LONGEST_FRAME / 2)

    def animate(self) -> None:
        self._guarded(partial(self._update, _LONGEST_FRAME))

    def leave(self) -> None:
        if not self._has_left:
            self._has_left = True
            with contextlib.suppress(*PLUGIN_FAILURES):
                returning.leave(self._visit, may_return=not self._failed)

    @property
    def _guest(self) -> Guest:
        return self._visit.guest

    def _hang_up(self) -> None:
        self.connection.close(CloseCode.GOING_AWAY, "this page has connected again")
        self.leave()

    def _greet(self, message: object) -> None:
        self._visit.page = msgspec.convert(message, Hello).page
        self._visit, earlier = returning.arrive(self._visit)
        self._guest.receive(message)
        for game in self._visit.games[:1]:
            if earlier and earlier.table.id == game.table.id:
                game.company.go_on_from(earlier.company)

    def _open(self, app: App) -> None:
        self._visit.trouble = self._opening(app)

    def _guarded(self, work: Callable[[], None]) -> None:
        """A view's error ends only this browser's connection."""
        try:
            try:
                work()
            except PLUGIN_FAILURES as error:
                if self._visit.trouble is None:
                    raise
                self._visit.trouble(error)
                self._update(0)
        except PLUGIN_FAILURES as error:
            if table := self.table:
                table.report(table.match.ruleset.fault("being shown", error))
            else:
                log_error(error, "a browser's screen")
            self._failed = True
            self.connection.close(FAILED, "this screen failed, and the host has a report")

    def _take_input(self) -> None:
        inbox = self.connection.inbox
        try:
            for _ in range(min(len(inbox), _MESSAGES_A_ROUND)):
                take = self._guest.receive if self._guest.app else self._greet
                take(_decoded(inbox.popleft()))
        except msgspec.DecodeError:
            self.connection.close(CloseCode.POLICY_VIOLATION, "that message is malformed")
        else:
            self._update(LONGEST_TICK)

    def _update(self, most_seconds: float) -> None:
        now = time.monotonic()
        seconds = min(now - self.updated, most_seconds) if self.moving else 0
        self.updated, self.unsent, table = now, True, self.table
        self._shown, self._version = table, table.version if table else 0
        self.moving = self._guest.update(seconds)
        if self.table is not table:
            self._shown, self._version = self.table, -1
        self._send()

    def _send(self) -> None:
        """One that is slow to read skips frames, and costs nothing meanwhile."""
        if self.connection.is_drained():
            self.unsent = False
            texts = self._guest.outgoing()
            self._quiet = not texts
            for text in texts:
                self.connection.send(text.encode())


def animate_some(browsers: Sequence[Browser], *, idle: bool) -> float | None:
    """Animation takes the time that commands leave. Returns in how many seconds more is due."""
    moving = [each for each in browsers if each.moving and not each.connection.closed]
    if not moving:
        return None
    apart = max(_SECONDS_A_FRAME, len(moving) / _FRAMES_A_SECOND_IN_ALL) if idle else _LONGEST_FRAME
    began = time.monotonic()
    moving.sort(key=lambda browser: browser.frame_due(apart))
    if (wait := moving[0].frame_due(apart) - began) > 0:
        return wait if idle else 0
    until = began + _SECONDS_A_SLICE
    for browser in moving:
        # Those that are nearly due come too, which saves a round each.
        if browser.frame_due(apart) > began + apart / 2 or time.monotonic() > until:
            break
        browser.animate()
    return max(0, min(each.frame_due(apart) for each in moving) - time.monotonic()) if idle else 0


def _decoded(text: str) -> object:
    try:
        return msgspec.json.decode(text)
    except RecursionError:
        raise msgspec.DecodeError("it is nested too deeply") from None
