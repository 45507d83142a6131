"""A host: its open tables, and everybody who has come by a link. All of it runs on one thread."""

import threading
from collections.abc import Callable, Collection
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

from websockets.frames import CloseCode

from ecs import InputError, Match
from ecs.basics.errors import PLUGIN_FAILURES
from game.launch import open_save
from game.mods.catalog import Catalog
from game.online import limits
from game.online.addresses import Address, addresses_of, public_address
from game.online.browsers import Browser, Opening, animate_one
from game.online.programs import Program
from game.online.room import Room
from game.online.server import ENDED, FAILED, Connection, Server
from game.online.table import Table
from game.online.table_screen import show_to_guest
from game.online.trouble import report
from game.online.visit import Visit
from game.shell.app import App
from game.storage.library import new_match_id
from game.storage.tables import Place, Record, held, read_table

# Windows lets Ctrl+C through only between waits.
_LONGEST_WAIT = 0.5


class Owner(NamedTuple):
    token: str
    opening: Callable[[Visit, App], object]


class Host:
    """Call `run`, or else call `tick` whenever `wake` is called or the last one asked for it."""

    def __init__(
        self,
        catalog: Catalog,
        bind: str,
        port: int,
        public_url: str = "",
        wake: Callable[[], None] | None = None,
        *,
        answering: bool = True,
    ) -> None:
        """Without `answering`, callers wait for `server.start`, so none finds its link unknown."""
        self.catalog = catalog
        self.public = public_address(public_url) if public_url else None
        #: Without one, nobody reaches a menu from a browser.
        self.owner: Owner | None = None
        self._rooms: dict[str, Room] = {}
        self._guests: dict[Connection, Browser | Program] = {}
        #: The network's thread reads it, so it is replaced and never changed.
        self._seats: dict[str, tuple[Table, int | None]] = {}
        self._woken = threading.Event()
        self.server = Server(bind, port, self._admits, wake or self._woken.set)
        #: Each way to this machine. Links use the first.
        self.addresses = addresses_of(self.server.bind, self.server.port)
        if answering:
            self.server.start()

    @property
    def address(self) -> Address:
        return self.public or self.addresses[0]

    @property
    def tables(self) -> dict[str, Table]:
        return {table_id: room.table for table_id, room in self._rooms.items()}

    # Tables

    def start(
        self,
        match: Match,
        table_id: str | None = None,
        *,
        here: Collection[int] = (),
        plain: bool = False,
    ) -> Table:
        """`here` are the seats that the host plays."""
        seats = range(len(match.setup.seats))
        places = [Place(here=seat in here, on_screen=seat in here) for seat in seats]
        record = Record(places=places, plain=plain)
        return self._open(table_id or new_match_id(), lambda: (match, record))

    def resume(self, table_id: str) -> Table:
        def read() -> tuple[Match, Record]:
            save, record = read_table(table_id)
            return open_save(self.catalog, save), record

        return self.tables.get(table_id) or self._open(table_id, read)

    def check_room(self) -> None:
        if len(self._rooms) >= limits.MAX_TABLES:
            raise InputError(f"{limits.MAX_TABLES} tables are open, which is the limit; close one")

    def close_table(self, table: Table) -> None:
        """It stays on disk, and its links work again when it is resumed."""
        table.finish_line()
        for connection, guest in list(self._guests.items()):
            at = guest.table if isinstance(guest, Program) else guest.visit.table
            if at is table:
                self._send_away(connection, CloseCode.GOING_AWAY, "the host closed this table")
        self._rooms.pop(table.id).lock.close()
        self._list_seats()

    def close(self) -> None:
        self.server.stop()
        for room in self._rooms.values():
            room.lock.close()

    def _open(self, table_id: str, read: Callable[[], tuple[Match, Record]]) -> Table:
        self.check_room()
        with ExitStack() as lock:
            lock.enter_context(held(table_id))
            match, record = read()
            record.bind, record.port = self.server.bind, self.server.port
            record.public_url = self.public.url if self.public else ""
            table = Table(table_id, match, record)
            self._rooms[table_id] = Room(table, lock.pop_all())
        table.listeners.append(self._list_seats)
        self._list_seats()
        return table

    def _list_seats(self) -> None:
        self._seats = {
            token: (table, seat)
            for table in self.tables.values()
            for token, seat in table.tokens().items()
        }

    # Time

    def run(self, until: Callable[[], bool] = lambda: False) -> None:
        while not until():
            self._woken.clear()
            wait = self.tick()
            self._woken.wait(_LONGEST_WAIT if wait is None else wait)

    def tick(self) -> float | None:
        """Give everybody a turn. Returns in how many seconds another is due, if one is."""
        while self.server.arrivals:
            self._let_in(self.server.arrivals.popleft())
        for connection in list(self._guests):
            if connection.closed or not self._admits(connection.kind, connection.token):
                self._send_away(connection, ENDED, "the host has ended this link")
        versions = self._versions()
        # Whoever has just tapped is waiting for the picture, so they come first.
        browsers = sorted(self._browsers(), key=lambda browser: not browser.connection.inbox)
        responded = sum(each.respond() for each in browsers if not each.connection.closed)
        waits = [self._tick_room(room) for room in list(self._rooms.values())]
        idle = not responded and self._versions() == versions
        waits += [animate_one(self._browsers(), idle=idle), None if idle else 0]
        return min((wait for wait in waits if wait is not None), default=None)

    def _browsers(self) -> list[Browser]:
        guests = self._guests.values()
        return [each for each in guests if isinstance(each, Browser) and not each.connection.closed]

    def _versions(self) -> list[int]:
        return [room.table.version for room in self._rooms.values()]

    def _tick_room(self, room: Room) -> float | None:
        try:
            return room.tick()
        except PLUGIN_FAILURES as error:  # It could not even be put back. The file still holds.
            report(error, room.table)
            room.table.line_under_way = None
            self.close_table(room.table)
            return None

    # Coming and going

    def _admits(self, kind: str, token: str) -> bool:
        return token in self._seats or (kind == "screen" and self._is_owners(token))

    def _is_owners(self, token: str) -> bool:
        return self.owner is not None and token in {self.owner.token}

    def _let_in(self, connection: Connection) -> None:
        table, seat = self._seats.get(connection.token, (None, None))
        others = [other for other in self._guests if other.token == connection.token]
        if table and seat is None:
            if len(others) >= limits.MAX_WATCHERS:
                connection.close(
                    CloseCode.TRY_AGAIN_LATER, "this table has all the watchers it takes"
                )
                return
        elif len(others) >= limits.MAX_CONNECTIONS_A_SEAT:
            self._send_away(others[0], ENDED, "this link is open in too many places")
        try:
            if table and connection.kind == "socket":
                program = self._guests[connection] = Program(connection, table, seat)
                self._rooms[table.id].programs.append(program)
            elif table:
                visit = Visit(seat)
                visit.go_to(table)
                opening: Opening = partial(show_to_guest, table, visit)
                self._guests[connection] = Browser(connection, visit, opening)
            elif self.owner and self._is_owners(connection.token):
                visit = Visit(is_owner=True)
                opening = partial(self.owner.opening, visit)
                self._guests[connection] = Browser(connection, visit, opening)
            else:
                connection.close(ENDED, "this link is not open")
        except PLUGIN_FAILURES as error:
            report(error, table)
            connection.close(FAILED, "something went wrong, and the host has a report")

    def _send_away(self, connection: Connection, code: int, reason: str) -> None:
        connection.close(code, reason)
        if guest := self._guests.pop(connection, None):
            if isinstance(guest, Program):
                self._rooms[guest.table.id].programs.remove(guest)
            guest.leave()
