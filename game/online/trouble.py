"""What goes wrong at a table: the host gets all of it, and guests only what is safe to know."""

import logging
from weakref import WeakKeyDictionary

from ecs import InputError, PluginFault
from ecs.basics.errors import summary_of
from game.online.table import Table
from game.storage.atomic import StorageError
from game.storage.reports import report_crash

_MOST_REPORTS_A_TABLE = 5

log = logging.getLogger("tilewright.online")
_reported: WeakKeyDictionary[Table, set[str]] = WeakKeyDictionary()


def for_guests(error: BaseException, table: Table) -> str:
    """Report an error to the host. Its own words may quote a hand or a path, so return others."""
    report(error, table)
    if isinstance(error, StorageError):
        return "The host cannot save this table."
    if isinstance(error, PluginFault):
        return f"The plugin {error.plugin} failed, and the host has a report."
    return "Something went wrong, and the host has a report."


def report(error: BaseException, table: Table | None) -> None:
    """Once for each kind of error, so that repeating one fills no disk."""
    words = str(error) if isinstance(error, InputError | PluginFault) else summary_of(error)
    told = _reported.setdefault(table, set()) if table else set()
    if words not in told and len(told) < _MOST_REPORTS_A_TABLE:
        told.add(words)
        file = report_crash(error, table.match if table else None)
        where = f"table {table.id}" if table else "the owner's menu"
        log.error("%s: %s%s", where, words, f". A report is in {file}" if file else "")
