"""Being asked to stop, or losing the terminal, loses no more than Ctrl+C does."""

import json
import os
import signal
import sys
import time
from pathlib import Path

import pytest

from tests.game.ladder import install_meddler

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows sends no such signals")


def stuck_sim(spawn, home, workers, **options):
    body = "while world.seed == 20: open('stuck', 'w').close(); __import__('time').sleep(1)"
    install_meddler(home, "tar", "leap", body)
    line = f"sim ladder --workers {workers} --games 99 --mod tar --csv a.csv"
    process = spawn(line, start_new_session=True, **options)
    while not Path("stuck").exists() and process.poll() is None:
        time.sleep(0.05)
    return process


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_run_saves(spawn, name):
    process = spawn("run ladder --json --save a.json")
    process.stdin.write(b"step\n")
    process.stdin.flush()
    process.stdout.readline(), process.stdout.readline()
    process.send_signal(signal.Signals[name])
    assert process.wait(timeout=60) == 130
    assert json.loads(Path("a.json").read_text())["log"] == ["step"]


def test_run_saves_all_that_was_answered_if_it_is_stopped_in_a_bots_turn(spawn, home):
    body = "if world.progress.round == 3 and world.progress.active > 1: os.kill(os.getpid(), 2)"
    install_meddler(home, "tar", "leap", body)
    process = spawn("run ladder --json --save a.json --mod tar --bots human,bold --set gust=0")
    out, _ = process.communicate(b"leap\n" * 20, timeout=60)
    assert process.returncode == 130
    last = json.loads(out.splitlines()[-1])
    again = spawn("run --json --load a.json --mod tar --mod ladder").communicate(b"", timeout=60)[0]
    assert json.loads(again)["state"] == last["state"] and last["state"]["round"] > 1


def test_sim_writes_its_rows_though_its_workers_are_stopped_too(spawn, home):
    process = stuck_sim(spawn, home, workers=2)
    os.killpg(process.pid, signal.SIGTERM)
    process.communicate(timeout=60)
    assert process.returncode == 130
    assert 1 < len(Path("a.csv").read_text().splitlines()) < 100


def test_sim_writes_its_rows_when_its_terminal_is_closed(spawn, home, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    window, terminal = os.openpty()
    process = stuck_sim(spawn, home, workers=1, stdout=terminal, stderr=terminal)
    os.close(terminal), os.close(window)
    process.send_signal(signal.SIGHUP)
    process.wait(timeout=60)
    assert len(Path("a.csv").read_text().splitlines()) == 20
