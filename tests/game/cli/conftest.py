"""The command line, run in this process or as a process of its own."""

import io
import json
import subprocess
import sys
from typing import NamedTuple

import pytest

from game.cli import run_command
from tests.game.ladder import install_ladder


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def replies(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def complaint(self):
        """The one line of a command that failed."""
        assert self.status != 0
        [line] = self.err.splitlines()
        return line


@pytest.fixture(autouse=True)
def ladder(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return install_ladder(home)


@pytest.fixture
def cli(capsys, monkeypatch):
    def run(line, *more, stdin=b""):
        typed = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
        return Ran(run_command([*line.split(), *more]), *capsys.readouterr())

    return run


@pytest.fixture
def spawn(pytestconfig, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))
    started = []

    def start(line, *, python=(), **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, *python, "-m", "game", *line.split()]
        started.append(subprocess.Popen(command, **pipes | options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()
