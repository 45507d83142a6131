"""Banks, Beacons, the march, strikes and arrivals."""

from collections import Counter

import pytest

from game.testing import play
from plugins.babel import api
from tests.plugins.babel.positions import (
    PRESETS,
    RICH,
    building,
    held,
    host,
    legal,
    position,
    refusal,
    row,
    spots,
    squares,
    tiles,
    told,
)


@pytest.mark.parametrize(
    ("river", "names"),
    [
        ("", "nw"), ("n", "nw"), ("e", "nw"), ("s", "nw"), ("w", "nw"),
        ("ns", "nw ne"), ("ew", "nw se"),
        ("ne", "nw ne"), ("es", "nw se"), ("sw", "nw sw"), ("nw", "nw ne"),
        ("nes", "nw ne se"), ("esw", "nw se sw"), ("nsw", "nw ne sw"), ("new", "nw ne se"),
    ],
)  # fmt: skip
def test_banks(river, names):
    assert list(api.banks(river)) == names.split()


def test_only_the_wide_bank_of_a_bend_touches_babel():
    routes = position("heaven", tiles=tiles("0,1 farmland ne")).world.index(api.Routes)
    assert len(api.banks("ne")["nw"]) == 3
    assert routes.distance == {api.FOUNDATION: 0, ((0, 1), "nw"): 1}


def test_the_first_beacon_is_four_steps_off_by_either_bank():
    match = position("heaven", hosts=[host("0,-4")])
    (invader,) = api.hosts(match.world)
    assert len(api.route(match.world, invader)) == api.rounds_to_strike(match.world, invader) == 4
    assert legal(match) == ["heaven", "steer 1 0,-3 ne", "steer 1 0,-3 nw"]


@pytest.mark.parametrize("bank", ["nw", "ne"])
def test_the_table_may_steer_a_tie(bank):
    match = position("heaven", hosts=[host("0,-4")])
    assert "can be steered to" in refusal(match, "steer 1 0,-2 nw")
    play(match, f"steer 1 0,-3 {bank}")
    assert "no open tie" in refusal(match, "steer 1 0,-3 nw")
    play(match, "heaven")
    assert spots(match) == [("0,-3", bank)]


def test_otherwise_the_seed_decides():
    matches = [position("heaven", hosts=[host("0,-4")], seed=seed) for seed in range(8)]
    assert {play(m, "heaven") and spots(m)[0][1] for m in matches} == {"nw", "ne"}


FIELD = tiles(*(f"{x},{y} hills" for x in range(3) for y in range(3) if x or y))


def test_each_steer_fixes_the_first_open_tie():
    match = position("heaven", tiles=FIELD, hosts=[host("2,2", "seraph")])
    assert legal(match, "steer") == ["steer 1 1,2 nw", "steer 1 2,1 nw"]
    play(match, "steer 1 1,2 nw")
    assert legal(match, "steer") == ["steer 1 0,2 nw", "steer 1 1,1 nw"]
    play(match, "steer 1 0,2 nw", "heaven")
    assert squares(match) == ["0,2"]


def test_a_tie_behind_a_wall_is_open_only_if_an_older_host_breaks_it_first():
    keys = {"tiles": FIELD + tiles("3,2 hills"), "walls": [{"at": [2, 2], "edge": "e"}]}
    assert not legal(position("heaven", hosts=[host("3,2", "seraph")], **keys), "steer")
    match = position("heaven", hosts=[host("3,2"), host("3,2", "seraph")], **keys)
    assert legal(match, "steer") == ["steer 2 1,2 nw", "steer 2 2,1 nw"]


@pytest.mark.parametrize(
    ("kind", "confusion", "to"),
    [
        *((kind, None, "4,0") for kind in ("ophanim", "warded", "herald", "colossus", "swarm")),
        ("seraph", None, "3,0"),
        ("ophanim", "march-of-heaven", "3,0"),
        ("seraph", "march-of-heaven", "2,0"),
    ],
)
def test_how_far_hosts_move(kind, confusion, to):
    match = position("heaven", *row(5), stage=3, confusion=confusion, hosts=[host("5,0", kind)])
    play(match, "heaven")
    assert squares(match) == [to]


