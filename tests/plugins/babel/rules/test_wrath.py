"""The Wrath of Heaven: each Omen, the Flood, and the balance."""

import statistics
from collections import Counter

import pytest

from ecs import InputError, let_bots_play
from ecs.formats.saves import load_save, save_of
from game.testing import play
from plugins.babel import api
from plugins.babel.rules.cards import omen_face
from tests.plugins.babel.positions import (
    PRESETS,
    building,
    held,
    host,
    load_dice,
    new,
    position,
    roster,
    row,
    ruleset,
    squares,
    told,
)

FAR_BEACON = [{"at": [9, 0]}]


def under(omen, step, *more_tiles, **keys):
    """Round 7 at wrath 1, when two Leaders' first Omen has just fallen."""
    return position(
        step, *more_tiles, **{"round": 7} | keys, rules={"wrath": 1}, wrath_omens=[omen]
    )


def test_without_wrath_a_game_has_no_trace_of_it():
    match = new(values={"wrath": 0})
    assert "wrath_omens" not in match.state()
    assert save_of(match).snapshot == save_of(new()).snapshot
    assert "wrath" not in match.world.streams


def test_a_game_is_dealt_one_omen_of_each_rank():
    deals = {tuple(new(seed=n, values={"wrath": 1}).state()["wrath_omens"]) for n in range(40)}
    omens = new().world.values(api.Wrath).omens
    assert len(deals) == 9
    assert all([omens[name].rank for name in deal] == [1, 2, 3, 4, 5, 6] for deal in deals)


def test_an_omen_falls_as_its_round_begins_and_lasts():
    match = under("tithe", "heaven", round=6)
    assert api.cost(match.world, "babel") == {"brick": 1, "wood": 1, "food": 1}
    said = told(match, match.play("heaven").events)
    assert "Omen: Tithe. A piece costs another 1 food." in said
    assert api.cost(match.world, "babel") == {"brick": 1, "wood": 1, "food": 2}
    assert api.cost(under("tithe", "action", round=30).world, "babel")["food"] == 2


def test_heaven_outruns_the_tower_but_the_price_of_a_piece_does_not():
    world = under("last-trumpet", "action", hosts=[host("0,-2")]).world
    assert api.defence(world, api.hosts(world)[0]) == 6
    assert "colossus" in api.arrival_odds(world)
    assert api.beacons_owed(world) == 2
    assert api.cost(world, "babel") == {"brick": 1, "wood": 1, "food": 1}


@pytest.mark.parametrize(("omen", "landed"), [("low-skies", "3,0"), ("tithe", "9,0")])
def test_low_skies_fling_a_new_host_down_its_road(omen, landed):
    match = under(omen, "heaven", *row(9), beacons=FAR_BEACON)
    play(match, "heaven")
    assert squares(match) == [landed]


def test_tailwind_and_legion():
    match = under("tailwind", "heaven", *row(9), hosts=[host("9,0")])
    play(match, "heaven")
    assert squares(match) == ["7,0"]
    assert api.forecast(under("legion", "action", round=6).world, 2) == [1, 2]


def test_a_clenched_fist_is_one_arrival_in_five():
    odds = api.arrival_odds(under("clenched-fist", "action").world)
    assert odds == pytest.approx({"ophanim": 0.8, "fist-of-god": 0.2})


@pytest.mark.parametrize(
    ("omen", "kind", "left"),
    [
        ("tithe", "fist-of-god", 3),
        ("heavy-hand", "ophanim", 3),
        ("heavy-hand", "fist-of-god", 2),
        ("thunderbolts", "ophanim", 3),
        ("brimstone", "fist-of-god", 1),
    ],
)
def test_what_a_round_costs_a_tower_of_five(omen, kind, left):
    match = under(omen, "heaven", babel=[0, 1, 0, 1, 0], hosts=[host("0,-1", kind)])
    play(match, "heaven")
    assert match.state()["babel"] == [0, 1, 0, 1, 0][:left]


@pytest.mark.parametrize(("beacons", "left"), [([], 1), (FAR_BEACON, 2)])
def test_after_the_open_eye_a_table_that_lets_no_host_in_gets_lightning(beacons, left):
    match = under("open-eye", "heaven", *row(9), babel=[0, 1], beacons=beacons)
    play(match, "heaven")
    assert len(match.state()["babel"]) == left


def test_neither_a_spare_blow_nor_lightning_takes_the_foundation():
    match = under("thunderbolts", "heaven", babel=[0], hosts=[host("0,-1", "fist-of-god")])
    play(match, "heaven")
    assert (match.state()["babel"], match.state()["hosts"], match.state()["round"]) == ([], [], 8)


