import pytest

from ecs import InputError, let_bots_play
from game.testing import play, start
from plugins.siege import api
from plugins.siege_campaign import guide
from plugins.siege_campaign.rules.relics import Choose
from plugins.siege_campaign.values import Values
from tests.plugins.siege.positions import layout_of, reloaded
from tests.plugins.siege_campaign.runs import campaign, fight, run

KING = {(0, 0): "K"}


def red(match):
    return set(match.world.index(api.Board).armies["red"])


@pytest.mark.parametrize("army", guide.ARMY.choices)
@pytest.mark.parametrize("seed", range(5))
def test_the_first_wave_lands_on_its_marks_and_can_be_struck_in_round_two(army, seed):
    match = run(seed=seed, values={"starting_army": army}, bots=["tactician"])
    marked = {tuple(one["at"]) for one in campaign(match)["landings"]}
    let_bots_play(match, 1)
    assert (match.state()["round"], red(match)) == (2, marked)
    assert any(move.to in marked for move in match.world.legal(api.Move))


def test_clearing_a_wave_offers_three_relics_and_a_whole_turn():
    match = fight(KING | {(1, 1): "p"}, "passage", reserve={}, campaign={"spent": ["passage"]})
    play(match, "move 0,0 1,1")
    state = campaign(match)
    assert (state["wave"], len(set(state["offer"])), state["spent"]) == (2, 3, [])
    assert state["landings"]
    assert api.unmoved(match.world) == [(1, 1)]
    assert not match.undo().ok
    assert match.play("end").error == "Choose a relic first."
    play(match, f"choose {state['offer'][1]}", "end")
    assert campaign(match)["relics"] == ["passage", state["offer"][1]]


@pytest.mark.parametrize(("breaks_at", "wave", "left"), [(2, 2, 0), (1, 1, 2)])
def test_a_broken_wave_flees_when_the_turn_ends(breaks_at, wave, left):
    match = fight(KING, campaign={"breaks_at": breaks_at})
    play(match, "end", "end")
    assert (campaign(match)["wave"], len(red(match)), match.state()["points"]) == (wave, left, 0)


def test_a_wave_that_is_outlasted_leaves_its_survivors():
    match = fight(KING)
    play(match, *["end"] * 2 * match.world.values(Values).campaign.rounds)
    assert (campaign(match)["wave"], len(red(match))) == (2, 2)


def test_a_great_wave_is_not_over_until_its_second_line_has_landed():
    match = run(scenario={"campaign": {"wave": 7}})
    play(match, "end", "end")
    first, second = red(match), {tuple(one["at"]) for one in campaign(match)["landings"]}
    play(match, "end", "end")
    assert red(match) == first | second != first


def test_making_ready_keeps_the_streak_and_a_wave_that_drags_on_stops_paying():
    match = run(scenario={"streak": 5})
    play(match, "end")
    assert match.state()["streak"] == 5
    match = fight(KING | {(1, 1): "q", (9, 9): "duke"}, boss="duke", campaign={"age": 11})
    play(match, "move 0,0 1,1")
    assert match.state()["points"] == 0


def test_prices_rise_with_each_copy_owned():
    match = fight(KING, points=999)
    for kind, at in zip(api.for_sale(match.world), api.placements(match.world), strict=False):
        before = api.price(match.world, kind)
        assert match.play(api.Buy(kind, at)).ok
        assert api.price(match.world, kind) > before


def test_uncovering_a_square_ends_undo_but_not_in_the_classic_game():
    layout = KING | {(1, 0): "P", (0, 1): "N"}
    match = fight(layout, values={"fog": True})
    play(match, "move 1,0 2,0")
    assert match.undo().ok
    play(match, "move 0,1 2,2")
    assert not match.undo().ok
    classic = start("siege", values={"fog": True})
    play(classic, "move 0,1 2,2")
    assert classic.undo().ok


AMBUSH = {(0, 0): "Q", (-9, -8): "K", (3, 0): "n", (5, 0): "r"}


@pytest.mark.parametrize(("preset", "left"), [("rank-1", "Q"), ("rank-3", "r")])
def test_from_rank_three_the_enemy_steps_aside_to_spring_an_ambush(preset, left):
    match = fight(AMBUSH, preset=preset)
    play(match, "end")
    let_bots_play(match)
    assert layout_of(match)[0, 0] == left


@pytest.mark.parametrize(("preset", "left"), [("rank-1", "r"), ("rank-3", "P")])
def test_from_rank_three_the_enemy_refuses_a_losing_exchange(preset, left):
    match = fight({(0, 0): "P", (-1, 1): "P", (-9, -8): "K", (5, 0): "r"}, preset=preset)
    play(match, "end")
    let_bots_play(match)
    assert layout_of(match)[0, 0] == left


def test_an_ambush_on_the_last_king_is_warned_of():
    assert api.last_king_in_danger(fight(KING | {(3, 0): "n", (5, 0): "r"}, preset="rank-3").world)
    assert not api.last_king_in_danger(
        fight(KING | {(3, 0): "n", (5, 0): "b"}, preset="rank-3").world
    )


@pytest.mark.parametrize(
    ("keys", "error"),
    [
        ({"relics": ["spur"]}, "campaign.relics: unknown relic 'spur'; did you mean 'spurs'"),
        ({"relics": ["net", "net"]}, "given twice"),
        ({"wave": 10}, "the last is 9"),
        ({"lives": 2}, "a boss is red"),
        ({"landings": [{"kind": "king", "at": (5, 5)}]}, "unknown enemy 'king'"),
    ],
)
def test_an_impossible_run_is_refused_with_its_key(keys, error):
    with pytest.raises(InputError, match=error):
        fight(KING, campaign=keys)


def test_every_army_and_rank_but_the_first_is_earned():
    match = run()
    assert set(guide.ARMY.choices) == set(match.world.values(Values).armies)
    locked = {choice for _, choice in match.ruleset.locks}
    assert locked == {*guide.ARMY.choices[1:], "rank-2", "rank-3", "rank-4", "rank-5"}


def test_a_whole_run_is_won_with_eight_relics_and_earns_its_achievements():
    matches = (run(seed=seed, bots=["tactician"]) for seed in range(20))
    match = next(m for m in matches if let_bots_play(m) and m.state()["result"] == "won")
    assert sum(isinstance(outcome.command, Choose) for outcome in match.outcomes) == 8
    events = [event for outcome in match.outcomes for event in outcome.events]
    earned = {one.id for one in guide.ACHIEVEMENTS for e in events if one.earned(match.world, e)}
    assert {"rank-1", "boss-slayer"} <= earned
    assert "rank-2" not in earned
    assert reloaded(match).state() == match.state()


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.full) for n in range(1, 40))]
)
def test_it_plays_to_an_end_under_fog_with_the_other_mods(seed):
    mods = ["siege-fairy", "siege-hazards", "siege-campaign"]
    options = {"values": {"fog": True}, "preset": f"rank-{5 - seed % 5}", "bots": ["tactician"]}
    match = start("siege", seed=seed, mods=mods, **options)
    let_bots_play(match)
    assert match.state()["over"]
    assert reloaded(match).state() == match.state()


def test_search_bears_a_playout_that_the_enemy_ends():
    match = fight(KING | {(0, 5): "q", (5, 1): "r", (5, -1): "r"}, bots=["search:8"])
    assert let_bots_play(match, 1)
