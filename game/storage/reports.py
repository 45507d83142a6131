"""What is kept of an unexpected error: the match, and a report that replays it."""

import contextlib
import platform
import secrets
import tempfile
import traceback
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from ecs import Match, PluginFault
from ecs.basics.errors import PLUGIN_FAILURES
from ecs.formats.saves import Save, decode_save, encode_save, load_save, save_of
from ecs.matches.replay import Replay
from game import __version__
from game.storage.atomic import write_atomically
from game.storage.autosaves import Autosaver, finish_writing
from game.storage.folders import reports_folder
from game.storage.summaries import summarised_save
from game.table.storage import NotStoredError


def report_crash(
    error: BaseException,
    match: Match | None = None,
    match_id: str | None = None,
    notes: Mapping[str, Any] | None = None,
) -> Path | None:
    """Autosave the match and write a report. Returns where it is, or None; it never raises.

    The report is a save with the traceback in its notes, or plain text if there is no match.
    """
    save = None
    with contextlib.suppress(*PLUGIN_FAILURES):
        if match is not None:
            whole = _last_whole(error, match)
            save = summarised_save(whole, match_id or "", notes)
            if match_id is not None:
                Autosaver(match_id).save(whole, notes)
                finish_writing()
    with contextlib.suppress(*PLUGIN_FAILURES):
        return _write_report(_facts(error), save)
    return None


def _last_whole(error: BaseException, match: Match) -> Match:
    """The match as it stands if that is sound, or else as its log leads up to it."""
    if not _broke_off_a_command(error, match):
        with contextlib.suppress(*PLUGIN_FAILURES):
            load_save(match.ruleset, decode_save(encode_save(save_of(match)).decode()))
            return match
    replay = Replay(match.ruleset, match.setup, match.log)
    replay.seek(len(match))
    return replay.match


def _broke_off_a_command(error: BaseException, match: Match) -> bool:
    """A match puts itself back before it raises `PluginFault`, but not before anything else."""
    frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
    inside = any(frame.f_locals.get("self") is match for frame in frames)
    return inside and not isinstance(error, PluginFault)


def _facts(error: BaseException) -> dict[str, Any]:
    trace = "".join(traceback.format_exception(error)).encode(errors="backslashreplace").decode()
    return {
        "version": __version__,
        "platform": f"{platform.platform()}, Python {platform.python_version()}",
        "traceback": trace.splitlines(),
    }


def _write_report(facts: dict[str, Any], save: Save | None) -> Path:
    name = f"crash-{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}"
    if save is None:
        lines = [f"Tilewright {facts['version']} on {facts['platform']}", *facts["traceback"], ""]
        name, content = f"{name}.txt", "\n".join(lines).encode()
    else:
        report = msgspec.structs.replace(save, notes={"crash": facts, **save.notes})
        name, content = f"{name}.json", encode_save(report)
    try:
        write_atomically(path := reports_folder() / name, content)
    except NotStoredError:
        write_atomically(path := Path(tempfile.gettempdir()) / f"tilewright-{name}", content)
    return path
