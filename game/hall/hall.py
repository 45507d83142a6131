"""The tables that are open in this process. Any other opens when it is asked for."""

import time
from collections.abc import Callable, Collection
from functools import partial

from msgspec.structs import replace

from ecs import Challenge, InputError, Match
from ecs.basics.errors import PLUGIN_FAILURES
from game.challenges.umpire import Umpire
from game.hall.saving import Autosaves, TableFile, log_error
from game.hall.webhooks import Webhook
from game.launch import open_save
from game.mods.catalog import Catalog
from game.storage.autosaves import autosave_folder, new_match_id
from game.storage.folders import saves_folder
from game.storage.library import SaveEntry, delete_save, open_entry
from game.storage.play_order import note_played
from game.storage.tables import is_stored, read_table, stored_deadlines
from game.table.clock import Clock
from game.table.notes import Invitations, Notes
from game.table.pacing import THINKING_SECONDS_A_FRAME
from game.table.storage import NotStoredError, Storage
from game.table.table import Table

# docs/online.md states both.
MAX_TABLES = 100
IDLE_SECONDS = 60


class Hall:
    """A window's table closes with its screen. While `serving`, people come and go by link: each
    table is in a file of its own from the start, and stays open until it has been idle a while.
    """

    def __init__(self, catalog: Catalog, *, serving: bool = False) -> None:
        self.catalog, self.serving = catalog, serving
        self.tables: dict[str, Table] = {}
        self._bookmark: str | None = None
        self.when_bookmarked: Callable[[str | None], object] = lambda _table_id: None
        self.umpire = Umpire(catalog)
        #: Of each open table.
        self.webhooks: dict[str, Webhook] = {}
        self._idle: dict[str, float] = {}
        #: When time runs out at tables that are closed.
        self._deadlines = stored_deadlines() if serving else {}

    @property
    def bookmark(self) -> str | None:
        """The table that the owner is at, so that a page that reloads comes back to it."""
        return self._bookmark

    @bookmark.setter
    def bookmark(self, table_id: str | None) -> None:
        self._bookmark = table_id
        self.when_bookmarked(table_id)

    def start(
        self,
        match: Match,
        notes: Notes | None = None,
        *,
        table_id: str | None = None,
        here: Collection[int] | None = None,
        keep: bool = True,
    ) -> Table:
        """`here` are the owner's seats, if not all. Without `keep`, nothing of it is stored."""
        table_id, notes = table_id or new_match_id(), notes or Notes()
        here = match.people() if here is None else here
        if here and not len(match) and match.world.each(Challenge):
            notes = replace(notes, owed=("start",))
        invitations = Invitations.to(len(match.setup.seats), here)
        table = Table(match, Storage(), notes, invitations, table_id=table_id)
        self._make_room()
        if keep:
            table.storage = (TableFile if self.serving else Autosaves)(self.catalog, table_id)
        try:
            table.begin()
        except InputError:
            table.storage.close()
            raise
        return self._add(table)

    def restart(
        self, table: Table, match: Match, notes: Notes, invitations: Invitations | None = None
    ) -> Table:
        """Another match under the same id and links. If it cannot be stored, the first goes on."""
        table.flush()
        sent = invitations or table.invitations
        successor = Table(match, table.storage, notes, sent, table_id=table.id)
        successor.begin()
        table.storage, table.closed = Storage(), True
        return self._add(successor)

    def open(self, table_id: str, *, wait: bool = True) -> Table:
        """One that has a file of its own. Without `wait`, another process's is refused at once."""
        if table_id in self.tables:
            return self.tables[table_id]
        if not is_stored(table_id):
            read_table(table_id)  # It says which there are.
        self._make_room()
        file = TableFile(self.catalog, table_id, wait=wait)
        with file.lock as lock:
            save, notes, invitations = read_table(table_id)
            if self.serving:  # Unlike a save, it was made here, by one who let these plugins run.
                self.catalog.trust(save.ruleset, *(mod.id for mod in save.mods))
            match = open_save(self.catalog, save)
            file.lock = lock.pop_all()
        return self._add(Table(match, file, notes, invitations, table_id=table_id))

    def resume(self, entry: SaveEntry) -> tuple[Table, str | None]:
        """Also returns a notice, if a damaged autosave was passed over."""
        if entry.auto and (entry.match_id in self.tables or is_stored(entry.match_id)):
            return self.open(entry.match_id), None
        match, save, notice = open_entry(entry, partial(open_save, self.catalog))
        # Only a table's own file has the chat and the guests that these count.
        notes = replace(Notes.read(save.notes, match.people()), chat_read={}, left_at={}, called=())
        if not entry.auto:  # A slot goes on as a match of its own, or it would overwrite a later.
            return self.start(match, replace(notes, owed=(), match_id="")), notice
        self._make_room()
        storage = Autosaves(self.catalog, entry.match_id)
        table = Table(match, storage, notes, table_id=entry.match_id)
        if self.serving:
            self.give_own_file(table)
        return self._add(table), notice

    def mark(self, table: Table) -> None:
        """As the one that the owner is at, and that Continue is to open."""
        self.bookmark = table.id
        if is_stored(table.id):
            note_played(autosave_folder(saves_folder(), table.id))

    def give_own_file(self, table: Table) -> None:
        """Before anybody is invited, since only that file keeps their links."""
        if not isinstance(table.storage, TableFile):
            file = TableFile(self.catalog, table.id)
            with file.lock as lock:
                file.save(table.match, table.notes, table.invitations)
                file.lock = lock.pop_all()
            table.storage = file
            self.mark(table)  # It may have had no autosave yet, to put it first.

    def update(self, seconds: float) -> float | None:
        """Give each table a slice. Returns in how many seconds another is due, if one is."""
        waits: list[float] = [0] * self.umpire.busy
        self.umpire.work(THINKING_SECONDS_A_FRAME)
        self._open_what_is_due()
        for table in list(self.tables.values()):
            wait = table.update(seconds)
            calling = self.webhooks[table.id].update(table)
            waits += [each for each in (wait, calling) if each is not None]
            idle = wait is None and not table.visitors
            self._idle[table.id] = self._idle[table.id] + seconds if idle else 0
            if self._idle[table.id] >= IDLE_SECONDS:
                self.close(table)
        return min(waits, default=None)

    def close(self, table: Table, *, flush: bool = True) -> None:
        if self.tables.get(table.id) is table:
            del self.tables[table.id], self._idle[table.id], self.webhooks[table.id]
            if flush:
                table.flush()
            if self.serving and table.notes.turn and (due := table.notes.turn.due):
                self._deadlines[table.id] = due
            table.storage.close()
            # Whoever is still at it must not write over its successor.
            table.storage, table.closed = Storage(), True

    def close_all(self) -> None:
        for table in list(self.tables.values()):
            self.close(table)

    def delete(self, entry: SaveEntry) -> None:
        if entry.auto and (table := self.tables.get(entry.match_id)):
            self.close(table)
        delete_save(entry)

    def _open_what_is_due(self) -> None:
        """One at a time. It closes again when it is idle."""
        now = time.time()
        if table_id := next((at for at, due in self._deadlines.items() if due <= now), None):
            del self._deadlines[table_id]
            try:
                if is_stored(table_id):
                    self.open(table_id, wait=False)
            except NotStoredError:  # Another process has it now, but may stop.
                self._deadlines[table_id] = now + IDLE_SECONDS
            except PLUGIN_FAILURES as error:
                log_error(error, f"table {table_id}")

    def _make_room(self) -> None:
        if len(self.tables) >= MAX_TABLES:
            deserted = [table for table in self.tables.values() if not table.visitors]
            if not deserted:
                raise InputError(f"people are at {MAX_TABLES} tables, which is the limit")
            self.close(max(deserted, key=lambda table: self._idle[table.id]))

    def _add(self, table: Table) -> Table:
        self.umpire.par_of(table.match)  # So that it is known by the end screen.
        table.when_deserted = table.flush if self.serving else partial(self.close, table)
        table.timer = Clock(table, time.time)
        self.tables[table.id], self._idle[table.id] = table, 0
        self._deadlines.pop(table.id, None)
        if table.id not in self.webhooks:
            self.webhooks[table.id] = Webhook(table.id, time.time)
        return table
