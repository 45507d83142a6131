"""The two ways things go wrong: bad input, and a plugin that raises."""

import difflib
import traceback
from collections.abc import Iterable


class InputError(Exception):
    """A mistake in something a person supplied. The message is one line that names the cause."""


class PluginFault(Exception):  # noqa: N818 - a fault of the plugin's, beside errors of the user's
    """A plugin's code raised. `plugin` is the id of the one to blame."""

    def __init__(self, plugin: str, doing: str, cause: BaseException) -> None:
        detail = " ".join(traceback.format_exception_only(cause)[-1].split())
        super().__init__(f"{plugin} failed while {doing}: {detail}")
        self.plugin = plugin
        self.__cause__ = cause


# A mod that calls sys.exit() must not take the game down with it.
PLUGIN_FAILURES = (Exception, SystemExit)


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Say that `name` is not a known `what`, and offer the nearest that is.

    >>> unknown("piece", "qeen", ["king", "queen"])
    "unknown piece 'qeen'; did you mean 'queen'?"
    """
    names = sorted(known)
    shown = name if len(name) <= 60 else f"{name[:57]}..."
    complaint = f"unknown {what} {shown!r}"
    if nearest := difflib.get_close_matches(shown, names, n=1):
        return f"{complaint}; did you mean {nearest[0]!r}?"
    return f"{complaint}; choose from {', '.join(names)}" if names else complaint
