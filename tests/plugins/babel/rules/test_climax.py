"""`wrath_climax`: the last Stage brings on the Omens that are left."""

import pytest

from ecs import InputError
from ecs.formats.saves import load_save, save_of
from game.testing import play
from plugins.babel import api
from plugins.babel.indexes.calendar import Calendar
from tests.plugins.babel.positions import new, position, ruleset

OMENS = ["low-skies", "open-eye", "last-trumpet", "legion", "thunderbolts", "brimstone"]
RULES = {"wrath": 1, "wrath_climax": True}


def a_piece_short(**rules):
    return position("action", round=21, babel=[0] * 5, wrath_omens=OMENS, rules=rules)


def rounds(match):
    return [due for due, _ in match.world.index(Calendar).omens]


def test_it_is_off_unless_asked_for():
    match = a_piece_short(wrath=1)
    play(match, "babel")
    assert rounds(match) == [7, 20, 28, 32, 35, 38]
    assert "climax_round" not in match.state()


def test_the_last_stage_brings_the_omens_forward_through_a_save_a_state_and_an_undo():
    match = a_piece_short(**RULES)
    play(match, "babel")
    assert rounds(match) == [7, 20, 22, 22, 23, 31]
    assert api.flood_round(match.world) == 33
    assert rounds(load_save(ruleset(), save_of(match))) == rounds(match)
    later = new(scenario=match.state() | {"rules": RULES, "round": 22})
    assert rounds(later) == rounds(match)
    match.undo()
    assert rounds(match) == [7, 20, 28, 32, 35, 38]


@pytest.mark.parametrize(
    ("now", "hosts", "price"),
    [(22, 1, {"brick": 3, "wood": 2, "metal": 2, "food": 1}), (23, 0, {"food": 1})],
)
def test_once_lightning_falls_no_host_comes_and_a_piece_is_cheaper(now, hosts, price):
    state = {"babel": [0] * 6, "wrath_omens": OMENS, "beacons": [{"at": [0, -4]}]}
    world = position("action", round=now, climax_round=21, rules=RULES, **state).world
    assert (min(1, api.forecast(world, 1)[0]), api.cost(world, "babel")) == (hosts, price)


def test_a_climax_round_needs_the_rule():
    with pytest.raises(InputError, match="climax_round: it needs wrath and wrath_climax"):
        position("action", climax_round=3, rules={"wrath": 1})
