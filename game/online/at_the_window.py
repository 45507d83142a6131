"""Hosting from the window: one table, open for as long as it is on screen."""

import time
from collections.abc import Callable
from functools import partial

from ecs import InputError, PluginFault
from game.hall.hall import Hall
from game.online.addresses import DEFAULT_PORT, EVERYWHERE, LOOPBACK
from game.online.host import Host
from game.online.listener import PortInUseError
from game.online.lobby import Lobby
from game.shell.app import App
from game.table.notes import Invitations
from game.table.table import Table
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
    """`wake` comes from another thread, and is to have the app updated."""

    def __init__(self, app: App, hall: Hall, wake: Callable[[], None]) -> None:
        self._app, self._hall, self._wake = app, hall, wake
        self._without_guests = app.meanwhile
        self.host: Host | None = None
        self._table: Table | None = None

    def __call__(self, sent: Invitations | None, show: Callable[[], Table]) -> None:
        if self.host and self._table and sent and sent.watch == self._table.invitations.watch:
            self._app.push(Lobby(self._app, self.host, show()))
            return
        port, url = (sent.port or None, sent.public_url) if sent else (None, "")
        listen = partial(self._listen, show, port=port, public_url=url)
        answers = (
            Answer("Open to my network", partial(listen, EVERYWHERE), "primary"),
            Answer("This computer only", partial(listen, LOOPBACK)),
            Answer("Cancel"),
        )
        self._app.ask(Dialog(_QUESTION, _WHAT_IT_MEANS, answers, width=620))

    def stop(self) -> None:
        if self.host:
            self.host.close()
        self.host, self._table, self._app.meanwhile = None, None, self._without_guests

    def _tick(self, seconds: float) -> bool:
        self._table = self._table and self._hall.tables.get(self._table.id)  # Or its next game.
        if not (self.host and self._table and any(one.is_owner for one in self._table.visitors)):
            self.stop()
            return True
        deadline = time.monotonic() + _SECONDS_A_FRAME_FOR_GUESTS
        while (wait := self.host.tick(seconds)) == 0 and time.monotonic() < deadline:
            seconds = 0
        return wait is not None

    def _listen(
        self, show: Callable[[], Table], bind: str, port: int | None, public_url: str
    ) -> None:
        """With no `port`, there are no links yet, so any will do."""
        app = self._app
        self.stop()
        try:
            wanted = DEFAULT_PORT if port is None else port
            self.host = Host(self._hall, bind, wanted, public_url, self._wake)
            self._table = self.host.invite(show())
        except PortInUseError as error:
            elsewhere = partial(self._listen, show, bind, 0, public_url)
            if port is None:
                elsewhere()
                return
            words = f"This table's {error}. On another port, your friends need their links again."
            answers = Answer("Cancel"), Answer("Use another port", elsewhere)
            app.ask(Dialog(_CANNOT, words, answers))
        except (InputError, PluginFault) as error:
            self.stop()
            app.ask(Dialog(_CANNOT, str(error)))
        else:
            self.host.server.start()
            app.meanwhile = self._tick
            app.push(Lobby(app, self.host, self._table))
