"""Challenges and the daily game on the command line."""

import pytest

from tests.robustness.games import GAMES

pytestmark = pytest.mark.skipif("borderlines" not in GAMES, reason="that game is not installed")


def test_run_shows_how_the_goal_stands(cli):
    shown = cli("run borderlines --scenario 01-open-the-roads", stdin="end\n").out
    assert "Goal: Hold 400 gold. Gold 128 of 400 | Turn 2 of 4" in shown


def test_a_result_is_checked(cli, pytestconfig):
    claim = (pytestconfig.rootpath / "tests/samples/proof-1/borderlines.txt").read_text("ascii")
    assert cli("daily", claim).out.startswith("Proven: Tilewright daily 2026-12-25")
    assert "does not match" in cli("daily", claim.replace("won", "lost", 1)).complaint


def test_todays_games_are_listed_and_can_be_run_and_simulated(cli):
    assert "tilewright play borderlines --daily today" in cli("daily").out
    (reply,) = cli("run borderlines --json --daily 2026-12-25").replies
    assert reply["state"]["challenge"]["title"] == "Bandits"
    assert cli("sim borderlines --daily today --games 1 --workers 1").status == 0
