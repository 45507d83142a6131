"""Writing to a terminal, a pipe or a file, whatever state it is in."""

import contextlib
import errno
import io
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from game.standalone import command_name
from game.storage.atomic import write_atomically
from game.table.storage import NotStoredError

FAILED = 1
MISUSED = 2
INTERRUPTED = 130

_CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def prepare() -> None:
    """Make the standard streams take any text. A windowed executable starts with none at all."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
        elif mode == "w" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def printable(text: str) -> str:
    """Names come from strangers' saves and mods, and must not drive the terminal."""
    return _CONTROL_CHARACTERS.sub("?", text)


def warn(message: str) -> None:
    with contextlib.suppress(OSError):
        print(f"{command_name()}: {printable(' '.join(message.splitlines()))}", file=sys.stderr)


def fail(message: str, status: int = FAILED) -> int:
    warn(message)
    return status


def fail_on_system_error(error: OSError) -> int:
    try:
        sys.stdout.flush()
    except OSError:
        # Or Python would try again as it exits, and print a complaint of its own.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    # Windows reports a closed pipe as an invalid argument.
    if error.errno in (errno.EPIPE, errno.EINVAL) and error.filename is None:
        return fail("the output was closed before everything was written")
    return fail(": ".join(str(part) for part in (error.filename, error.strerror or error) if part))


@contextlib.contextmanager
def reserved_output() -> Iterator[TextIO]:
    """Standard output for the caller alone. Whatever a mod prints goes to standard error."""
    output = sys.stdout
    with contextlib.redirect_stdout(sys.stderr):
        yield output


def check_writable(path: Path | None) -> None:
    """Refuse a file that cannot be written now, rather than when the work is done."""
    if path is None:
        return
    if path.is_dir():
        raise NotStoredError(f"cannot write {path}: it is a folder")
    nearest = next(place for place in (path, *path.absolute().parents) if place.exists())
    if nearest != path and not nearest.is_dir():
        raise NotStoredError(f"cannot write {path}: {nearest} is not a folder")
    if not os.access(nearest, os.W_OK):
        raise NotStoredError(f"cannot write {path}: permission denied")


def write_file(path: Path, content: bytes) -> None:
    """Write to the file that the user named, without replacing a link, a pipe or a device."""
    if path.exists() and not path.is_file():
        path.write_bytes(content)
    else:
        write_atomically(path.resolve(), content)