def test_a_fist_of_god_is_worth_three_prestige(monkeypatch):
    fist = host("0,-2", "fist-of-god", damage=2)
    match = under("tithe", "action", hosts=[fist], buildings=[building("0,-1", "tower", 1)])
    load_dice(monkeypatch, 6)
    play(match, "attack")
    assert held(match, "prestige") == [3, 1]


def test_the_flood_ends_round_forty_and_the_position_loads():
    match = under("tithe", "heaven", round=40, babel=[0] * 8)
    assert isinstance(match.play("heaven").events[-1], api.Flooded)
    assert load_save(ruleset(), save_of(match)).state()["result"] == "lost"
    assert position("heaven", round=40).play("heaven").events[0].round == 41


@pytest.mark.parametrize(
    ("omen", "height", "schemes", "result"),
    [
        ("tithe", 5, [], None),
        ("tithe", 4, [], "lost"),
        ("tithe", 4, ["false-prophet"], None),
        ("thunderbolts", 7, [], None),
        ("thunderbolts", 6, [], "lost"),
    ],
)
def test_the_flood_does_not_wait_for_a_lost_game(omen, height, schemes, result):
    match = under(omen, "heaven", round=38, babel=[0] * height, me={"schemes": schemes})
    play(match, "heaven")
    assert load_save(ruleset(), save_of(match)).state()["result"] == result


def test_four_leaders_build_higher_under_wrath():
    heights = [api.full_height(new(players=4, values={"wrath": n}).world) for n in range(4)]
    assert heights == [18, 21, 21, 21]


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(("players", "wrath"), [(1, 1), (3, 2), (4, 3)])
def test_a_table_that_only_passes_loses_and_is_never_swamped(preset, players, wrath):
    match = new(preset=preset, players=players, values={"wrath": wrath})
    while not match.world.progress.over:
        match.play((match.world.legal(api.Pass, api.Heaven) or match.legal())[0])
    assert match.state()["result"] == "lost"
    assert match.state()["round"] <= 40
    leaders = len(match.state()["leaders"])
    match.world.one(api.Babel).stage = 3
    lit = api.scale(match.world).beacons[-1]
    assert max(api.arrivals(match.world, n, lit) for n in range(1, 41)) <= leaders + 1


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"values": {"wrath": 4}}, "wrath"),
        ({"scenario": {"wrath_omens": ["frogs"], "rules": {"wrath": 1}}}, "unknown Omen 'frogs'"),
        ({"scenario": {"wrath_omens": ["tithe"]}}, "only a game with wrath"),
        ({"values": {"wrath_omens": {"tithe": {"sends": {"imp": 5}}}}}, "unknown Host 'imp'"),
    ],
)
def test_bad_wrath_is_named(options, complaint):
    with pytest.raises(InputError, match=complaint):
        new(**options)


def test_every_card_has_a_picture_and_a_joke_of_its_own():
    world = new().world
    values = world.values(api.Values)
    faces = [api.card_face(world, card) for card in (*values.confusion, *values.schemes)]
    faces += [omen_face(world, omen) for omen in world.values(api.Wrath).omens]
    assert all(face.text and face.joke for face in faces)
    assert len({face.joke for face in faces}) == len({face.sprite for face in faces}) == 19


@pytest.mark.full
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize(("wrath", "least", "most"), [(1, 70, 85), (2, 40, 60), (3, 10, 30)])
def test_the_balance(players, wrath, least, most):
    results, rounds = Counter(), []
    for seed in range(900_000, 900_200):
        match = new(seed=seed, players=players, values={"wrath": wrath}, bots=roster(seed, players))
        let_bots_play(match)
        results[match.world.progress.result] += 1
        rounds.append(match.world.progress.round)
    assert least <= results["won"] / 2 <= most
    assert 20 <= statistics.mean(rounds) <= max(rounds) <= 40


@pytest.mark.full
@pytest.mark.parametrize("wrath", [0, 1])
def test_each_character_takes_half_a_fair_share_of_four_leader_games(wrath):
    glory, seated = Counter(), Counter()
    for seed in range(900_000, 900_250):
        bots = roster(seed, 4)
        match = new(seed=seed, players=4, values={"wrath": wrath}, bots=bots)
        let_bots_play(match)
        if best := api.winners(match.world):
            seated.update(bots)
            glory.update({bots[seat]: 1 / len(best) for seat in best})
    assert min(glory[bot] / seated[bot] for bot in seated) >= 1 / 8
