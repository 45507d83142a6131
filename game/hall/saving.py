"""The two ways that a table is saved: soon after each change, or before anybody hears of it."""

import contextlib
import logging
from pathlib import Path

from ecs import InputError, Match, PluginFault
from ecs.basics.errors import summary_of
from ecs.core.snapshot import check_that_it_loads
from game.hall.results import Results
from game.mods.catalog import Catalog
from game.storage.atomic import write_atomically
from game.storage.autosaves import Autosaver
from game.storage.reports import report_crash
from game.storage.tables import encode_table, held, table_file
from game.table.notes import Invitations, Notes
from game.table.storage import NotStoredError

# Long enough to gather a run of bots' commands, and to be on disk within a second all the same.
_SECONDS_BEFORE_SAVING = 0.5


class Autosaves(Results):
    """For people at one screen, who can be told of a full disk and play on."""

    def __init__(self, catalog: Catalog, table_id: str) -> None:
        super().__init__(catalog, table_id)
        self._autosaver = Autosaver(table_id)
        self._latest: tuple[Match, Notes] | None = None
        #: For how long something has been waiting to be saved.
        self._waited: float | None = None
        self._told: str | None = None

    @property
    def match_id(self) -> str:
        """The table's id, until another copy of the game plays on in the same match."""
        return self._autosaver.match_id

    def save(self, match: Match, notes: Notes, invitations: Invitations) -> None:
        self._latest, self._waited = (match, notes), self._waited or 0

    def update(self, seconds: float) -> bool:
        if self._waited is not None:
            self._waited += seconds
            if self._waited >= _SECONDS_BEFORE_SAVING:
                self._write()
        told, self._told = self._told, self._problem()
        if self._told and not told:
            raise NotStoredError(self._told)
        return self._waited is not None

    def flush(self) -> str | None:
        self._autosaver.flush()
        if self._waited is not None or self._autosaver.problem:
            self._write()
            self._autosaver.flush()
        return self._problem()

    def report(self, error: BaseException, match: Match, notes: Notes) -> Path | None:
        """It saves the match too, as it was after its last whole command."""
        self._waited = None
        return report_crash(error, match, self._autosaver.match_id, notes.written())

    def _problem(self) -> str | None:
        return self._autosaver.problem and f"Autosave failed: {self._autosaver.problem}"

    def _write(self) -> None:
        self._waited = None
        if self._latest:
            self._autosaver.save(self._latest[0], self._latest[1].written())


class TableFile(Results):
    """For people elsewhere, who must never be shown a move that a restart would forget."""

    def __init__(self, catalog: Catalog, table_id: str, *, wait: bool = True) -> None:
        """It keeps other processes from the file until it is closed."""
        super().__init__(catalog, table_id)
        self.lock = contextlib.ExitStack()
        self.lock.enter_context(held(table_id, wait=wait))

    def close(self) -> None:
        self.lock.close()

    def save(self, match: Match, notes: Notes, invitations: Invitations) -> None:
        check_that_it_loads(match.world)
        write_atomically(table_file(self._id), encode_table(self._id, match, notes, invitations))

    def report(self, error: BaseException, match: Match, notes: Notes) -> Path | None:
        return log_error(error, f"table {self._id}", match)


def log_error(error: BaseException, where: str, match: Match | None = None) -> Path | None:
    """Tell whoever runs a host, and write a report unless the words say all."""
    words = str(error) if isinstance(error, InputError | PluginFault) else summary_of(error)
    file = None if isinstance(error, InputError) else report_crash(error, match)
    reported = f". A report is in {file}" if file else ""
    logging.getLogger("tilewright.online").error("%s: %s%s", where, words, reported)
    return file
