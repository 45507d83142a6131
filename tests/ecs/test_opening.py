import pytest

from ecs import InputError, Validate
from ecs.basics.limits import MAX_SEED
from ecs.matches.seats import Seat
from game.testing import play
from tests.ecs.quarry.game import mod, start
from tests.ecs.quarry.helpers import gold, reloaded


def test_seats_get_default_names_and_colours_and_bots_fill_them_in_order():
    assert start(players=3, bots=["human", " Miser"]).seats == [
        Seat("North", "human", "ochre"),
        Seat("South", "miser", "slate"),
        Seat("Player 3", "human", "moss"),
    ]


def test_naming_more_bots_lays_a_larger_table():
    assert gold(start(bots=["random"] * 3)) == [3, 3, 3]


def test_any_name_given_to_a_seat_survives_a_save():
    match = start(seats=[Seat("  Zoë \n of the very long northern road"), Seat("")])
    assert reloaded(match).seats == match.seats


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"players": 4}, "quarry is played by 2 or 3, not 4"),
        ({"players": 2, "bots": ["random"] * 3}, "the table seats 2"),
        ({"bots": ["misr"]}, "did you mean 'miser'"),
        ({"seed": MAX_SEED + 1}, "a seed is a whole number"),
    ],
)
def test_an_impossible_table_is_refused(options, complaint):
    with pytest.raises(InputError, match=complaint):
        start(**options)


@pytest.mark.parametrize("seed", [MAX_SEED, -MAX_SEED, 0])
def test_the_furthest_seeds_save(seed):
    assert reloaded(start(seed=seed)).world.seed == seed


def test_a_state_is_a_scenario():
    match = start()
    play(match, "take 3", "lay 1,1", "end", "end")
    assert start(scenario=match.state()).state() == match.state()


def test_keys_left_out_take_their_new_game_values():
    assert start(scenario={"round": 7}).state() == start().state() | {"round": 7}


def test_a_scenario_forgives_case_and_spaces_and_reads_none_as_null():
    written = {"Title": "x", " GOLD ": "None", "Stones": [{"At": [1, 2], "ROCK": "Red Marble"}]}
    state = start(scenario=written).state()
    assert (state["gold"], state["stones"]) == ([3, 3], [{"at": [1, 2], "rock": "red-marble"}])


def test_a_scenario_may_name_a_preset_which_the_player_may_overrule():
    scenario = {"preset": "short-game"}
    assert start(scenario=scenario).setup.preset == "short-game"
    assert start(scenario=scenario, preset="usual").setup.preset == "usual"


@pytest.mark.parametrize(
    ("scenario", "complaint"),
    [
        ({"glod": [1, 1]}, "unknown key 'glod'; did you mean 'gold'"),
        ({"stones": [{"at": [0, 0], "rokc": 1}]}, r"stones\[0\]: .*did you mean 'rock'"),
        ({"stones": [{"at": [0, 0], "rock": "granit"}]}, r"stones\[0\].rock: .*mean 'granite'"),
        ({"stones": [{"at": [0, 0], "AT": [1, 1]}]}, r"stones\[0\].at is given twice"),
        ({"stones": [{}]}, r"stones\[0\]: object missing required field at"),
        ({"stones": [{"at": [0, 10**15 + 1]}]}, r"stones\[0\].at\[1\]: expected int <="),
        ({"stones": [{"at": [0, 0]}] * 2}, "stones: two share a square"),
        ({"gold": [1, -1]}, r"gold\[1\]: expected int >= 0"),
        ({"gold": [1]}, "gold: there is one amount for each seat"),
        ({"rules": 3}, "rules: expected a section"),
    ],
)
def test_an_impossible_scenario_is_refused_by_its_key(scenario, complaint):
    with pytest.raises(InputError, match=f"^scenario: {complaint}"):
        start(scenario=scenario)


def test_a_scenario_that_could_not_be_saved_is_refused():
    with pytest.raises(InputError, match=r"^scenario: progress: round: expected int >= 1"):
        start(scenario={"round": 0})


def test_a_position_that_breaks_the_rules_code_is_refused_as_impossible():
    fragile = mod("fragile", lambda p: p.system("check", lambda *_: [][0], on=Validate))
    with pytest.raises(InputError, match=r"the position is impossible .*IndexError"):
        start(fragile, scenario={"round": 2})


def test_a_position_with_nothing_to_play_is_refused():
    def register(plugin):
        for kind in start().ruleset.commands:
            plugin.guard(kind, lambda *_: "No.")

    with pytest.raises(InputError, match="nothing can be played"):
        start(mod("stuck", register), scenario={"round": 2})
