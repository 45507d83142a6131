from functools import partial

import pytest

from ecs import InputError, Stream, let_bots_play
from game.testing import play, start
from plugins.borderlines.api import NAMES, Build, Expand, Recruit, gives
from plugins.borderlines_conquest.grid.deal import steps_from
from plugins.borderlines_conquest.grid.marshal import Wish, follow, wishes

MODS = ["borderlines-conquest"]
RICH = {"gold": 900, "food": 100, "iron": 900}
HOME_ROAD = ["Alder Reach", "Brine Coast"]


def generated(seed=1, settings=(), **options):
    return start(
        "borderlines", seed=seed, mods=MODS, settings=["map=generated", *settings], **options
    )


def frontier(citadel="Larkspur", **scenario):
    """The classic lands under the rules of a generated map."""
    seats = {"frontier": {"capital": "Alder Reach", "citadel": citadel}, "red_march": None}
    return start("borderlines", mods=MODS, scenario=seats | scenario)


def owned(*names, by="player", **more):
    return [{"name": name, "owner": by, **more} for name in names]


def test_the_command_line_still_gets_the_classic_map():
    state = start("borderlines", mods=MODS).state()
    assert state["territories"] == start("borderlines").state()["territories"]
    assert state["frontier"] is None


def test_every_deal_is_different_and_fair(soak):
    states = [generated(seed).state() for seed in range(soak(40, 1000))]
    assert len({str(state["territories"]) for state in states}) == len(states)
    assert len({state["frontier"]["capital"] for state in states}) == 10
    for state in states:
        lands = state["territories"]
        capital, citadel = (NAMES.index(state["frontier"][key]) for key in ("capital", "citadel"))
        assert steps_from(capital)[citadel] >= 4
        assert (lands[capital]["farms"], lands[capital]["barracks"]) == (1, 1)
        assert state["selected"] == NAMES[capital]
        assert [sum(x["owner"] == side for x in lands) for side in ("player", "enemy")] == [2, 2]
        assert [sum(x["terrain"] == t for x in lands) for t in ("forest", "mountain")] == [4, 2]
    assert generated(3).state() == states[3]


def test_a_generated_state_is_a_scenario_and_a_scenario_keeps_its_own_map():
    match = generated(5)
    play(match, "recruit")
    assert start("borderlines", mods=MODS, scenario=match.state()).state() == match.state()
    assert generated(scenario="last-stand").state()["frontier"] is None
    assert generated(scenario={"gold": 7}).state()["frontier"] is not None
    with pytest.raises(InputError, match="frontier: the capital is the player's"):
        frontier(citadel="Frostmere")


def test_a_land_with_no_road_to_the_capital_pays_nothing_and_gets_no_help():
    match = frontier(
        army=30,
        red_host=25,
        red_march=["Frostmere", "Brine Coast"],
        territories=owned("Frostmere", by="enemy"),
    )
    assert match.state()["income"]["gold"] == 10 + 6 + 9 // 2
    assert match.ruleset.text(match.world).endswith("it will fall.")
    assert gives(match.world, "create_route") == "Supply, +5 gold a turn"
    play(match, "create-route")
    assert match.state()["income"]["gold"] == 10 + 6 + (9 + 10) // 2 + 5
    assert match.ruleset.text(match.world).endswith("will cost 15 army.")


def test_routes_join_neighbours_and_yield_more_between_terrains():
    match = frontier(routes=[HOME_ROAD], territories=owned("Ember Pass", "Ironwood"), **RICH)
    assert "share no border" in match.play("link Alder Reach, Ironwood").error
    before = match.state()["income"]
    play(match, "link Ember Pass, Ironwood")
    assert match.state()["income"]["gold"] == before["gold"] + 5 + 4
    play(match, "select Ember Pass", "create-route")
    assert match.state()["income"]["iron"] == before["iron"] + 2


def test_harvests_follow_the_terrain_and_the_granary_has_a_limit():
    match = frontier(army=10, food=115, territories=owned("Ironwood", "Dawnmarch", farms=1))
    assert match.state()["income"]["food"] == 15 + 10 + 5 - 10
    spoiled = [e.food for e in play(match, "end") if type(e).__name__ == "FoodSpoiled"]
    assert (spoiled, match.state()["food"]) == ([15], 120)


def test_each_barracks_recruits_once_a_turn():
    match = frontier(**RICH)
    play(match, "recruit")
    assert "once a turn" in match.play("recruit").error
    play(match, "build barracks", "recruit", "end")
    assert gives(match.world, "recruit") == "+8 army, 2 left this turn"
    assert match.state()["army"] == 18 + 2 * 8


def test_a_broken_host_lies_low_for_a_turn():
    march = {"red_host": 12, "red_march": ["Frostmere", "Brine Coast"], "routes": [HOME_ROAD]}
    match = frontier(territories=owned("Frostmere", by="enemy"), **march)
    play(match, "end")
    assert (match.state()["red_host"] > 7, match.state()["red_march"]) == (True, None)
    play(match, "end")
    assert match.state()["red_march"] is not None


def test_storming_the_citadel_unites_the_realm():
    match = frontier(army=43, red_host=10, territories=owned("Hollow Crown"))
    assert match.state()["defence"]["Larkspur"] == 8 + 30 + 5
    play(match, "select Larkspur", "expand")
    assert (match.state()["result"], match.state()["red_host"]) == ("won", 0)
    assert {land["owner"] for land in match.state()["territories"]} == {"player"}


def wins(seeds, bot="marshal", **options):
    matches = [generated(seed, bots=[bot], **options) for seed in seeds]
    for match in matches:
        let_bots_play(match, 60)
    return sum(match.world.progress.result == "won" for match in matches)


def test_barracks_and_recruits_alone_lose(soak):
    seeds = range(1000, 1000 + soak(4, 100))
    assert wins(seeds, "recruiter") < len(seeds) / 4


@pytest.mark.full
@pytest.mark.parametrize("without", ["farm", "fort", "link"])
def test_food_forts_and_routes_each_matter(without):
    seeds = range(1000, 1100)
    assert wins(seeds, settings=[f"costs.{without}.gold=1000000"]) < wins(seeds) - 15


def whims(view, dice, doubt, patience):
    """The marshal's wishes, less some at random, and with a longer build-up before it attacks."""
    building_up = view.progress.round <= patience
    for wish in wishes(view):
        if dice.below(10) >= doubt and not (building_up and isinstance(wish.command, Expand)):
            yield wish
    if building_up:
        yield Wish(dice.choice([Recruit(), Build("farm")]), "")


def tries_to_win(seed, preset="war", most=2000):
    for attempt in range(most):
        match, dice = generated(seed, preset=preset), Stream(attempt, "whim")
        wished = partial(whims, dice=dice, doubt=attempt % 4, patience=attempt // 4 % 5)
        while match.world.progress.result is None and match.world.progress.round < 60:
            for command in follow(match.view(0), wished):
                assert match.play(command).ok
        if match.world.progress.result == "won":
            return attempt + 1
    return None


def test_every_generated_map_can_be_won(soak):
    assert [seed for seed in range(1000, 1000 + soak(4, 300)) if not tries_to_win(seed)] == []
