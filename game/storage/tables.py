"""A table on disk: an ordinary save, with who may sit where among its notes."""

import contextlib
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

import msgspec

from ecs import InputError, Match
from ecs.formats.saves import NewerFormatError, Save, encode_save, read_save_file
from ecs.matches.seats import HUMAN
from ecs.reading.decoding import convert_exactly
from ecs.reading.files import read_bytes
from game.storage.atomic import attempt, files_in, locked, sweep_drafts
from game.storage.documents import Document
from game.storage.folders import home
from game.storage.summaries import summarised_save
from game.table.notes import TABLE_FORMAT, Invitations, Notes, Turn
from game.table.storage import NotStoredError

_ID = "[a-z0-9-]{1,40}"
# The first format has these notes among the invitations.
_BESIDE_THE_LINKS = "plain", "passed"


class _Links(msgspec.Struct):
    table: Invitations
    turn: Turn | None = None


class _Webhook(msgspec.Struct):
    address: str = ""


class _Cover(msgspec.Struct):
    """A table with its match skipped, since a host reads all of them as it starts."""

    notes: _Links


def table_folder(table_id: str) -> Path:
    if not re.fullmatch(_ID, table_id):
        raise InputError(
            f"a table's id is up to 40 letters, digits and dashes, not {table_id!r:.60}"
        )
    return home() / "tables" / f"table-{table_id}"


def table_file(table_id: str) -> Path:
    return table_folder(table_id) / "table.json"


def is_stored(table_id: str) -> bool:
    return re.fullmatch(_ID, table_id) is not None and table_file(table_id).is_file()


@contextlib.contextmanager
def held(table_id: str, *, wait: bool = True) -> Iterator[None]:
    """Keep other processes from hosting a table, and other users from reading its links."""
    folder = table_folder(table_id)
    with attempt(f"write in {folder.parent}"):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with contextlib.ExitStack() as lock:
        try:
            lock.enter_context(locked(folder, wait=wait))
        except NotStoredError as error:
            raise NotStoredError(f"{error}. Is that table being hosted already?") from error
        sweep_drafts(folder)
        yield


def encode_table(table_id: str, match: Match, notes: Notes, invitations: Invitations) -> bytes:
    written = notes.written()
    links = msgspec.to_builtins(invitations) | {key: written.pop(key) for key in _BESIDE_THE_LINKS}
    links["format"] = TABLE_FORMAT  # An earlier format lacks only keys that have defaults.
    return encode_save(summarised_save(match, table_id, written | {"table": links}))


def read_table(table_id: str) -> tuple[Save, Notes, Invitations]:
    if not table_file(table_id).is_file():
        known = ", ".join(stored_tables()[:10])
        raise InputError(f"there is no table {table_id}" + f"; there is {known}" * bool(known))
    save, where = read_save_file(table_file(table_id)), f"table {table_id}"
    links = save.notes.get("table")
    links = dict(links) if isinstance(links, dict) else {}
    if isinstance(version := links.get("format"), int) and version > TABLE_FORMAT:
        raise NewerFormatError(f"{where} is from a newer Tilewright. Update the game to open it.")
    notes = Notes.read(save.notes | {key: links.pop(key, None) for key in _BESIDE_THE_LINKS}, ())
    try:
        invitations = convert_exactly(links, Invitations)
    except InputError as error:
        raise InputError(f"{where} is damaged: {error}") from None
    if len(invitations.places) != len(save.seats):
        raise InputError(f"{where} is damaged: its links do not match its seats")
    return save, notes, invitations


def friends_invitations(table_id: str) -> Invitations | None:
    """Those of a stored table at which somebody plays from elsewhere."""
    if not is_stored(table_id):
        return None
    save, _, invitations = read_table(table_id)
    people = [number for number, seat in enumerate(save.seats) if seat.player == HUMAN]
    return invitations if invitations.friends(people) else None


def stored_tables() -> list[str]:
    names = (folder.name.removeprefix("table-") for folder in files_in(home() / "tables"))
    return list(filter(is_stored, names))


def stored_links() -> dict[str, str]:
    """The table that each token opens. A damaged table says why when it is asked for by id."""
    return {token: table_id for table_id, notes in _covers() for token in notes.table.tokens()}


def stored_deadlines() -> dict[str, float]:
    """When time runs out at each table whose clock goes by the calendar."""
    return {at: due for at, notes in _covers() if notes.turn and (due := notes.turn.due)}


def _covers() -> Iterator[tuple[str, _Links]]:
    for table_id in stored_tables():
        with contextlib.suppress(InputError, msgspec.DecodeError, RecursionError):
            yield table_id, msgspec.json.decode(read_bytes(table_file(table_id)), type=_Cover).notes


def read_webhook(table_id: str) -> str:
    return _webhook(table_id).load()[0].address if is_stored(table_id) else ""


def write_webhook(table_id: str, address: str) -> None:
    _webhook(table_id).update(lambda _: _Webhook(address))


def _webhook(table_id: str) -> Document[_Webhook]:
    """Apart from the table's file, so that no copy of that has the address."""
    return Document(
        f"tables/{table_folder(table_id).name}/webhook/address.json", _Webhook, private=True
    )


def delete_table(table_id: str) -> None:
    with held(table_id), attempt(f"delete table {table_id}"):
        table_file(table_id).unlink(missing_ok=True)
    shutil.rmtree(table_folder(table_id), ignore_errors=True)
