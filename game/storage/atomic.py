"""Writing a file so that it is always either the old one or the new one, whole."""

import contextlib
import errno
import os
import secrets
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from game.table.storage import NotStoredError

_PATIENCE_SECONDS = 3.0
_PAUSE_SECONDS = 0.01
_ABANDONED_SECONDS = 3600


@contextlib.contextmanager
def attempt(doing: str) -> Iterator[None]:
    """Turn the system's complaint into a `NotStoredError` that reads "cannot <doing>: why"."""
    try:
        yield
    except OSError as error:
        # Making a folder where there is a file says only "File exists".
        blocked = isinstance(error, FileExistsError | NotADirectoryError)
        reason = "a file is in the way of a folder" if blocked else error.strerror or error
        raise NotStoredError(f"cannot {doing}: {reason}") from error


def write_atomically(path: Path, content: bytes, *, private: bool = False) -> None:
    """A `private` file can be read by no other user, from its first byte."""
    draft = path.parent / f".{secrets.token_hex(6)}.tmp"
    with attempt(f"write {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.touch(0o600 if private else 0o666, exist_ok=False)
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            _replace(path, draft)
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
def locked(folder: Path, *, wait: bool = True) -> Iterator[None]:
    """Keep other copies of the game out of a folder. The system frees the lock if this one dies."""
    if sys.platform == "emscripten":  # A page's tabs take turns: see client/site/home.js.
        yield
        return
    import filelock  # noqa: PLC0415 - launching need not wait for it

    with contextlib.ExitStack() as held:
        with attempt(f"write in {folder}"):
            folder.mkdir(parents=True, exist_ok=True)
            try:
                held.enter_context(filelock.FileLock(folder / ".lock", _PATIENCE_SECONDS * wait))
            except filelock.Timeout:
                raise OSError("another program is using it") from None
            except OSError as error:
                # Some network drives have no locks, and saving without one beats not saving.
                if error.errno not in (errno.ENOLCK, errno.EOPNOTSUPP):
                    raise
        yield


def _replace(path: Path, draft: Path) -> None:
    """Windows refuses while another program, often a virus scanner, has the file open."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while sys.platform == "win32" and time.monotonic() < deadline:
        with contextlib.suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(_PAUSE_SECONDS)
    draft.replace(path)


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut, where the system can open a folder at all."""
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
