"""The ladder and the daily game from the menu to the end screen, with no display."""

import pytest

from ecs.challenges.section import challenge_in
from game.challenges.daily import today
from game.challenges.ladder import ladder
from game.controls.actions import Action
from game.launch import MatchOptions, start_match
from game.storage.dailies import DAILIES
from game.storage.library import list_saves
from game.storage.medals import MEDALS
from tests.game.screens.test_modes_and_endings import Menus
from tests.robustness.games import CATALOG, GAMES

pytestmark = pytest.mark.skipif("borderlines" not in GAMES, reason="that game is not installed")
FIRST = "borderlines/01-open-the-roads"


@pytest.fixture
def menus():
    menus = Menus()
    yield menus
    menus.app.quit()


def play(menus, *lines):
    for line in lines:
        assert menus.app.screen.play(line), line


def solution(menus):
    return challenge_in(ladder(CATALOG, "borderlines")[0].scenario).commands


def test_a_rung_that_is_given_up_did_not_run_out_of_time(menus):
    menus.press("Borderlines", "Challenges", "Challenge 1", "Menu", "Leave", "Give up", "Give up")
    assert "Given up Hold 400 gold." in menus.text()


def test_a_rung_is_lost_retried_won_and_remembered(menus):
    menus.press("Borderlines", "Challenges", "Challenge 1")
    assert "Hold 400 gold. Gold 100 of 400 Turn 1 of 4" in menus.text()
    play(menus, "end")
    menus.press("Retry")
    assert len(menus.match) == 0
    play(menus, *["end"] * 4)
    assert "Out of time" in menus.text()
    menus.app.router.act(Action.CONFIRM)
    play(menus, *solution(menus))
    assert "Gold medal" in menus.text()
    assert MEDALS.load()[0].medals == {FIRST: "gold"}
    assert len(list_saves()) == 1
    menus.press("Next challenge")
    assert "When to stop sowing" in menus.text()
    play(menus, *["end"] * 8)
    menus.press("All challenges")
    assert "1 of 8" in menus.text()


def test_a_saved_rung_still_wins_its_medal(menus):
    menus.press("Borderlines", "Challenges", "Start")
    first, *rest = solution(menus)
    play(menus, first)
    menus.go.main_menu()
    menus.press("Continue")
    play(menus, *rest)
    assert MEDALS.load()[0].medals == {FIRST: "gold"}


def test_changed_rules_win_no_medal(menus):
    options = MatchOptions(
        "borderlines", scenario="01-open-the-roads", settings=["income.gold=999"]
    )
    menus.go.play(start_match(CATALOG, options))
    play(menus, "end")
    assert menus.match.state()["result"] == "won"
    assert not MEDALS.load()[0].medals


def test_the_first_attempt_counts_and_its_proof_is_checked(menus):
    menus.press("Daily game", "Play borderlines")
    play(menus, "end")
    menus.go.main_menu()
    menus.press("Daily game", "Play borderlines")
    play(menus, *["end"] * 39)
    menus.press("Copy with proof")
    first = DAILIES.load()[0].attempt("borderlines", today())
    assert menus.app.paste() == f"{first.line}\n{first.code}"
    assert "lost in turn 40 | score 200" in first.line

    menus.press("Practise")
    play(menus, *["end"] * 40)
    assert "practice" in menus.text()
    menus.press("Main menu")
    assert "1-day streak" in menus.text()
    assert DAILIES.load()[0].attempts == [first]
    menus.press("Daily game", "Paste and check")
    assert "Proven" in menus.text()
