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


def test_a_saved_chat_fills_the_tables(cli, pytestconfig, tmp_path):
    samples = pytestconfig.rootpath / "tests/samples"
    won = "\n".join((samples / "proof-1/many-days.txt").read_text("ascii").splitlines()[2:4])
    (chat := tmp_path / "chat.txt").write_text(f"Ana: {won}\nCy: {won[:-9]}\n", "utf-16")
    ran = cli("daily --file", str(chat))
    assert (ran.status, ran.out.count("Proven:")) == (1, 1)
    lost = (samples / "proof-2/borderlines.txt").read_text("ascii")
    assert cli("daily --friend Bo", lost).status == 0
    listed = " ".join(cli("daily --day 2026-12-30").out.split())
    assert "Par 3000: gold 3000, silver 2700, bronze 2100" in listed
    assert "1. Ana 3000 gold, won in turn 10 2. Bo 200 lost in turn 3" in listed
    assert "Games Ana 3 1 0 0 1 Bo 0 0 0 0 1" in listed
