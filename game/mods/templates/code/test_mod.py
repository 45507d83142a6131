"""Run with pytest, where Tilewright is installed as a package."""

from pathlib import Path

from game.testing import assert_conforms, play, start

MOD = Path(__file__).parent


def test_luck_is_tried_once_a_round() -> None:
    match = start("$game", mods=[MOD], values={"lucky_die_sides": 1})
    play(match, "luck")
    assert match.state()["lucky_rolls"] == 1
    assert match.play("luck").error == "You have already tried your luck this round."


def test_it_conforms() -> None:
    assert_conforms(MOD)
