"""The two ways things go wrong: bad input, and a plugin that raises."""

import contextlib
import difflib
import re
import traceback
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

_LONGEST_MESSAGE = 1000
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


class InputError(Exception):
    """A mistake in something a person supplied. The message is one line that names the cause."""

    def __init__(self, message: str) -> None:
        super().__init__(_one_line(message))


class PluginFault(Exception):  # noqa: N818 - a fault of the plugin's, beside errors of the user's
    """A plugin's code raised. `plugin` is the id of the one to blame."""

    def __init__(self, plugin: str, doing: str, cause: BaseException, place: str = "") -> None:
        super().__init__(_one_line(f"{plugin} failed while {doing}: {summary_of(cause)}{place}"))
        self.plugin = plugin
        self.__cause__ = cause

    def __reduce__(self) -> tuple[Any, ...]:
        """Let a worker process hand it back. The cause stays behind, as it may not pickle."""
        return _rebuilt_fault, (self.plugin, str(self))


def _rebuilt_fault(plugin: str, message: str) -> PluginFault:
    fault = PluginFault.__new__(PluginFault, message)
    fault.plugin = plugin
    return fault


# A mod that calls sys.exit() must not take the game down with it.
PLUGIN_FAILURES = (Exception, SystemExit)


@contextlib.contextmanager
def within(where: str) -> Iterator[None]:
    """Begin any `InputError` of the block with the file or the key that it is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


def summary_of(error: BaseException) -> str:
    """An exception's kind and message, in one line."""
    # A syntax error's indented source comes before the line wanted, and any notes after it.
    detail = next(line for line in traceback.format_exception_only(error) if line[0] != " ")
    return " ".join(detail.split())


def place_in(folders: Mapping[str, Path | None], error: BaseException) -> str:
    """The innermost line of these plugins that led to an error, as " (ID/FILE:LINE)", or ""."""
    lines = [(frame.f_code.co_filename, n) for frame, n in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        lines.append((error.filename or "", error.lineno or 0))
    for file, line in reversed(lines):
        for plugin, folder in folders.items():
            if folder is not None and Path(file).is_relative_to(folder):
                return f" ({plugin}/{Path(file).relative_to(folder).as_posix()}:{line})"
    return ""


def nearest(name: str, known: Iterable[str], likeness: float = 0.75) -> str | None:
    """The known name of which `name` may be a slip."""
    return next(iter(difflib.get_close_matches(name[:60], sorted(known), 1, likeness)), None)


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Say that `name` is not a known `what`, and offer the nearest that is.

    >>> unknown("piece", "qeen", ["king", "queen"])
    "unknown piece 'qeen'; did you mean 'queen'?"
    """
    names = sorted(known)
    shown = name if len(name) <= 60 else f"{name[:57]}..."
    complaint = f"unknown {what} {shown!r}"
    if meant := nearest(shown, names, 0.6):
        return f"{complaint}; did you mean {meant!r}?"
    return f"{complaint}; choose from {', '.join(names)}" if names else complaint


def _one_line(message: str) -> str:
    """A message may quote a stranger's file, which must not flood or steer a terminal."""
    if len(message) > _LONGEST_MESSAGE:
        message = f"{message[: _LONGEST_MESSAGE // 2]}...{message[-_LONGEST_MESSAGE // 2 :]}"
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], message)
