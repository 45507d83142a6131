import itertools

import pytest

from ecs import InputError, Stream, let_bots_play
from ecs.formats.codes import code_of
from game.testing import play, start
from plugins.borderlines.api import NAMES, dead_end, neighbours, warning


def stores(match):
    return [match.state()[key] for key in ("gold", "food", "iron", "army")]


def land(match, name):
    return match.state()["territories"][NAMES.index(name)]


def holding(*names, **more):
    return {"territories": [{"name": name, "owner": "player"} for name in names], **more}


def test_new_campaign():
    match = start("borderlines")
    state = match.state()
    assert stores(match) == [125, 80, 35, 18]
    assert (state["turn"], state["selected"], state["routes"]) == (1, "Alder Reach", [])
    assert [t["owner"] for t in state["territories"]] == (
        ["player"] * 2 + ["neutral"] * 8 + ["enemy"] * 2
    )
    assert [t["population"] for t in state["territories"]] == [9, 10, 9, 5, 9, 7, 7, 6, 4, 4, 8, 8]
    assert land(match, "Alder Reach") == {
        "name": "Alder Reach", "owner": "player", "terrain": "plains", "population": 9,
        "farms": 1, "mines": 0, "barracks": 1, "forts": 0,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        (["end"], [153, 88.7, 35, 18]),
        (["build farm", "end"], [133, 98.7, 35, 18]),
        (["expand"], [55, 60, 35, 10]),
        (["create-route", "end"], [140, 88.7, 35, 18]),
        (["recruit", "build mine", "end"], [73, 70.9, 33, 26]),
        (["link brine coast,ALDER   reach", "end"], [165, 88.7, 35, 18]),
        (["build barracks", "build fort"], [10, 80, 10, 18]),
    ],
)
def test_worked_examples(commands, expected):
    match = start("borderlines")
    play(match, *commands)
    assert stores(match) == expected


def test_food_never_drifts():
    match = start("borderlines")
    play(match, *["end"] * 1000)
    assert match.state()["food"] == 8780
    assert type(match.state()["food"]) is int


def test_expansion_takes_the_first_foreign_neighbour_and_selects_it():
    match = start("borderlines")
    play(match, "expand")
    assert match.state()["selected"] == "Ember Pass"
    assert land(match, "Ember Pass").items() >= {"owner": "player", "population": 11}.items()


def test_neighbours_share_a_side():
    assert [neighbours(n) for n in (0, 3, 4, 5)] == [[1, 4], [2, 7], [0, 5, 8], [1, 4, 6, 9]]


def test_terrain_cycles_on_any_land():
    match = start("borderlines")
    seen = []
    for _ in range(3):
        play(match, "terrain Larkspur")
        seen.append(land(match, "Larkspur")["terrain"])
    assert seen == ["forest", "mountain", "plains"]


@pytest.mark.parametrize(
    ("before", "command", "hint"),
    [
        (["select Larkspur"], "build farm", "Larkspur is not yours"),
        (["select Larkspur"], "expand", "Larkspur is not yours"),
        (["expand"], "expand", "15 more gold"),
        (["expand", "select Alder Reach"], "expand", "no adjacent territory"),
        (["create-route"], "create-route", "no friendly territory left"),
        (["create-route"], "link Brine Coast, Alder Reach", "already have a route"),
        ([], "link Alder Reach, Ironwood", "Ironwood is not yours"),
        ([], "link Alder Reach, Alder Reach", "two different"),
        ([], "select Ironwod", "did you mean 'Ironwood'"),
        ([], "build frm", "did you mean 'farm'"),
    ],
)
def test_a_refusal_names_the_cause_and_costs_nothing(before, command, hint):
    match = start("borderlines")
    play(match, *before)
    state = match.state()
    assert hint in match.play(command).error
    assert match.state() == state


def test_debt_in_food_does_not_block_what_costs_no_food():
    match = start("borderlines", scenario={"food": -12.5})
    play(match, "build mine")
    assert "17.5 more food" in match.play("build farm").error


