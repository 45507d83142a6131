"""Defence, Towers, the Army's dice and what a hit does."""

import pytest

from game.testing import play
from plugins.babel import api
from tests.plugins.babel.positions import (
    building,
    held,
    host,
    legal,
    load_dice,
    position,
    refusal,
    row,
    spots,
    told,
)


def defences(match):
    return [api.present_defence(match.world, one) for one in api.hosts(match.world)]


def battle(*hosts, army=1, **keys):
    return position("action", *row(4), me={"army": army}, hosts=list(hosts), **keys)


def test_an_attack_needs_a_host():
    assert "no Host" in refusal(battle(), "attack")


@pytest.mark.parametrize(("seats", "base"), [(2, 4), (3, 5), (4, 5)])
@pytest.mark.parametrize("stage", [1, 2, 3])
def test_defence_follows_the_stage(seats, base, stage):
    kinds = ["ophanim", "warded", "colossus", "swarm", "seraph"]
    match = battle(*(host("1,0", kind) for kind in kinds), seats=seats, stage=stage)
    assert defences(match) == [base + stage - 1 + extra for extra in (0, 2, 2, 0, 0)]


def test_heralds_guard_the_others_in_their_feature_and_stack():
    heralds = host("1,0", "herald"), host("4,0", "herald")
    assert defences(battle(*heralds, host("2,0"), host("0,1"))) == [6, 6, 8, 4]
    assert defences(battle(host("0,0", "herald"), host("0,0"))) == [4, 4]


def test_a_warded_host_in_stage_three_takes_three_sixes(monkeypatch):
    match = battle(host("4,0", "warded"), army=4, seats=3, stage=3)
    (warded,) = api.hosts(match.world)
    assert (defences(match), api.hit_chance(match.world, warded)) == ([9], 1 / 6)
    assert api.kill_chance(match.world, warded) == pytest.approx(21 / 6**4)
    load_dice(monkeypatch, 6, 5, 6, 6)
    play(match, "attack")
    assert legal(match) == ["done", "hit 6 1"]
    assert "takes a 6" in refusal(match, "hit 5 1")
    assert "No unspent die" in refusal(match, "hit 4 1")
    play(match, "hit 6 1", "hit 6 1")
    assert (match.state()["dice"], match.state()["hosts"][0]["damage"]) == ([5, 6], 2)
    play(match, "hit 6 1")
    assert (spots(match), match.state()["dice"]) == ([], [])
    assert held(match, "prestige") == [1, 0, 0]


@pytest.mark.parametrize(("face", "step"), [(2, "place"), (3, "hits")])
def test_a_die_plus_two_must_reach_the_defence(monkeypatch, face, step):
    match = battle(host("4,0"), seats=3)
    load_dice(monkeypatch, face)
    assert f"rolls {face}; the easiest Host needs 3" in told(match, play(match, "attack"))[1]
    assert match.state()["step"] == step


@pytest.mark.parametrize(
    ("kind", "hits"), [("ophanim", 1), ("herald", 1), ("seraph", 2), ("swarm", 2), ("colossus", 4)]
)
def test_hits_to_kill(monkeypatch, kind, hits):
    match = battle(host("4,0", kind), army=5)
    load_dice(monkeypatch, *[6] * 5)
    events = play(match, "attack", *["hit 6 1"] * hits)
    assert [event.host for event in events if isinstance(event, api.HostKilled)] == [1]
    assert any("shield" in line for line in told(match, events)) == (kind == "seraph")


def test_damage_stays_and_done_ends_the_step(monkeypatch):
    match = battle(host("4,0", "seraph"), army=2)
    load_dice(monkeypatch, 6, 6)
    play(match, "attack", "hit 6 1", "done")
    state = match.state()
    assert (state["hosts"][0]["damage"], state["dice"], state["active"]) == (1, [], 1)


def test_defences_are_fixed_at_the_roll(monkeypatch):
    match = battle(host("1,0", "herald"), host("2,0"), army=3)
    load_dice(monkeypatch, 2, 3, 4)
    play(match, "attack", "hit 2 1")
    assert (legal(match), defences(match)) == (["done", "hit 4 2"], [6])


def test_a_swarms_ophanim_come_too_late_for_this_roll_and_lose_no_game(monkeypatch):
    match = battle(host("0,0", "swarm", damage=1), host("4,0"), army=3)
    load_dice(monkeypatch, 6, 6, 6)
    play(match, "attack", "hit 6 1")
    assert match.state()["hosts"][1:] == [host("0,0", id=n, damage=0) for n in (3, 4, 5)]
    assert "after the roll" in refusal(match, "hit 6 3")
    play(match, "hit 6 2")
    assert (match.state()["step"], match.state()["result"]) == ("place", None)


def shots(match):
    return [(e.tower, e.host) for e in play(match, "attack") if isinstance(e, api.TowerFired)]


def test_each_tower_rolls_once_at_the_oldest_host_that_it_may_target():
    towers = [building(at, "tower", 1) for at in ("1,0", "0,-1", "0,1", "0,-4")]
    hosts = host("4,0", "warded"), host("3,0"), host("1,0"), host("0,-3"), host("0,1", "warded")
    assert shots(battle(*hosts, buildings=towers)) == [((1, 0), 2), ((0, -1), 4)]


@pytest.mark.parametrize(("owners", "fires"), [((1, 0, 0), (1, 0)), ((2, 1, 1), (3, 0))])
def test_of_merged_towers_the_attackers_fires_or_else_the_oldest(owners, fires):
    sites = zip(("3,0", "1,0", "2,0"), owners, strict=True)
    towers = [building(at, "tower", owner) for at, owner in sites]
    assert shots(battle(host("4,0"), buildings=towers, seats=3)) == [(fires, 1)]


@pytest.mark.parametrize(("faces", "prestige"), [((2,), [1, 1]), ((1, 1), [0, 0])])
def test_a_towers_hit_pays_its_owner_and_its_kill_the_attacker(monkeypatch, faces, prestige):
    match = battle(host("4,0"), buildings=[building("1,0", "tower", 1)])
    left = load_dice(monkeypatch, *faces)
    play(match, "attack")
    assert (held(match, "prestige"), left) == (prestige, [])


def test_what_a_tower_kills_changes_the_armys_targets(monkeypatch):
    tower = [building("1,0", "tower")]
    load_dice(monkeypatch, 6, 2, 6, 2)
    match = battle(host("1,0", "herald"), host("2,0"), buildings=tower)
    play(match, "attack")
    assert legal(match, "hit") == ["hit 2 2"]
    assert api.leader(match.world).prestige_by_source == {"tower-hits": 1, "kills": 1}
    match = battle(host("2,0", "swarm", damage=1), buildings=tower)
    play(match, "attack")
    assert legal(match, "hit") == ["hit 2 2", "hit 2 3", "hit 2 4"]


def test_the_suggestion_kills_the_nearest_with_the_lowest_dice():
    hosts = [host("4,0"), host("3,0", "warded"), host("2,0"), host("1,0", "swarm", damage=1)]
    match = position("hits", *row(4), me={"army": 4}, hosts=hosts, dice=[6, 1, 3, 2])
    assert list(map(str, api.suggested_hits(match.world))) == ["hit 2 3", "hit 3 1", "hit 6 2"]
