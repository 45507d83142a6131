"""`tilewright export` in a process of its own, so that the window goes on and can stop it."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import game
from game.standalone import command_name

_PROGRESS = re.compile(r"(.*): ([0-9]+)%")
_SECONDS_TO_STOP = 5


class ExportRun:
    def __init__(self, arguments: Sequence[str]) -> None:
        self.step, self.share = "Starting", 0.0
        #: All that it has said, but for its progress.
        self.said: list[str] = []
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._log = Path(self._scratch.name, "said.txt")
        command, variables = [sys.executable], {"PYTHONIOENCODING": "utf-8"}
        if not hasattr(sys, "frozen"):
            command += ["-P", "-m", "game"]
            places = str(Path(game.__file__).parents[1]), os.environ.get("PYTHONPATH")
            variables["PYTHONPATH"] = os.pathsep.join(filter(None, places))
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                [*command, "export", *arguments],
                env=os.environ | variables,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def poll(self) -> int | None:
        """Catch up with what it has said. Returns its exit status, once it has ended."""
        status, self.said = self._process.poll(), []
        for line in self._log.read_text("utf-8", errors="replace").splitlines():
            if found := _PROGRESS.fullmatch(line):
                self.step, self.share = found[1], int(found[2]) / 100
            else:
                self.said.append(line.removeprefix(f"{command_name()}: "))
        return status

    def close(self) -> None:
        """Stop it if it is still running, as Ctrl+C would."""
        self._process.terminate()
        try:
            self._process.wait(_SECONDS_TO_STOP)
        except subprocess.TimeoutExpired:
            self._process.kill()
        self._scratch.cleanup()
