"""Failing disks, and second copies of the game."""

import contextlib
import errno
import os
import subprocess
import sys
from pathlib import Path
from unittest import mock

from game.storage.autosaves import Autosaver
from game.testing import play
from tests.ecs.quarry.game import start

ROOT = Path(__file__).parents[3]


def full_disk():
    """A file can be made, but its bytes find no room."""
    return mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device"))


@contextlib.contextmanager
def read_only_disk():
    """Simulated, since permissions do not bind an administrator."""
    refusal, real_open = OSError(errno.EROFS, "Read-only file system"), Path.open

    def open_to_read(path, mode="r", *rest, **options):
        if set(mode) & set("wxa+"):
            raise refusal
        return real_open(path, mode, *rest, **options)

    refuse = mock.Mock(side_effect=refusal)
    changes = dict.fromkeys(("mkdir", "rename", "replace", "unlink", "rmdir"), refuse)
    with mock.patch.multiple(Path, open=open_to_read, **changes):
        yield


#: Each failing disk, with the reason that the player should be given.
BAD_DISKS = [(full_disk, "No space left"), (read_only_disk, "Read-only")]


def stored_in(folder):
    """Every file's bytes by its path, leaving out the locks and the order of play."""
    files = (p for p in folder.rglob("*") if p.is_file() and p.name not in (".lock", ".order"))
    return {file: file.read_bytes() for file in files}


def autosaved(match_id, rounds, notes=None):
    """A match of Quarry that was autosaved at the start of each of its rounds after the first."""
    match, saver = start(), Autosaver(match_id)
    for _ in range(rounds - 1):
        play(match, "take 1", "end", "end")
        saver.save(match, notes)
        saver.flush()
    assert saver.problem is None
    return match


@contextlib.contextmanager
def other_copy(script, *arguments):
    """Another process on the same user folder, once it has printed its first line."""
    command = [sys.executable, "-c", script, *map(str, arguments)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=ROOT, env=os.environ, **pipes) as process:
        try:
            assert process.stdout.readline(), "it did not start"
            yield process
        finally:
            process.kill()
