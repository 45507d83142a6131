"""The actions other than Attack, the Stages, victory and the order of play."""

import pytest

from game.testing import play
from plugins.babel import api
from tests.plugins.babel.positions import (
    POOR,
    PRESETS,
    RICH,
    building,
    held,
    host,
    legal,
    new,
    place_far_off,
    position,
    refusal,
    row,
    tiles,
)


def spent(match):
    mine = match.state()["leaders"][0]
    return {name: 20 - mine[name] for name in RICH if mine[name] != 20}


@pytest.mark.parametrize(
    ("kind", "terrain", "price"),
    [
        ("farmstead", "farmland", {"wood": 1, "food": 1}),
        ("sawmill", "forest", {"wood": 2}),
        ("brickworks", "hills", {"wood": 1, "brick": 1}),
        ("mine", "mountain", {"wood": 1, "metal": 1}),
        ("tower", "desert", {"wood": 2, "metal": 1}),
    ],
)
def test_building(kind, terrain, price):
    match = position("action", f"1,0 {terrain}")
    play(match, f"build {kind} 1,0")
    assert match.state()["buildings"] == [building("1,0", kind)]
    assert (spent(match), held(match, "prestige")) == (price, [1, 0])
    assert (match.state()["active"], match.state()["step"]) == (1, "place")


def test_where_buildings_may_not_go():
    built = [building("1,0", "brickworks"), building("2,0", "tower", 1)]
    match = position("action", *row(3), "-1,0 lake", buildings=built)
    assert "stands on forest" in refusal(match, "build sawmill 3,0")
    assert "harvester in that feature already" in refusal(match, "build brickworks 3,0")
    assert "Tower already" in refusal(match, "build tower 3,0")
    assert "one building" in refusal(match, "build tower 1,0")
    assert "stands on land" in refusal(match, "build tower -1,0")
    assert "no tile" in refusal(match, "build tower 0,0")
    assert "did you mean 'sawmill'" in refusal(match, "build sawmil 1,0")
    assert "no free hills" in api.unavailable(match.world, "brickworks")


def test_leaders_may_share_a_feature():
    match = position("action", *row(2), buildings=[building("1,0", "brickworks", 1)])
    assert legal(match, "build brickworks") == ["build brickworks 2,0"]


def test_with_nothing_only_pass_is_left():
    match = position("action", me=POOR)
    assert legal(match) == ["pass"]
    assert refusal(match, "babel") == "You need another 1 food, 1 wood and 1 brick."
    assert [name for name in api.ACTIONS if not api.unavailable(match.world, name)] == ["pass"]


def test_walls_come_in_twos():
    match = position("action", "1,1 hills", "-1,1 lake")
    edges = ["0,-2 n", "0,-3 n", "0,-4 n", "0,1 e"]
    assert legal(match, "build wall") == [f"build wall {edge}" for edge in edges]
    assert "two land tiles" in refusal(match, "build wall 0,-1 n")
    assert "two land tiles" in refusal(match, "build wall -1,1 e")
    play(match, "build wall 0,-2 n")
    assert legal(match) == [f"wall {edge}" for edge in edges[1:]]
    assert "already" in refusal(match, "wall 0,-2 n")
    play(match, "wall 1,1 w")
    assert match.state()["walls"] == [{"at": [0, -2], "edge": "n"}, {"at": [0, 1], "edge": "e"}]
    assert (spent(match), held(match, "prestige")) == ({"wood": 1}, [1, 0])


def test_one_wall_if_only_one_fits():
    match = position("action", tiles=tiles(*row(2)))
    play(match, "build wall 1,0 e")
    assert (match.state()["active"], held(match, "prestige")) == (1, [1, 0])


@pytest.mark.parametrize(("preset", "allowed"), list(zip(PRESETS, (1, 0, 0, 1), strict=True)))
def test_which_presets_have_walls_and_seraphs(preset, allowed):
    match = position("action", preset=preset, stage=3)
    assert bool(legal(match, "build wall")) == allowed
    assert ("seraph" in api.arrival_odds(match.world)) == allowed


