"""The save format: one versioned JSON object."""

import contextlib
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import msgspec

from ecs.basics.errors import InputError, within
from ecs.basics.limits import MAX_ENTITIES, MAX_FILE_BYTES, MAX_VALUES, Count
from ecs.core.ruleset import Ruleset
from ecs.core.snapshot import Snapshot, snapshot_to_write, take_snapshot
from ecs.matches.match import Log, Match, MatchTerms
from ecs.matches.resuming import refitted, resume_match
from ecs.matches.seats import Seat, player_named, seat_table
from ecs.reading.decoding import convert_exactly
from ecs.reading.files import count_values, parse_mapping, read_text

SAVE_FORMAT = 1


class NewerFormatError(InputError):
    """Nothing is wrong with the save, but only a later release can read it."""


class SavedMod(msgspec.Struct, frozen=True):
    id: str
    version: str


class Save(msgspec.Struct, frozen=True, kw_only=True):
    format: int = SAVE_FORMAT
    ruleset: str
    #: The application's own remarks, such as when it was saved. No rule reads them.
    notes: dict[str, Any] = {}
    mods: list[SavedMod]
    preset: str
    values: dict[str, Any]
    players: int
    seats: Annotated[list[Seat], msgspec.Meta(max_length=64)]
    snapshot: Snapshot
    start: Snapshot
    log: list[str]
    #: `Outcome.mark` of each command in the log.
    marks: list[str]
    undoable: Count = 0


class _UnreadSnapshot(msgspec.Struct):
    entities: list[msgspec.Raw]


class _Outline(msgspec.Struct):
    """Enough of a save to count its entities without building them."""

    format: int
    snapshot: _UnreadSnapshot


def save_of(match: Match, notes: Mapping[str, Any] | None = None) -> Save:
    """The match as it stands. Later play never changes it."""
    return _save_with(take_snapshot(match.world), match, notes)


def save_to_write(match: Match, notes: Mapping[str, Any] | None = None) -> Save:
    """A quicker `save_of` for `encode_save` alone, which another thread may then call."""
    return _save_with(snapshot_to_write(match.world), match, notes)


def _save_with(snapshot: Snapshot, match: Match, notes: Mapping[str, Any] | None) -> Save:
    setup, log = match.setup, match.log
    return Save(
        ruleset=match.ruleset.id,
        mods=_mods_of(match.ruleset),
        preset=setup.preset,
        values=setup.values,
        players=setup.players,
        seats=list(setup.seats),
        snapshot=snapshot,
        start=log.start,
        log=list(log.lines),
        marks=list(log.marks),
        undoable=match.undoable,
        notes=msgspec.to_builtins(dict(notes or {})),
    )


def encode_save(save: Save) -> bytes:
    """Never more than can be read back: a game that outgrows the limits gives up its log."""
    content = msgspec.json.encode(save) + b"\n"
    if not _within_limits(content):
        shorter = msgspec.structs.replace(save, start=save.snapshot, log=[], marks=[], undoable=0)
        content = msgspec.json.encode(shorter) + b"\n"
        if not _within_limits(content):
            raise InputError("the position has grown too large to save")
    if len(save.snapshot.entities) > MAX_ENTITIES:
        raise InputError(f"the position has grown past the limit of {MAX_ENTITIES:,} entities")
    return content


def _within_limits(content: bytes) -> bool:
    return len(content) <= MAX_FILE_BYTES and count_values(content.decode()) <= MAX_VALUES


def decode_save(text: str, where: str = "the save") -> Save:
    if not text.lstrip().startswith("{"):
        raise InputError(f"{where} is not a Tilewright save")
    if _holds_too_many_entities(text):
        raise InputError(f"{where} holds more than the limit of {MAX_ENTITIES:,} entities")
    fields = parse_mapping(text, where)
    version = fields.get("format")
    if type(version) is not int or version < 1:
        raise InputError(f"{where} is not a Tilewright save")
    if version > SAVE_FORMAT:
        raise NewerFormatError(
            f"{where} is from a newer Tilewright (save format {version}; this one reads up to "
            f"{SAVE_FORMAT}). Update the game to open it."
        )
    with within(f"{where} is damaged"):
        save = convert_exactly(fields, Save)
    if len(save.marks) != len(save.log) or save.undoable > len(save.log):
        raise InputError(f"{where} is damaged: its log does not add up")
    return save


def _holds_too_many_entities(text: str) -> bool:
    if not MAX_ENTITIES < count_values(text) <= MAX_VALUES:
        return False
    try:
        outline = msgspec.json.decode(text, type=_Outline)
    except (msgspec.DecodeError, ValueError, RecursionError):
        return False
    return outline.format <= SAVE_FORMAT and len(outline.snapshot.entities) > MAX_ENTITIES


def read_save_file(path: Path) -> Save:
    return decode_save(read_text(path), path.name)


def setup_of(ruleset: Ruleset, save: Save) -> MatchTerms:
    """The saved set-up, with defaults for any rule value that is newer than the save."""
    book = ruleset.book
    preset = book.preset_named(save.preset if save.preset in book.presets else None)
    seats = [
        Seat(
            re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", seat.name),
            player_named(ruleset, seat.player),
            seat.colour if seat.colour in ("", *ruleset.table.colours) else usual.colour,
        )
        for seat, usual in zip(save.seats, seat_table(ruleset, len(save.seats)), strict=True)
    ]
    values = book.resolve(preset, book.from_a_save(save.values))
    return MatchTerms(preset, values, save.players, seats)


def with_its_own_cards(ruleset: Ruleset, save: Save) -> Save:
    """The save, so that it opens even if a pack that is written in code has changed since."""
    if not ruleset.packs:
        return save
    setup, start = setup_of(ruleset, save), save.start
    with contextlib.suppress(InputError):  # A damaged start costs the log, but not the game.
        start = refitted(ruleset, setup, start)
    snapshot = refitted(ruleset, setup, save.snapshot)
    return msgspec.structs.replace(save, snapshot=snapshot, start=start)


def log_of(save: Save) -> Log:
    return Log(save.start, list(save.log), list(save.marks))


def load_save(ruleset: Ruleset, save: Save) -> Match:
    """Go on from the snapshot. Under other mods than the save's, a new log starts there."""
    setup = setup_of(ruleset, save)
    if _mods_of(ruleset) != save.mods or (save.undoable and not _opens(ruleset, setup, save.start)):
        return resume_match(ruleset, setup, save.snapshot)
    return resume_match(ruleset, setup, save.snapshot, log_of(save), save.undoable)


def _opens(ruleset: Ruleset, setup: MatchTerms, start: Snapshot) -> bool:
    """Undo replays the log from its start, so a damaged start costs the log but not the game."""
    try:
        resume_match(ruleset, setup, start)
    except InputError:
        return False
    return True


def _mods_of(ruleset: Ruleset) -> list[SavedMod]:
    return [SavedMod(mod.id, mod.version) for mod in ruleset.mods]
