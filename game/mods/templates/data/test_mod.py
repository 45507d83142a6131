"""Run with pytest, where Tilewright is installed as a package."""

from pathlib import Path

from game.testing import assert_conforms, start

MOD = Path(__file__).parent


def test_it_changes_the_rules() -> None:
    assert start("$game", mods=[MOD]).setup.values != start("$game").setup.values


def test_it_conforms() -> None:
    assert_conforms(MOD)
