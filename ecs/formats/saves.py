"""The save format: one versioned JSON object."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import msgspec

from ecs.errors import InputError
from ecs.formats.decoding import convert_exactly
from ecs.formats.files import parse_table, read_text
from ecs.formats.snapshot import Snapshot, take_snapshot
from ecs.limits import Count
from ecs.match import Log, Match, Setup
from ecs.opening import resume_match
from ecs.ruleset import Ruleset
from ecs.seats import Seat, player_named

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


def save_of(match: Match, notes: Mapping[str, Any] | None = None) -> Save:
    """The match as it stands. Later play never changes it, so another thread may write it."""
    setup, log = match.setup, match.log
    return Save(
        ruleset=match.ruleset.id,
        mods=[SavedMod(mod.id, mod.version) for mod in match.ruleset.mods],
        preset=setup.preset,
        values=setup.values,
        players=setup.players,
        seats=list(setup.seats),
        snapshot=take_snapshot(match.world),
        start=log.start,
        log=list(log.lines),
        marks=list(log.marks),
        undoable=match.undoable,
        notes=msgspec.to_builtins(dict(notes or {})),
    )


def encode_save(save: Save) -> bytes:
    return msgspec.json.encode(save) + b"\n"


def decode_save(text: str, where: str = "the save") -> Save:
    if not text.lstrip().startswith("{"):
        raise InputError(f"{where} is not a Tilewright save")
    table = parse_table(text, where)
    version = table.get("format")
    if type(version) is not int or version < 1:
        raise InputError(f"{where} is not a Tilewright save")
    if version > SAVE_FORMAT:
        raise NewerFormatError(
            f"{where} is from a newer Tilewright (save format {version}; this one reads up to "
            f"{SAVE_FORMAT}). Update the game to open it."
        )
    try:
        save = convert_exactly(table, Save)
    except InputError as error:
        raise InputError(f"{where} is damaged: {error}") from None
    if len(save.marks) != len(save.log) or save.undoable > len(save.log):
        raise InputError(f"{where} is damaged: its log does not add up")
    return save


def read_save_file(path: Path) -> Save:
    return decode_save(read_text(path), path.name)


def setup_of(ruleset: Ruleset, save: Save) -> Setup:
    """The saved set-up, with defaults for any rule value that is newer than the save."""
    seats = [
        msgspec.structs.replace(seat, player=player_named(ruleset, seat.player))
        for seat in save.seats
    ]
    preset = save.preset if save.preset in ruleset.book.presets else None
    return Setup(save.preset, ruleset.book.resolve(preset, save.values), save.players, seats)


def log_of(save: Save) -> Log:
    return Log(save.start, list(save.log), list(save.marks))


def load_save(ruleset: Ruleset, save: Save) -> Match:
    """Go on from the snapshot, with the ruleset and mods that the save names."""
    return resume_match(
        ruleset, setup_of(ruleset, save), save.snapshot, log_of(save), save.undoable
    )