def test_twelve_territories_win_and_play_goes_on():
    match = start("borderlines", scenario=holding(*NAMES[:11], selected="Kestrel Bay", turn=9))
    events = play(match, "expand")
    assert "Realm united on turn 9" in events[-1].describe(match.world)
    play(match, "end")
    assert (match.state()["result"], match.state()["score"]) == ("won", 1200 + 2000 - 180)


@pytest.mark.parametrize(
    ("scenario", "commands", "warned", "stuck"),
    [
        ({"gold": 999}, ["build fort", "build barracks"], "no mine", None),
        ({"gold": 999}, ["build fort", "build fort", "recruit"], None, "too little iron"),
        ({"army": 40}, ["recruit"], "1.8 more food than you grow", None),
        ({"army": 60, "food": 8}, ["end"], None, "no food for another farm"),
    ],
)
def test_dead_ends_are_foreseen_and_named(scenario, commands, warned, stuck):
    match = start("borderlines", scenario=scenario)
    said = play(match, *commands)[-1].describe(match.world)
    assert (warned or stuck) in said
    assert bool(dead_end(match.world)) == bool(stuck)


def test_a_fresh_campaign_has_no_warning():
    assert warning(start("borderlines").world) is None


def test_a_dead_end_is_never_left(soak):
    reached = 0
    for seed in range(soak(10, 200)):
        match, dice, stuck = start("borderlines"), Stream(seed, "test"), False
        for _ in range(250):
            match.play(dice.choice([c for c in match.legal() if "terrain" not in str(c)]))
            assert not stuck or dead_end(match.world)
            stuck = bool(dead_end(match.world))
        reached += stuck
    assert reached


@pytest.mark.parametrize("scenario", [None, "lean-years", "two-crowns"])
def test_the_steward_unites_the_realm(scenario):
    match = start("borderlines", bots=["steward"], scenario=scenario)
    let_bots_play(match)
    assert match.state()["result"] == "won"
    assert match.state()["turn"] < 25


@pytest.mark.parametrize(
    ("scenario", "complaint"),
    [
        ({"gold": -1}, "gold"),
        ({"glod": 1}, "did you mean 'gold'"),
        ({"selected": "Atlantis"}, "selected"),
        ({"routes": [["Alder Reach", "Larkspur"]]}, "routes"),
        ({"routes": [["Alder Reach", "Brine Coast"], ["Brine Coast", "Alder Reach"]]}, "twice"),
        ({"territories": [{"name": n, "owner": "enemy"} for n in NAMES[:2]]}, "at least one"),
        ({"territories": [{"name": "Ironwood", "terrain": "swamp"}]}, "terrain"),
    ],
)
def test_an_impossible_scenario_names_its_key(scenario, complaint):
    with pytest.raises(InputError, match=complaint):
        start("borderlines", scenario=scenario)


def test_a_state_is_its_own_scenario():
    match = start("borderlines", seed=5)
    play(match, "expand", "create-route", "end")
    assert start("borderlines", scenario=match.state()).state() == match.state()


def test_a_late_game_code_is_short():
    dice = Stream(3, "test")
    routes = [list(pair) for pair in itertools.combinations(NAMES, 2)]
    dice.shuffle(routes)
    counts = ("population", "farms", "mines", "barracks", "forts")
    lands = [{"name": n, "owner": "player", **{c: dice.below(25) for c in counts}} for n in NAMES]
    late = {"turn": 187, "gold": 98765, "food": 4321.05, "territories": lands, "routes": routes}
    assert len(code_of(start("borderlines", seed=987654, scenario=late))) < 600


def test_a_won_state_may_be_edited_to_fewer_lands_or_an_earlier_turn():
    fewer = start("borderlines", scenario=holding(*NAMES[:11], turn=9, united_on=8)).state()
    earlier = start("borderlines", scenario=holding(*NAMES, turn=3, united_on=8)).state()
    assert (fewer["result"], fewer["united_on"]) == (None, None)
    assert (earlier["result"], earlier["united_on"]) == ("won", 3)
