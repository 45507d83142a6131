"""The player's saved games: named slots, and the autosaves of each match."""

import contextlib
import hashlib
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from ecs import InputError, Match, Result
from ecs.formats.saves import NewerFormatError, Save, encode_save, read_save_file
from ecs.formats.snapshot import check_that_it_loads
from game.storage.atomic import attempt, files_in, sweep_drafts, write_atomically
from game.storage.autosaves import (
    Autosaver,
    autosaves_in,
    finish_writing,
    match_id_of,
    new_match_id,
)
from game.storage.folders import saves_folder
from game.storage.summaries import Summary, modified, read_summary, summarised_save

__all__ = [
    "Autosaver", "SaveEntry", "delete_save", "list_saves", "new_match_id", "open_entry",
    "read_save", "save_slot", "slot_exists",
]  # fmt: skip

T = TypeVar("T")


@dataclass(frozen=True)
class SaveEntry:
    #: The slot's file, or the newest of the match's autosaves.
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
    #: Why it cannot be opened, where that shows without opening it.
    problem: str | None = None


def save_slot(
    name: str, match: Match, match_id: str, notes: Mapping[str, Any] | None = None
) -> Path:
    """Save under a name, in place of any slot that has it already."""
    check_that_it_loads(match.world)
    path = _slot_path(name)
    write_atomically(path, encode_save(summarised_save(match, match_id, notes, _tidied(name))))
    sweep_drafts(path.parent)
    return path


def slot_exists(name: str) -> bool:
    """Letter case and spacing do not tell two names apart."""
    return _slot_path(name) in files_in(saves_folder())


def list_saves() -> list[SaveEntry]:
    """One entry for each slot and one for each match's autosaves, newest first."""
    finish_writing()
    entries = []
    for path in files_in(saves_folder()):
        if path.suffix.lower() == ".json":
            entries.append(_entry([path], auto=False))
        elif autosaves := autosaves_in(path):
            entries.append(_entry(autosaves, auto=True))
    return sorted(entries, key=lambda entry: entry.saved_at, reverse=True)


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
    with attempt(f"delete {entry.path}"):
        for file in reversed(_files_of(entry)):
            file.unlink(missing_ok=True)
    if entry.auto:
        with contextlib.suppress(OSError):
            entry.path.parent.rmdir()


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


def _entry(files: list[Path], *, auto: bool) -> SaveEntry:
    path, problem = files[0], None
    try:
        summary = _first_whole(files, read_summary)[0]
    except InputError as error:
        summary, problem = Summary("", "Unknown game", 0, None, False, modified(path)), str(error)
    facts = msgspec.structs.asdict(summary)
    if auto:
        facts |= {"name": "Autosave", "match_id": match_id_of(path.parent)}
    else:
        facts |= {
            "name": summary.name or path.stem,
            "match_id": summary.match_id or _tag(path.name),
        }
    return SaveEntry(path=path, auto=auto, problem=problem, **facts)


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
