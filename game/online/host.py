"""A host: it lets people and programs reach a hall's tables by link. It runs on one thread."""

import gc
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from websockets.frames import CloseCode

from ecs import Match
from ecs.basics.errors import PLUGIN_FAILURES
from game.hall.hall import Hall
from game.hall.saving import log_error
from game.online import limits
from game.online.addresses import Address, addresses_of, public_address
from game.online.browsers import Browser, Opening, animate_some, show_to_guest
from game.online.programs import Program, serve_programs
from game.online.server import ENDED, FAILED, Connection, Server
from game.online.stand_ins import StandIns
from game.online.watchdog import Watchdog
from game.storage.tables import is_stored, stored_links
from game.table.notes import Invitations, Notes
from game.table.storage import NotStoredError
from game.table.table import Table

# Windows lets Ctrl+C through only between waits.
_LONGEST_WAIT = 0.5


class Owner(NamedTuple):
    token: str
    opening: Opening


class Host:
    """Call `run`, or else call `tick` whenever `wake` is called or the last one asked for it."""

    def __init__(
        self,
        hall: Hall,
        bind: str,
        port: int,
        public_url: str = "",
        wake: Callable[[], None] | None = None,
    ) -> None:
        """Callers wait for `server.start`, so that none finds its link unknown."""
        self.hall = hall
        self.public = public_address(public_url) if public_url else None
        #: Without one, nobody reaches a menu from a browser.
        self.owner: Owner | None = None
        #: The table that each token opens. The network's thread reads it, so it is never changed
        #: in place.
        self.links: dict[str, str] = {}
        #: Those that other processes have made since. Only the network's thread replaces it.
        self._found: dict[str, str] = {}
        self._listed: dict[Table, Invitations] = {}
        self._relisted = False
        self._guests: dict[Connection, Browser | Program] = {}
        self._woken, self._ticked = threading.Event(), time.monotonic()
        self.server = Server(bind, port, self._may_enter, self._find_links, wake or self._woken.set)
        self._watchdog = Watchdog()
        #: Each way to this machine. Links use the first.
        self.addresses = addresses_of(self.server.bind, self.server.port)

    def address_of(self, table: Table | None) -> Address:
        own = table and table.invitations.public_url
        return self.public or (Address(own) if own else self.addresses[0])

    def start(self, match: Match, table_id: str | None = None, *, plain: bool = False) -> Table:
        """A table at which every person is a guest."""
        return self.invite(self.hall.start(match, Notes(plain=plain), table_id=table_id, here=()))

    def invite(self, table: Table) -> Table:
        """Open its links, and note where they lead."""
        self.hall.give_own_file(table)
        url = self.public.url if self.public else table.invitations.public_url
        table.change_invitations(bind=self.server.bind, port=self.server.port, public_url=url)
        self._list_links()
        return table

    def close(self) -> None:
        for connection in list(self._guests):
            self._send_away(connection, CloseCode.GOING_AWAY, "the host has stopped")
        self.server.stop()
        self._watchdog.close()

    # Time

    def run(self, until: Callable[[], bool] = lambda: False) -> None:
        # Every table waits for a collection, so small ones come often and a whole one seldom.
        gc.set_threshold(2_000, 2, 10_000)
        while not until():
            self._woken.clear()
            wait = self.tick()
            self._woken.wait(_LONGEST_WAIT if wait is None else wait)

    def tick(self, seconds: float | None = None) -> float | None:
        """Give everybody a turn. Returns in how many seconds another is due, if one is."""
        before, self._ticked = self._ticked, time.monotonic()
        self._watchdog.all_have_returned()
        self._list_links()
        while self.server.arrivals:
            self._let_in(self.server.arrivals.popleft())
        self._see_off()
        versions, guests = self._versions(), self._guests.values()
        browsers = [each for each in guests if isinstance(each, Browser)]
        # Whoever has just tapped is waiting for the picture, so they come first.
        tapping = [each for each in browsers if each.connection.inbox]
        responded = sum(each.respond() for each in tapping if not each.connection.closed)
        waits = [self.hall.update(self._ticked - before if seconds is None else seconds)]
        behind = [each for each in browsers if each.is_behind or each.unsent]
        responded += sum(each.respond() for each in behind if not each.connection.closed)
        due = [each.table for each in guests if isinstance(each, Program) and each.is_due]
        responded += sum(map(serve_programs, dict.fromkeys(due)))
        idle = not responded and self._versions() == versions
        waits += [animate_some(browsers, idle=idle), None if idle else 0]
        return min((wait for wait in waits if wait is not None), default=None)

    def _versions(self) -> list[int]:
        return [table.version for table in self.hall.tables.values()]

    # Coming and going

    def _list_links(self) -> None:
        """Those of a table that has closed stay, unless it was deleted."""
        now = {table: table.invitations for table in self.hall.tables.values()}
        if now == self._listed:
            return
        gone = {one.id for one in self._listed.keys() - now.keys() if not is_stored(one.id)}
        changed = {one.id: sent for one, sent in now.items() if self._listed.get(one) is not sent}
        if stale := gone | changed.keys():
            kept = {token: at for token, at in self.links.items() if at not in stale}
            fresh = {token: at for at, sent in changed.items() for token in sent.tokens()}
            self.links = kept | fresh
        for table in now.keys() - self._listed.keys():
            table.stand_in = StandIns(table)
        self._listed, self._relisted = now, True

    def _see_off(self) -> None:
        """Those who have gone, and those whose link or table has."""
        relisted, self._relisted = self._relisted, False
        for connection in [each for each in self._guests if relisted or each.closed]:
            table = self._guests[connection].table
            if connection.closed or not self._admits(connection.kind, connection.token):
                self._send_away(connection, ENDED, "the host has ended this link")
            elif table and table.id and table not in self._listed:
                self._send_away(connection, CloseCode.GOING_AWAY, "this table has closed")

    def _admits(self, kind: str, token: str) -> bool:
        return token in self.links or (kind == "screen" and self._is_owners(token))

    def _may_enter(self, kind: str, token: str) -> bool:
        return self._admits(kind, token) or token in self._found

    def _find_links(self) -> None:
        """So that a table can move here from another process. A window hosts only its own."""
        if self.hall.serving:
            self._found = {t: at for t, at in stored_links().items() if t not in self.links}

    def _is_owners(self, token: str) -> bool:
        # A set compares hashes first, so the time taken tells nothing of the token.
        return self.owner is not None and token in {self.owner.token}

    def _let_in(self, connection: Connection) -> None:
        table_id = self.links.get(connection.token) or self._found.get(connection.token)
        try:
            if self.owner and self._is_owners(connection.token):
                connection.most_bytes = limits.MAX_OWNERS_MESSAGE_BYTES
                self._make_room(connection)
                self._guests[connection] = Browser(connection, self.owner.opening)
            elif table_id and is_stored(table_id):
                self._seat(connection, self.hall.open(table_id, wait=False))
            else:
                connection.close(ENDED, "this link is not open")
        except PLUGIN_FAILURES as error:
            log_error(error, f"table {table_id}")
            # A full disk, or another process's lock, may yet give way.
            code = CloseCode.TRY_AGAIN_LATER if isinstance(error, NotStoredError) else FAILED
            connection.close(code, "this table cannot be opened, and the host has been told why")

    def _seat(self, connection: Connection, table: Table) -> None:
        self._list_links()
        seats = table.invitations.tokens()
        if connection.token not in seats:  # Another process has given the seat a new link.
            connection.close(ENDED, "this link is not open")
            return
        seat = seats[connection.token]
        if seat is not None:
            self._make_room(connection)
        elif len(self._others(connection)) >= limits.MAX_WATCHERS:
            connection.close(CloseCode.TRY_AGAIN_LATER, "this table has all the watchers it takes")
            return
        if connection.kind == "socket":
            self._guests[connection] = Program(connection, table, seat)
        else:
            opening = partial(show_to_guest, table, seat, hall=self.hall, token=connection.token)
            self._guests[connection] = Browser(connection, opening)

    def _others(self, connection: Connection) -> list[Connection]:
        return [other for other in self._guests if other.token == connection.token]

    def _make_room(self, connection: Connection) -> None:
        if len(others := self._others(connection)) >= limits.MAX_CONNECTIONS_A_SEAT:
            self._send_away(others[0], ENDED, "this link is open in too many places")

    def _send_away(self, connection: Connection, code: int, reason: str) -> None:
        connection.close(code, reason)
        if guest := self._guests.pop(connection, None):
            guest.leave()
