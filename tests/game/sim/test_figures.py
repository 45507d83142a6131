"""The figures of one game."""

import pytest

from ecs import let_bots_play
from ecs.formats.saves import load_save, save_of
from game.launch import MatchOptions, reseated, start_match
from game.mods.catalog import Catalog
from game.sim.figures import ACTION_SHARES, figures_of, grouped
from game.testing import play, start
from tests.ecs.quarry.helpers import reloaded
from tests.game.ladder import install_ladder


@pytest.fixture
def match(home):
    catalog = Catalog(extra=[install_ladder(home)])
    return start_match(catalog, MatchOptions("ladder", seed=1, settings=["gust=0", "stride=3"]))


def test_a_new_game_has_none(match):
    assert figures_of(match) == {}


def test_totals_seats_and_the_players_own_action_shares(match):
    leaps = [event.rungs for event in play(match, "step", "step", "leap", "step", "leap")][2::2]
    let_bots_play(match)
    assert figures_of(match) == {
        "Rungs": {"leap": sum(leaps), "step": 9},
        "Rungs (each seat)": {"Ash": 6 + leaps[0], "Elm": 3 + leaps[1]},
        "Sweat": {"litres": 0.5},
        ACTION_SHARES: {"step": 60, "leap": 40},
    }


def test_a_loaded_game_counts_what_came_before_and_not_what_was_undone(match):
    play(match, "step", "leap", "step")
    loaded = load_save(match.ruleset, save_of(match))
    for each in (match, loaded):
        assert each.undo().ok
        play(each, "leap")
    assert figures_of(loaded) == figures_of(match)
    assert figures_of(match)["Rungs"]["step"] == 3


@pytest.mark.parametrize("game", [game.id for game in Catalog(safe=True).games()])
def test_every_built_in_game_has_the_same_figures_once_loaded(game):
    played = start(game, players=1, bots=["random"])
    let_bots_play(played, max_rounds=4)
    assert len(figures_of(played)) > 1
    assert figures_of(load_save(played.ruleset, save_of(played))) == figures_of(played)


def test_numbered_labels_go_by_their_numbers():
    figures = grouped({("End", "wave 10"): 1, ("End", "wave 9"): 1})
    assert list(figures["End"]) == ["wave 9", "wave 10"]


def test_a_loaded_scenario_game_keeps_the_figures_of_setting_up():
    played = start("siege", scenario={"points": 5})
    play(played, "end")
    loaded = reloaded(reseated(reloaded(played), ["idle"]))
    assert figures_of(loaded)["Enemies faced"] == {"pawn": 4}
    assert figures_of(loaded) == figures_of(played)