@pytest.mark.parametrize(
    ("preset", "between", "to"),
    [("v0.6", "lake", "2,0"), ("v0.6", "forest ns", "2,0"), ("v0.6", "forest ew", "1,0"),
     ("v0.5", "forest n", "2,0"), ("v0.6", "forest n", "1,0"), ("v0.5", "forest", "1,0")],
)  # fmt: skip
def test_water_stops_a_host(preset, between, to):
    far = "2,0 hills w" if between.endswith("ew") else "2,0 hills"
    match = position("heaven", f"1,0 {between}", far, preset=preset, hosts=[host("2,0")])
    play(match, "heaven")
    assert squares(match) == [to]


def test_a_wall_costs_one_step_and_changes_no_route():
    walls = [{"at": [1, 0], "edge": "e"}]
    match = position("heaven", tiles=FIELD, walls=walls, hosts=[host("2,0"), host("2,0")])
    assert api.rounds_to_strike(match.world, api.hosts(match.world)[0]) == 3
    play(match, "heaven")
    assert (squares(match), match.state()["walls"]) == (["2,0", "1,0"], [])


def test_a_seraph_breaks_a_wall_and_crosses():
    walls = [{"at": [2, 0], "edge": "e"}]
    match = position("heaven", *row(3), walls=walls, hosts=[host("3,0", "seraph")])
    play(match, "heaven")
    assert squares(match) == ["2,0"]


def test_a_colossus_razes_what_it_walks_onto_and_stops():
    built = [building("3,0", "brickworks", 1), building("2,0", "tower")]
    keys = {"stage": 3, "confusion": "march-of-heaven", "buildings": built}
    match = position("heaven", *row(4), hosts=[host("4,0", "colossus")], **keys)
    assert "Colossus 1 razes Kubaba's Brickworks at 3,0." in told(match, play(match, "heaven"))
    assert (squares(match), match.state()["buildings"]) == (["3,0"], built[1:])
    assert api.feature_at(match.world, (1, 0)).harvesters == []


def test_a_strike_takes_the_newest_piece_but_no_stage_or_prestige():
    match = position("heaven", babel=[0, 0, 1], me={"prestige": 4}, hosts=[host("0,-1")])
    play(match, "heaven")
    state = match.state()
    assert (state["babel"], state["stage"], state["hosts"]) == ([0, 0], 2, [])
    assert held(match, "prestige") == [4, 0]


@pytest.mark.parametrize(
    ("babel", "hosts", "left", "result"),
    [
        ([], ["0,-1"], 1, None),
        ([], ["0,0"], 1, None),
        ([], ["0,0", "0,0", "0,0"], 3, None),
        ([0], ["0,-1", "0,1"], 1, None),
        ([], ["0,-1", "0,1"], 2, "lost"),
        ([], ["0,-1", "0,0"], 2, "lost"),
        ([], ["0,0", "0,-1"], 2, "lost"),
    ],
)
def test_only_an_arrival_at_a_held_foundation_loses(babel, hosts, left, result):
    match = position("heaven", babel=babel, hosts=[host(at) for at in hosts])
    play(match, "heaven")
    assert spots(match) == [("0,0", "nw")] * left
    assert (match.state()["result"], match.state()["winners"]) == (result, [])
    assert (match.state()["step"] == "over") == bool(result)


LIT = [{"at": [x, 0], "bank": "nw"} for x in (2, 3)]


def arrivals(rounds, **keys):
    matches = [position("heaven", *row(3), **{"beacons": LIT, "round": n} | keys) for n in rounds]
    foretold = api.forecast(matches[0].world, len(matches))
    came = [play(match, "heaven") and len(spots(match)) for match in matches]
    assert came == foretold
    return came


def test_arrivals_by_cadence():
    assert arrivals(range(11, 16), stage=2) == [0, 1, 1, 1, 0]
    assert arrivals(range(1, 5)) == [0, 0, 1, 1]
    assert arrivals(range(1, 4), seats=3) == [0, 1, 1]
    assert arrivals(range(2, 6), seats=3, stage=3, preset="v0.5") == [1, 2, 1, 2]
    assert arrivals(range(2, 4), seats=4, stage=2) == [2, 2]


