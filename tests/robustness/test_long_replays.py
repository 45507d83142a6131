"""A long game replays in little memory."""

import subprocess
import sys

import pytest

pytestmark = [
    pytest.mark.full,
    pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak from /proc"),
]

PEAK = """
import sys
from game.cli import run_command
assert run_command(sys.argv[1:]) == 0
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""
ENDLESS_BABEL = (
    "run babel --seed 4 --players 4 --bots random,random,random,random --max-rounds 1000 "
    "--set tables.four.pieces=100000 --set tables.four.beacons=[0,0,0]"
)


def megabytes_for(*arguments):
    command = [sys.executable, "-c", PEAK, *map(str, arguments)]
    output = subprocess.check_output(command, stdin=subprocess.DEVNULL)
    return int(output.split()[-1]) / 1024


def test_a_thousand_rounds_are_verified_in_under_100_mb(tmp_path):
    megabytes_for(*ENDLESS_BABEL.split(), "--save", save := tmp_path / "long.json")
    assert save.stat().st_size > 442_000
    assert megabytes_for("replay", save, "--verify") < 100
