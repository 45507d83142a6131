"""The few facts about a save that a list of saves shows, kept in its notes."""

import functools
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

import msgspec

from ecs import Challenge, InputError, Match, Progress, Result
from ecs.formats.saves import SAVE_FORMAT, Save, read_save_file, save_to_write
from ecs.matches.seats import HUMAN, Seat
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
    #: Which way of playing it is, unless that is the usual one.
    mode: str = ""
    #: Each seat's name, if there are several.
    players: tuple[str, ...] = ()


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
    ruleset, progress, notes = match.ruleset, match.world.progress, notes or {}
    summary = msgspec.structs.replace(
        _summary(ruleset.id, ruleset.title, progress, datetime.now(UTC), match.setup.seats),
        match_id=match_id,
        name=name,
        round_name=ruleset.table.round_name,
        mode=_mode_of(match, taught=notes.get("lesson") is not None),
    )
    return save_to_write(match, {**notes, "summary": summary})


def _mode_of(match: Match, *, taught: bool) -> str:
    ruleset = match.ruleset
    parts = [ruleset.mode.title] * (ruleset.mode.id != ruleset.id) + ["Tutorial"] * taught
    for goal in match.world.all(Challenge):
        kind = f"Daily game of {goal.daily}" if goal.daily else "Challenge"
        parts.append(f"{kind}, {goal.title}" if goal.title and not goal.daily else kind)
    return ", ".join(parts)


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
        return _summary(save.ruleset, save.ruleset.title(), progress, written, save.seats)


def _summary(
    ruleset: str, title: str, progress: Progress, saved_at: datetime, seats: Sequence[Seat]
) -> Summary:
    names = tuple(seat.name + " (bot)" * (seat.player != HUMAN) for seat in seats if seats[1:])
    stands = progress.round, progress.result, progress.over
    return Summary(ruleset, title, *stands, saved_at, players=names)
