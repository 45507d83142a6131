"""Stopping a plugin that loops, since every table of a host waits for it."""

import _thread
import signal
import sys
import threading
import time
from collections.abc import Iterator
from types import CodeType, FrameType
from typing import NamedTuple

from ecs import Match
from game.online import limits
from game.table.table import Table

# It is never really sent, so any that nothing else handles will do.
if sys.platform == "win32":
    _SIGNAL = signal.SIGABRT
else:
    _SIGNAL = signal.SIGVTALRM
_SECONDS_BETWEEN_LOOKS = 0.04
# Each screen of a table runs into the same loop, and a player tries again.
_SECONDS_FOR_A_REPEAT, _SECONDS_REMEMBERED = 0.04, 10


class Stopped(SystemExit):
    """It is one of the `PLUGIN_FAILURES`, and passes a plugin's own `except Exception`."""


class _Moment(NamedTuple):
    processor_seconds: float
    #: Unlike the clock, this stands still while the computer sleeps.
    looks: int


class Watchdog:
    """A thread has the main one look at its own stack, in the way that Ctrl+C interrupts it.

    A call of a plugin's that is still there after too long gets `Stopped`. To the table, that is
    one more plugin that raised.
    """

    def __init__(self) -> None:
        self._calls: dict[FrameType, _Moment] = {}
        #: When each function was last stopped, by its table's id.
        self._stopped: dict[tuple[str, CodeType], float] = {}
        self._looks, self._closing = 0, threading.Event()
        self._earlier_handler = signal.signal(_SIGNAL, self._look)
        self._thread = threading.Thread(target=self._nudge, name="watchdog", daemon=True)
        self._thread.start()

    def all_have_returned(self) -> None:
        """A bot that thinks in slices is one call, which starts afresh with each."""
        self._calls = {}

    def close(self) -> None:
        if not self._closing.is_set():
            self._closing.set()
            self._thread.join()
            signal.signal(_SIGNAL, self._earlier_handler)

    def _nudge(self) -> None:
        while not self._closing.wait(_SECONDS_BETWEEN_LOOKS):
            self._looks += 1
            _thread.interrupt_main(_SIGNAL)

    def _look(self, _signal: int, innermost: FrameType | None) -> None:
        stack, now = list(_outwards(innermost)), _Moment(time.thread_time(), self._looks)
        for call in _calls_of_plugins(stack):
            began = self._calls.setdefault(call, now)
            worked = now.processor_seconds - began.processor_seconds
            if (now.looks - began.looks) * _SECONDS_BETWEEN_LOOKS > limits.SECONDS_TO_WAIT:
                why = f"it had not returned after {limits.SECONDS_TO_WAIT} seconds"
            elif worked < _SECONDS_FOR_A_REPEAT or any(map(_must_finish, stack)):
                continue
            elif worked > limits.SECONDS_TO_WORK:
                why = f"it had not returned after {limits.SECONDS_TO_WORK} seconds of work"
            elif self._was_just_stopped(stack, call):
                why = "it had not returned, as a moment before"
            else:
                continue
            self._stopped[_table_in(stack), call.f_code] = time.monotonic()
            self.all_have_returned()
            raise Stopped(f"{why}, and may loop for ever")

    def _was_just_stopped(self, stack: list[FrameType], call: FrameType) -> bool:
        since = time.monotonic() - _SECONDS_REMEMBERED
        self._stopped = {key: when for key, when in self._stopped.items() if when > since}
        return bool(self._stopped) and (_table_in(stack), call.f_code) in self._stopped


def _outwards(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


def _module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _calls_of_plugins(stack: list[FrameType]) -> Iterator[FrameType]:
    """Not a view that has sent a command, which may be half way to the disk."""
    for frame in stack:
        if frame.f_code is Table.carry_out.__code__:
            return
        if _module_of(frame).startswith("plugins."):
            yield frame


def _must_finish(frame: FrameType) -> bool:
    """The way back from a fault replays what did return, and a library may be slow to import."""
    return frame.f_code is Match._recover.__code__ or frame.f_code.co_name == "_find_and_load"


def _table_in(stack: list[FrameType]) -> str:
    """The id of the one that is being played or shown."""
    selves = (frame.f_locals.get("self") for frame in stack if _module_of(frame)[:5] == "game.")
    tables = (getattr(one, "table", one) for one in selves)
    return next((table.id for table in tables if isinstance(table, Table)), "")
