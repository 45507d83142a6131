"""The player's saved games: named slots, and each match's autosaves or table file."""

import contextlib
import hashlib
import heapq
import re
import unicodedata
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from ecs import InputError, Match, Result
from ecs.core.snapshot import check_that_it_loads
from ecs.formats.saves import NewerFormatError, Save, encode_save, read_save_file
from game.storage.atomic import attempt, files_in, sweep_drafts, write_atomically
from game.storage.autosaves import (
    autosave_folder,
    autosaves_in,
    finish_writing,
    match_id_of,
)
from game.storage.folders import saves_folder
from game.storage.play_order import note_played, play_order
from game.storage.summaries import Summary, modified, read_summary, summarised_save
from game.storage.tables import delete_table, is_stored, stored_tables, table_file

T = TypeVar("T")

# Windows cannot show a date before 1970 in local time.
_EARLIEST = datetime(1971, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class SaveEntry:
    #: The slot's file, or the match's own file or the newest of its autosaves.
    path: Path
    name: str
    auto: bool
    ruleset: str
    title: str
    round: int
    round_name: str
    result: Result | None
    over: bool
    saved_at: datetime
    match_id: str
    mode: str = ""
    players: tuple[str, ...] = ()
    #: Why it cannot be opened, where that shows without opening it.
    problem: str | None = None
    #: False if the save's own date cannot be right, so that `saved_at` is that of its file.
    dated: bool = True

    @property
    def game(self) -> str:
        return f"{self.title}: {self.mode}" if self.mode else self.title


def save_slot(
    name: str, match: Match, match_id: str, notes: Mapping[str, Any] | None = None
) -> Path:
    """Save under a name, in place of any slot that has it already."""
    check_that_it_loads(match.world)
    path = _slot_path(name)
    write_atomically(path, encode_save(summarised_save(match, match_id, notes, _tidied(name))))
    sweep_drafts(path.parent)
    note_played(path)
    return path


def slot_exists(name: str) -> bool:
    """Letter case and spacing do not tell two names apart."""
    return _slot_path(name) in files_in(saves_folder())


def list_saves() -> list[SaveEntry]:
    """One entry for each slot and one for each match's autosaves, last played first."""
    return list(heapq.merge(*_played_and_others(), key=_date_of, reverse=True))


def save_to_continue(games: Container[str]) -> SaveEntry | None:
    """The unfinished match of these games that was played last.

    One that has since been damaged is offered too, so that the player hears why it is gone.
    A slot gives way to the match that it was copied from, which has the later moves and the links.
    """
    played, others = _played_and_others()
    real = [*played, *(entry for entry in others if not entry.problem)]
    unfinished = [e for e in real if not e.over and (e.ruleset in games or e.problem)]
    if not unfinished:
        return None
    last = unfinished[0]
    originals = (e for e in unfinished if e.auto and e.match_id == last.match_id and not e.problem)
    return next(originals, last)


def _played_and_others() -> tuple[list[SaveEntry], list[SaveEntry]]:
    """Those in the order of play, and then by date those that were copied in or predate it."""
    finish_writing()
    entries = {}
    for path in files_in(saves_folder()):
        if path.suffix.lower() == ".json":
            entries[path.name] = _entry([path])
        elif autosaves := autosaves_in(path):
            entries[path.name] = _entry(autosaves, match_id_of(path))
    for table_id in stored_tables():  # Any autosaves of it are from before it had that file.
        name = autosave_folder(saves_folder(), table_id).name
        entries[name] = _entry([table_file(table_id)], table_id)
    played = [entries.pop(name) for name in play_order(saves_folder()) if name in entries]
    return played, sorted(entries.values(), key=_date_of, reverse=True)


def _date_of(entry: SaveEntry) -> tuple[bool, datetime]:
    return entry.dated, entry.saved_at


def read_save(entry: SaveEntry) -> tuple[Save, str | None]:
    """The entry's newest whole save, with a notice if that meant passing a damaged one."""
    return _first_whole(_files_of(entry), read_save_file)


def open_entry(entry: SaveEntry, opener: Callable[[Save], Match]) -> tuple[Match, Save, str | None]:
    """Like `read_save`, and a save that `opener` refuses is passed as well."""

    def open_file(path: Path) -> tuple[Match, Save]:
        save = read_save_file(path)
        return opener(save), save

    (match, save), notice = _first_whole(_files_of(entry), open_file)
    return match, save, notice


def delete_save(entry: SaveEntry) -> None:
    finish_writing()
    folder = autosave_folder(saves_folder(), entry.match_id)
    if entry.auto and is_stored(entry.match_id):
        delete_table(entry.match_id)
    with attempt(f"delete {entry.path}"):
        for file in reversed([*_files_of(entry), *autosaves_in(folder) * entry.auto]):
            file.unlink(missing_ok=True)
    with contextlib.suppress(OSError):
        folder.rmdir()


def _files_of(entry: SaveEntry) -> list[Path]:
    finish_writing()
    return (autosaves_in(entry.path.parent) if entry.auto else []) or [entry.path]


def _first_whole(files: list[Path], read: Callable[[Path], T]) -> tuple[T, str | None]:
    refusals: list[InputError] = []
    for file in files:
        try:
            found = read(file)
        except NewerFormatError:
            # Going on from an older autosave would soon push this good one out.
            raise
        except InputError as error:
            refusals.append(error)
            continue
        if not refusals:
            return found, None
        return found, f"The latest autosave is damaged, so an earlier one is open. ({refusals[0]})"
    raise refusals[0]


def _entry(files: list[Path], match_id: str | None = None) -> SaveEntry:
    """A slot is given no `match_id`."""
    path, problem, auto = files[0], None, match_id is not None
    try:
        summary = _first_whole(files, read_summary)[0]
    except InputError as error:
        summary, problem = Summary("", "Unknown game", 0, None, False, modified(path)), str(error)
    facts = msgspec.structs.asdict(summary)
    if auto:
        facts |= {"name": "Autosave", "match_id": match_id}
    else:
        facts |= {
            "name": summary.name or path.stem,
            "match_id": summary.match_id or _tag(path.name),
        }
    if not _could_be_past(summary.saved_at):
        written = modified(path)
        facts |= {"dated": False, "saved_at": written if _could_be_past(written) else _EARLIEST}
    return SaveEntry(path=path, auto=auto, problem=problem, **facts)


def _could_be_past(moment: datetime) -> bool:
    return _EARLIEST <= moment <= datetime.now(UTC) + timedelta(days=1)


def _tidied(name: str) -> str:
    visible = (" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in name)
    return " ".join("".join(visible).split()) or "Untitled"


def _slot_path(name: str) -> Path:
    """The tag keeps unlike names apart, and keeps clear of those that Windows reserves."""
    key = unicodedata.normalize("NFKC", _tidied(name)).casefold()
    letters = unicodedata.normalize("NFKD", key).encode("ascii", errors="ignore").decode().lower()
    words = "-".join(re.findall("[a-z0-9]+", letters))[:40] or "slot"
    return saves_folder() / f"{words}-{_tag(key)}.json"


def _tag(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]
