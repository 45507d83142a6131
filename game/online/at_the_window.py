"""Hosting from the window: one table, open for as long as it is on screen."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ecs import InputError, Match
from game.online.addresses import DEFAULT_PORT, EVERYWHERE, LOOPBACK
from game.online.host import Host
from game.online.lobby import Lobby
from game.online.server import PortInUseError
from game.online.table import Table
from game.online.table_screen import TableScreen
from game.online.visit import Visit
from game.play.exits import Exits
from game.screens.navigator import Navigator
from game.shell.app import App
from game.storage.tables import read_table
from game.ui.dialog import Answer, Dialog

_QUESTION = "Open this game to your network?"
_WHAT_IT_MEANS = (
    "Phones and computers on the same network will be able to reach this computer until you "
    "leave the game. Only those with one of your links can join, and they reach nothing but "
    "the game. Links are not encrypted, so do this on a network that you trust."
)
_SECONDS_A_FRAME_FOR_GUESTS = 0.006
_CANNOT = "Cannot host that game"


class WindowHosting:
    """The window calls `tick` after `wake`, which comes from another thread."""

    def __init__(
        self, app: App, navigator: Navigator, exits: Exits, wake: Callable[[], None]
    ) -> None:
        self._app, self._navigator, self._wake = app, navigator, wake
        # Each of these would swap the match under its guests.
        self._exits = replace(exits, retry=None, load_code=None, reload_mods=None)
        self.host: Host | None = None
        self._screen: TableScreen | None = None

    def start(self, match: Match, match_id: str, here: Sequence[int], *, plain: bool) -> None:
        def opening(host: Host) -> Table:
            return host.start(match, match_id, here=here, plain=plain)

        self._ask(partial(self._listen, opening, port=None, public_url=""))

    def resume(self, table_id: str) -> None:
        record = read_table(table_id)[1]
        opening = partial(Host.resume, table_id=table_id)
        self._ask(partial(self._listen, opening, port=record.port, public_url=record.public_url))

    def tick(self) -> bool:
        """Returns whether it wants another."""
        if self._screen not in self._app.screens:
            self.stop()
        if self.host is None:
            return False
        deadline = time.monotonic() + _SECONDS_A_FRAME_FOR_GUESTS
        while (wait := self.host.tick()) == 0 and time.monotonic() < deadline:
            pass
        return wait is not None

    def stop(self) -> None:
        if self.host:
            self.host.close()
        self.host = self._screen = None

    def _ask(self, listen: Callable[[str], None]) -> None:
        answers = (
            Answer("Open to my network", partial(listen, EVERYWHERE), "primary"),
            Answer("This computer only", partial(listen, LOOPBACK)),
            Answer("Cancel"),
        )
        self._app.ask(Dialog(_QUESTION, _WHAT_IT_MEANS, answers, width=620))

    def _listen(
        self, opening: Callable[[Host], Table], bind: str, port: int | None, public_url: str
    ) -> None:
        """With no `port`, there are no links yet, so any will do."""
        app = self._app
        self._leave_the_last_table()
        try:
            wanted = DEFAULT_PORT if port is None else port
            self.host = Host(
                self._navigator.catalog, bind, wanted, public_url, self._wake, answering=False
            )
            table = opening(self.host)
        except PortInUseError as error:
            elsewhere = partial(self._listen, opening, bind, 0, public_url)
            if port is None:
                elsewhere()
                return
            words = f"This table's {error}. On another port, your friends need their links again."
            answers = Answer("Cancel"), Answer("Use another port", elsewhere)
            app.ask(Dialog(_CANNOT, words, answers))
        except InputError as error:
            self.stop()
            app.ask(Dialog(_CANNOT, str(error)))
        else:
            self.host.server.start()
            self._show(self.host, table)

    def _leave_the_last_table(self) -> None:
        if self._screen in self._app.screens:
            self._app.pop(keep=1)
        self.stop()

    def _show(self, host: Host, table: Table) -> None:
        app = self._app

        def invite() -> None:
            app.push(Lobby(app, host, table))

        app.pop(keep=1)
        exits = replace(self._exits, invite=invite)
        self._screen = TableScreen(app, table, Visit(is_owner=True), exits, keep=True)
        app.push(self._screen)
        self._navigator.keeper.follow(self._screen.session, table.id)
        invite()