@pytest.mark.parametrize(
    ("preset", "stage", "price"),
    [
        ("v0.6", 1, {"brick": 1, "wood": 1, "food": 1}),
        ("v0.6", 2, {"brick": 2, "wood": 2, "metal": 1}),
        ("v0.6", 3, {"brick": 3, "wood": 2, "metal": 2, "food": 1}),
        ("v0.1", 1, {"brick": 2, "food": 1}),
        ("v0.1", 2, {"brick": 4, "food": 1}),
        ("v0.1", 3, {"brick": 6, "food": 2}),
    ],
)
def test_a_piece_follows_the_stage_and_not_the_height(preset, stage, price):
    match = position("action", preset=preset, stage=stage)
    play(match, "babel")
    assert (spent(match), held(match, "prestige")[0]) == (price, stage + 1)
    assert (match.state()["babel"], match.state()["stage"]) == ([0], stage)


@pytest.mark.parametrize(("seats", "pieces"), [(2, 3), (3, 5), (4, 6)])
@pytest.mark.parametrize("stage", [1, 2])
def test_a_stage_begins_after_the_piece_is_paid_for(seats, pieces, stage):
    match = position("action", seats=seats, babel=[1] * (pieces * stage - 1))
    assert match.state()["stage"] == stage
    play(match, "babel")
    assert (match.state()["stage"], held(match, "prestige")[0]) == (stage + 1, stage + 1)


def test_no_piece_while_a_host_is_on_the_foundation():
    assert "Foundation" in refusal(position("action", hosts=[host("0,0")]), "babel")


@pytest.mark.parametrize(("rival", "winners"), [(3, [0]), (4, [0, 1]), (5, [1])])
def test_the_last_piece_wins_at_once(rival, winners):
    leaders = [RICH | {"schemes": ["frenzied-works"]}, {"prestige": rival}]
    match = position("action", babel=[1] * 8, leaders=leaders)
    events = play(match, "babel")
    state = match.state()
    assert (state["result"], state["step"], state["winners"]) == ("won", "over", winners)
    assert (state["score"], match.legal()) == (max(4, rival), [])
    assert ("Resources unspent", "brick", 17, 0) in events[-1].figures()


def test_one_person_runs_two_leaders_and_scores_their_sum():
    match = new(players=1, scenario={"leaders": [{"prestige": 3}, {"prestige": 4}]})
    assert (len(match.seats), match.state()["score"]) == (2, 7)


def test_muster_stops_at_five():
    match = position("action", me={"army": 4})
    play(match, "muster")
    assert (spent(match), held(match, "army")) == ({"food": 1, "metal": 1}, [5, 1])
    assert "at most 5" in refusal(position("action", me={"army": 5}), "muster")


def test_barter_is_free_once_a_turn():
    match = position("action")
    play(match, "barter wood metal")
    assert (spent(match), match.state()["step"]) == ({"wood": 4, "metal": -1}, "action")
    assert "this turn's free Barter" in refusal(match, "barter food metal")
    play(match, "pass")
    assert "Place the drawn tile" in refusal(match, "barter food metal")
    place_far_off(match)
    assert len(legal(match, "barter")) == 16


def test_barter_needs_four_alike():
    match = position("action", me=dict.fromkeys(RICH, 3))
    assert refusal(match, "barter wood metal") == "You need another 1 wood."
    assert "4 alike" in refusal(match, "barter food,wood,brick metal")
    assert "unknown resource" in refusal(match, "barter gold metal")


def test_in_the_first_design_barter_is_the_action():
    match = position("action", preset="v0.1", me=POOR | {"food": 2, "brick": 1})
    assert legal(match, "barter") == [f"barter food,food,brick {get}" for get in sorted(RICH)]
    assert "any 3" in refusal(match, "barter food metal")
    assert str(match.play("barter brick, food, food metal").command).endswith("d,food,brick metal")
    assert [held(match, name)[0] for name in RICH] == [0, 0, 0, 1]
    assert match.state()["active"] == 1


def test_a_round_goes_from_the_first_leader_and_the_next_becomes_first():
    match, order = position("place", seats=3, first=1), []
    while match.state()["step"] == "place":
        order.append((match.state()["active"], match.world.progress.shared))
        place_far_off(match)
        play(match, "pass")
    assert order == [(1, False), (2, False), (0, False)]
    assert (legal(match), match.state()["active"]) == (["heaven"], 1)
    assert match.world.progress.shared
    play(match, "heaven")
    assert [match.state()[key] for key in ("round", "first", "active")] == [2, 2, 2]
