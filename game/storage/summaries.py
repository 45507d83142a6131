"""The few facts about a save that a list of saves shows, kept in its notes."""

import functools
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

import msgspec

from ecs import InputError, Match, Progress, Result
from ecs.formats.saves import SAVE_FORMAT, Save, read_save_file, save_to_write
from ecs.reading.decoding import convert_exactly
from ecs.reading.files import read_bytes

Moment = Annotated[datetime, msgspec.Meta(tz=True)]


class Summary(msgspec.Struct, frozen=True):
    ruleset: str
    title: str
    round: int
    result: Result | None
    over: bool
    saved_at: Moment
    match_id: str = ""
    #: What the player called the slot.
    name: str = ""
    round_name: str = "round"


class _Notes(msgspec.Struct):
    summary: Summary


class _Cover(msgspec.Struct):
    """A save with its snapshots and log skipped."""

    format: int
    notes: _Notes


def summarised_save(
    match: Match, match_id: str, notes: Mapping[str, Any] | None = None, name: str = ""
) -> Save:
    """`save_to_write`, with a summary among its notes."""
    ruleset, progress = match.ruleset, match.world.progress
    summary = _summary(ruleset.id, ruleset.title, progress, datetime.now(UTC))
    summary = msgspec.structs.replace(
        summary, match_id=match_id, name=name, round_name=ruleset.table.round_name
    )
    return save_to_write(match, {**(notes or {}), "summary": summary})


def read_summary(path: Path) -> Summary:
    """Raises `InputError` for a file that is plainly not a save that this release opens."""
    return _read_summary(path, modified(path))


def modified(path: Path) -> datetime:
    try:
        return datetime.fromtimestamp(path.stat().st_mtime, UTC)
    except (OSError, ValueError, OverflowError):
        return datetime.now(UTC)


@functools.lru_cache(maxsize=4096)
def _read_summary(path: Path, written: datetime) -> Summary:
    try:
        cover = msgspec.json.decode(read_bytes(path), type=_Cover)
        if cover.format == SAVE_FORMAT:
            return cover.notes.summary
    except (msgspec.DecodeError, ValueError, RecursionError):
        pass
    # Edited by hand, written by `run --save`, or damaged: the full reader can tell which.
    save = read_save_file(path)
    try:
        return convert_exactly(save.notes, _Notes).summary
    except InputError:
        fields = next((e["progress"] for e in save.snapshot.entities if "progress" in e), None)
        progress = convert_exactly(fields, Progress)
        return _summary(save.ruleset, save.ruleset.title(), progress, written)


def _summary(ruleset: str, title: str, progress: Progress, saved_at: datetime) -> Summary:
    return Summary(ruleset, title, progress.round, progress.result, progress.over, saved_at)
