"""Ending a child process that has stopped making progress, and saying where it stuck."""

import faulthandler
import time
from typing import TextIO


class _Watch:
    def __init__(self, log: TextIO, patience: float) -> None:
        self.log, self.patience, self.wound = log, patience, -patience

    def wind(self) -> None:
        # Winding starts a thread, which is too dear to do for every command.
        if (now := time.monotonic()) - self.wound > self.patience / 20:
            self.wound = now
            faulthandler.dump_traceback_later(self.patience, file=self.log, exit=True)


_watches: list[_Watch] = []


def watch(log: TextIO, patience: float) -> None:
    """From now on, `patience` seconds without `still_alive` write the stack to `log` and exit."""
    _watches[:] = [_Watch(log, patience)]
    still_alive()


def still_alive() -> None:
    for running in _watches:
        running.wind()
