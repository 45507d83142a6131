"""Writing a file so that it is always either the old one or the new one, whole."""

import contextlib
import errno
import os
import secrets
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from ecs import InputError

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

_PATIENCE_SECONDS = 3.0
_PAUSE_SECONDS = 0.01
_ABANDONED_SECONDS = 3600
# Windows refuses to touch a file while another program, often a virus scanner, has it open.
_BUSY = PermissionError if sys.platform == "win32" else BlockingIOError


class StorageError(InputError):
    """A file could not be written. Nothing that was already stored is harmed."""


@contextlib.contextmanager
def attempt(doing: str) -> Iterator[None]:
    """Turn the system's complaint into a `StorageError` that reads "cannot <doing>: why"."""
    try:
        yield
    except OSError as error:
        # Making a folder where there is a file says only "File exists".
        blocked = isinstance(error, FileExistsError | NotADirectoryError)
        reason = "a file is in the way of a folder" if blocked else error.strerror or error
        raise StorageError(f"cannot {doing}: {reason}") from error


def write_atomically(path: Path, content: bytes) -> None:
    draft = path.parent / f".{secrets.token_hex(6)}.tmp"
    with attempt(f"write {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            _patiently(lambda: draft.replace(path))
        finally:
            draft.unlink(missing_ok=True)
    _sync_folder(path.parent)


def files_in(folder: Path) -> list[Path]:
    """What a folder holds, leaving out hidden files; nothing if it cannot be read."""
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError:
        return []


def sweep_drafts(folder: Path) -> None:
    """Remove the half-written files that a killed game left in one of its own folders."""
    for draft in folder.glob(".*.tmp"):
        with contextlib.suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                draft.unlink()


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other copies of the game out of a folder. The system frees the lock if this one dies."""
    with contextlib.ExitStack() as held:
        with attempt(f"write in {folder}"):
            folder.mkdir(parents=True, exist_ok=True)
            handle = held.enter_context((folder / ".lock").open("ab")).fileno()
            _patiently(lambda: _lock(handle))
        yield


def _lock(handle: int) -> None:
    try:
        if sys.platform == "win32":
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Some network drives have no locks, and saving without one beats not saving.
        if error.errno not in (errno.ENOLCK, errno.EOPNOTSUPP):
            raise


def _patiently(action: Callable[[], object]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            action()
            return
        except _BUSY:
            if time.monotonic() > deadline:
                raise OSError("another program is using it") from None
            time.sleep(_PAUSE_SECONDS)


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut, where the system can open a folder at all."""
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