def test_arrivals_in_the_older_presets():
    assert [arrivals([7], preset="v0.4", stage=stage) for stage in (1, 2, 3)] == [[1], [2], [2]]
    match = position("heaven", *row(3), preset="v0.1", beacons=LIT, stage=2)
    play(match, "heaven")
    assert match.state()["hosts"] == [host(f"{n + 1},0", id=n, damage=0) for n in (1, 2)]


@pytest.mark.parametrize("preset", PRESETS)
def test_no_beacon_no_arrivals(preset):
    match = position("heaven", preset=preset, round=8)
    play(match, "heaven")
    assert spots(match) == []


THIRD = {"ophanim": 2, "warded": 1, "herald": 1, "colossus": 1, "swarm": 1}


@pytest.mark.parametrize(
    ("preset", "stage", "weights"),
    [
        ("v0.6", 1, {"ophanim": 6}),
        ("v0.6", 2, {"ophanim": 4, "warded": 2}),
        ("v0.5", 3, THIRD),
        ("v0.6", 3, THIRD | {"seraph": 2}),
        ("v0.1", 3, {"ophanim": 3, "seraph": 1}),
    ],
)
def test_kinds_are_rolled_and_beacons_picked_at_random(preset, stage, weights):
    rules = {"arrivals": "stage", "arrivals_by_stage": [100] * 3}
    odds = {kind: weight / sum(weights.values()) for kind, weight in weights.items()}
    came = []
    for seed in range(10):
        keys = {"preset": preset, "stage": stage, "rules": rules, "seed": seed}
        match = position("heaven", *row(3), beacons=LIT, **keys)
        came += [e for e in play(match, "heaven") if isinstance(e, api.HostArrived)]
    assert api.arrival_odds(match.world) == pytest.approx(odds)
    seen = {kind: n / 1000 for kind, n in Counter(event.kind for event in came).items()}
    assert seen == pytest.approx(odds, abs=0.04)
    assert 450 < sum(event.at == (2, 0) for event in came) < 550


@pytest.mark.parametrize(
    ("seats", "first_round", "counts"), [(2, 3, (1, 1, 2)), (3, 2, (1, 2, 3)), (4, 2, (1, 3, 4))]
)
def test_beacons_are_sited_before_heaven_moves(seats, first_round, counts):
    for stage, count in enumerate(counts, start=1):
        for number, owed in ((first_round - 1, 0), (first_round, count)):
            match = position("action", seats=seats, active=seats - 1, stage=stage, round=number)
            play(match, "pass")
            while sites := legal(match, "beacon"):
                assert (match.state()["active"], match.world.progress.shared) == (0, True)
                play(match, sites[0])
            assert (len(match.state()["beacons"]), match.state()["step"]) == (owed, "heaven")


def test_where_a_beacon_may_go():
    board = tiles(*row(2), "1,1 forest ns", "1,2 lake s", "1,-1 lake")
    board[0]["river"] = "n"
    board += tiles("2,-1 lake", "3,-1 forest")
    match = position("beacon", tiles=board, round=5, stage=3, beacons=LIT[:1])
    assert legal(match) == ["beacon 1,1 ne", "beacon 1,1 nw"]
    assert "empty square" in refusal(match, "beacon 1,0 nw")
    assert "already" in refusal(match, "beacon 2,0 nw")
    assert "no route" in refusal(match, "beacon 3,-1 nw")
    for bad in ("1,2 nw", "0,0 nw", "1,1 se", "9,9 nw"):
        assert "a bank that Hosts can walk" in refusal(match, f"beacon {bad}")


@pytest.mark.parametrize("preset", PRESETS[1:])
def test_with_no_dry_approach_the_beacon_waits(preset):
    match = position("action", "1,1 hills", preset=preset, active=1, round=3)
    assert "waits" in told(match, play(match, "pass"))[-1]
    assert match.state()["step"] == "heaven"


def test_a_new_stage_calls_for_beacons_at_once_and_before_the_bonus():
    leaders = [{}, RICH | {"schemes": ["false-prophet"]}, {}]
    match = position("action", leaders=leaders, active=1, round=5, babel=[0] * 4)
    play(match, "babel", "beacon 0,-4 nw")
    assert (match.state()["step"], match.state()["active"]) == ("beacon", 1)
    play(match, "beacon 0,1 ne")
    assert (match.state()["step"], match.world.progress.shared) == ("bonus", False)
    play(match, "continue")
    assert match.state()["active"] == 2
