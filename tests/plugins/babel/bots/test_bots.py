"""The five characters."""

from collections import Counter, defaultdict

import pytest

from ecs import let_bots_play
from ecs.core.ruleset import Source
from ecs.kit.plugin import assemble
from ecs.opening import new_match
from ecs.turns.bots import think
from game.testing import play
from plugins.babel import api
from tests.plugins.babel.positions import (
    POOR,
    RICH,
    building,
    host,
    new,
    position,
    roster,
    row,
    ruleset,
    tiles,
)

BOTS = ("architect", "commander", "industrialist", "engineer", "merchant")
PUBLISHED_GAME = {"walls": False, "seraphs": False}


def choice(match, bot="architect", seat=0):
    return str(next(think(match, match.view(seat), bot)))


@pytest.fixture(scope="module")
def habits():
    """How often each character plays each kind of command, over mixed tables."""
    counts = defaultdict(Counter)
    for game in range(40):
        match = new(seed=game, bots=roster(game, 3))
        for outcome in let_bots_play(match):
            command = outcome.command
            name = command.name if isinstance(command, api.Action) else command.keyword()
            counts[match.seats[outcome.seat].player][name] += 1
    return counts


def test_the_bots_use_every_action_and_card(habits):
    cards = {"play common-tongue", "play frenzied-works", "play false-prophet"}
    assert {*api.ACTIONS, *cards, "steer", "beacon", "hit"} <= set(sum(habits.values(), Counter()))


@pytest.mark.parametrize(
    ("bot", "actions"),
    [
        ("architect", ["babel"]),
        ("commander", ["muster"]),
        ("industrialist", list(api.HARVESTERS)),
        ("engineer", ["tower"]),
        ("engineer", ["wall"]),
        ("merchant", ["scheme"]),
        ("merchant", ["barter"]),
    ],
)
def test_each_character_leads_in_its_own_trade(habits, bot, actions):
    def rate(name):
        return sum(habits[name][action] for action in actions) / habits[name]["place"]

    assert max(BOTS, key=rate) == bot


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("hosts", [["0,0", "0,-1"], ["0,-1", "0,1"]])
def test_all_defend_when_babel_is_in_danger(bot, hosts):
    match = position(
        "action",
        *row(4),
        me={"brick": 0, "wood": 3, "food": 3, "metal": 3},
        hosts=[host(at) for at in hosts],
    )
    assert choice(match, bot) == "attack"


@pytest.mark.parametrize("bot", BOTS)
def test_all_barter_for_the_last_piece_and_build_it(bot):
    me = {"food": 5, "wood": 2, "brick": 2, "metal": 2}
    match = position("action", me=me, babel=[1] * 8, hosts=[host("0,-1")])
    play(match, choice(match, bot))
    play(match, choice(match, bot))
    assert match.state()["result"] == "won"


def test_a_bot_opens_no_stage_that_the_table_cannot_pay_for():
    me = dict.fromkeys(RICH, 1)
    assert choice(position("action", leaders=[me, POOR], babel=[0, 0])) != "babel"
    assert choice(position("action", babel=[0, 0])) == "babel"


def test_a_bot_places_for_the_best_payout():
    match = position("place", *row(2), "2,1 hills", drawn={"terrain": "hills"})
    assert choice(match) == "place 1,1"


def test_a_bot_steers_hosts_under_towers_and_lights_beacons_far_off():
    field = tiles("1,0 hills", "0,1 forest", "1,1 desert")
    for at in ("1,0", "0,1"):
        match = position(
            "heaven", tiles=field, buildings=[building(at, "tower")], hosts=[host("1,1")]
        )
        assert choice(match) == f"steer 1 {at} nw"
    assert choice(position("beacon", *row(6), round=3)) == "beacon 6,0 nw"


@pytest.mark.parametrize(
    ("step", "card", "played"),
    [("confusion", "common-tongue", ""), ("heaven", "false-prophet", " 1 0,-2 nw")],
)
def test_among_people_a_bot_plays_its_card_and_leaves_the_table_to_them(step, card, played):
    scenario = {"step": step, "first": 1, "stage": 2, "confusion": "stalled-works"}
    scenario |= {"leaders": [{}, {"schemes": [card]}], "hosts": [host("0,-1")]}
    match = new(scenario=scenario, bots=["human", "merchant"])
    assert str(let_bots_play(match)[0].command) == f"play {card} 1{played}"
    assert match.world.progress.shared or match.world.progress.active == 0
    assert match.state()["round"] == 1


def test_bots_play_on_when_a_mod_forbids_what_they_want():
    def register(plugin):
        plugin.guard(api.Place, lambda _world, place: "East only." if place.at[0] < 0 else None)
        plugin.guard(api.Attack, lambda _world, _attack: "Peace.")

    modded = assemble(*ruleset().sources, Source("strict", register=register))
    match = new_match(modded, bots=roster(0, 2))
    let_bots_play(match, 20)
    assert min(tile["at"][0] for tile in match.state()["tiles"]) == 0
    assert match.world.progress.round > 6


@pytest.mark.full
@pytest.mark.parametrize("players", [2, 3, 4])
def test_mixed_rosters_win_the_published_game(players):
    results, long_games = Counter(), 0
    for game in range(200):
        bots = roster(game, players)
        match = new(seed=900_000 + game, players=players, values=PUBLISHED_GAME, bots=bots)
        let_bots_play(match)
        results[match.world.progress.result] += 1
        long_games += match.world.progress.round >= 120
    assert results["won"] >= 120
    assert long_games < 4
