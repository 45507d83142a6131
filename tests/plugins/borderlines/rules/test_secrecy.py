import pytest

from game.testing import play, start
from plugins.borderlines.rules.secrecy import coast_seed


@pytest.mark.parametrize("seed", [0, 7, 999_999, -999_999])
def test_a_seed_that_could_be_guessed_is_shown(seed):
    match = start("borderlines", seed=seed)
    assert match.state(0)["seed"] == coast_seed(match.view(0)) == seed


@pytest.mark.parametrize("seed", [1_000_000_007, -5_000_000_011, 2**62 + 12345])
def test_any_other_seed_is_nowhere_in_a_seats_view(seed):
    match = start("borderlines", seed=seed, mods=["borderlines-conquest"])
    play(match, "end")
    view = match.view(0)
    assert (match.state()["seed"], match.state(0)["seed"]) == (seed, None)
    seen = [view.components(entity) for entity in match.world.entities()]
    assert str(abs(seed)) not in f"{seen} {match.state(0)} {match.ruleset.text(view)}"
    assert coast_seed(view) == coast_seed(match.world)


def test_a_million_is_the_first_seed_to_be_hidden():
    assert start("borderlines", seed=1_000_000).state(0)["seed"] is None


def test_a_seats_state_is_still_a_scenario():
    state = start("borderlines", seed=2**62).state(0)
    assert start("borderlines", seed=5, scenario=state).state() == state | {"seed": 5}
