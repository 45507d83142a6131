"""The benchmark runs and reports. Its figures are not judged here."""

import json
import subprocess
import sys

import pytest

from game.bench.kit import Bench, Measurement
from game.cli import run_command
from game.mods.catalog import Catalog


@pytest.mark.parametrize(
    ("target", "met"),
    [({"most": 2}, True), ({"most": 1}, False), ({"least": 3}, False), ({}, None)],
)
def test_a_row_is_judged_by_its_own_target(target, met):
    assert Measurement("figure", 2, "ms", **target).met is met


def test_a_missing_peer_is_skipped_by_name():
    bench = Bench(Catalog(safe=True), quick=True)
    assert bench.peer("no_such_library") is None
    assert "no_such_library, which is not installed" in bench.skipped[0]


def test_a_misspelt_part_is_named(capsys):
    assert run_command(["bench", "--only", "windw"]) != 0
    assert "did you mean 'window'" in capsys.readouterr().err


@pytest.mark.full
def test_a_quick_run_gives_every_figure(display):
    command = [sys.executable, "-m", "game", "bench", "--quick", "--json"]
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    figures = " | ".join(row["figure"] for row in report["rows"])
    for expected in (
        "Launch", "Memory", "Idle", "Borderlines: panning", "10,000 pieces", "2,500 tiles",
        "moves listed", "enemy phase", "three-bot games", "autosave", "undo", "two workers",
    ):  # fmt: skip
        assert expected in figures
    assert all(row["value"] >= 0 for row in report["rows"])
