"""A table on disk: an ordinary save, with who may sit where among its notes."""

import contextlib
import re
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import msgspec

from ecs import InputError, Match
from ecs.formats.saves import NewerFormatError, Save, encode_save, read_save_file
from ecs.reading.decoding import convert_exactly
from game.storage.atomic import (
    StorageError,
    attempt,
    files_in,
    locked,
    sweep_drafts,
    write_atomically,
)
from game.storage.folders import home
from game.storage.summaries import Summary, read_summary, summarised_save

TABLE_FORMAT = 1
_ID = "[a-z0-9-]{1,40}"

Token = Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{32}$")]


def new_token() -> str:
    return secrets.token_hex(16)


class Place(msgspec.Struct):
    """How one seat is reached."""

    token: Token = msgspec.field(default_factory=new_token)
    #: Whether the host plays it, on the host's own screen.
    here: bool = False
    #: Whether a person last took it, and not a program, so that it goes on unasked as screens do.
    on_screen: bool = False
    #: Whether its guest has chosen its name.
    named: bool = False


class Said(msgspec.Struct, frozen=True):
    number: int
    seat: int | None
    name: str
    text: str


class Record(msgspec.Struct, kw_only=True):
    """All that a table keeps besides its match."""

    format: int = TABLE_FORMAT
    places: list[Place]
    watch: Token = msgspec.field(default_factory=new_token)
    passed: list[int] = []
    chat: list[Said] = []
    #: Whether it began as an ordinary new game, and so counts for the host's records.
    plain: bool = False
    #: Where it was last hosted, since its links hold that too.
    bind: str = ""
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 0
    public_url: str = ""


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
def held(table_id: str) -> Iterator[None]:
    """Keep other processes from hosting a table, and other users from reading its links."""
    folder = table_folder(table_id)
    with attempt(f"write in {folder.parent}"):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with contextlib.ExitStack() as lock:
        try:
            lock.enter_context(locked(folder))
        except StorageError as error:
            raise InputError(f"{error}. Is that table being hosted already?") from error
        sweep_drafts(folder)
        yield


def encode_table(table_id: str, match: Match, record: Record) -> bytes:
    return encode_save(summarised_save(match, table_id, {"table": record}))


def write_table(table_id: str, content: bytes) -> None:
    write_atomically(table_file(table_id), content)


def read_table(table_id: str) -> tuple[Save, Record]:
    if not table_file(table_id).is_file():
        known = ", ".join(list(stored_tables())[:10])
        raise InputError(f"there is no table {table_id}" + f"; there is {known}" * bool(known))
    save = read_save_file(table_file(table_id))
    return save, record_in(save, f"table {table_id}")


def record_in(save: Save, where: str) -> Record:
    notes = save.notes.get("table")
    version = notes.get("format") if isinstance(notes, dict) else None
    if isinstance(version, int) and version > TABLE_FORMAT:
        raise NewerFormatError(f"{where} is from a newer Tilewright. Update the game to open it.")
    try:
        record = convert_exactly(notes, Record)
    except InputError as error:
        raise InputError(f"{where} is damaged: {error}") from None
    if len(record.places) != len(save.seats):
        raise InputError(f"{where} is damaged: its links do not match its seats")
    return record


def stored_tables() -> dict[str, Summary]:
    """By id, last played first. One that cannot be read says why when it is asked for by id."""
    found = {}
    for folder in files_in(home() / "tables"):
        table_id = folder.name.removeprefix("table-")
        try:
            found[table_id] = read_summary(table_file(table_id))
        except InputError:
            continue
    return dict(sorted(found.items(), key=lambda each: each[1].saved_at, reverse=True))


def delete_table(table_id: str) -> None:
    with held(table_id), attempt(f"delete table {table_id}"):
        table_file(table_id).unlink(missing_ok=True)
    shutil.rmtree(table_folder(table_id), ignore_errors=True)
