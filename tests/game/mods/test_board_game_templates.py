"""The games that `mods new` writes with no view: `market` and `roles`."""

import csv

import pytest

from ecs import Cast, InputError, Purse, Stream, Track, let_bots_play
from ecs.core.onlooker import OnlookerView
from ecs.core.standings import winners
from game.headless import Headless
from game.mods.scaffold import TEMPLATES
from game.testing import assert_conforms, play, start

CAST = {"cast": {"roles": ["keeper", "wrecker", "keeper", "wrecker", "keeper"]}}


@pytest.fixture(autouse=True)
def games(mods):
    for kind in ("market", "roles"):
        mods("new", kind, "--kind", kind)


def all_send(match, *lines):
    events = play(match, *(f"{line} as {seat}" for seat, line in enumerate(lines)))
    return [event.describe(match.world) for event in events]


@pytest.mark.parametrize(
    ("kind", "most", "sizes"), [("market", 120, (2, 4)), ("roles", 100, (5, 8))]
)
def test_each_is_short_and_its_bot_plays_it_to_the_end(kind, most, sizes):
    code = [file for file in (TEMPLATES / kind).glob("*.py") if file.name != "test_mod.py"]
    assert sum(len(file.read_text("utf-8").splitlines()) for file in code) <= most
    for players in sizes:
        match = start(kind, bots=[start(kind).ruleset.table.bots[0]] * players)
        assert all(outcome.ok for outcome in let_bots_play(match))
        assert match.world.progress.over
        assert match.ruleset.tutorial and not match.ruleset.view


@pytest.mark.full
@pytest.mark.parametrize("kind", ["market", "roles"])
def test_each_conforms(kind, home):
    assert_conforms(home / "mods" / kind)


def test_the_sheet_has_forty_cards():
    rows = list(csv.DictReader((TEMPLATES / "market/cards.csv").read_text("utf-8").splitlines()))
    assert len(rows) >= 40
    assert {"id", "name", "copies", "points"} <= rows[0].keys()


def test_gathering_works_every_workshop_of_that_trade_until_the_bank_is_dry():
    towns = [["coppice"], ["coppice", "carvers-loft"]]
    scenario = {
        "active": 1,
        "piles": [{"name": "town", "seat": n, "cards": cards} for n, cards in enumerate(towns)],
        "purses": [{"tokens": {"wood": 5}}],
    }
    match = start("market", scenario=scenario)
    (told,) = play(match, "gather wood")
    assert told.describe(match.world) == "Brook gathers 2 wood. Workshops pay Brook and Alder."
    assert [Purse.of(match.world, seat)["wood"] for seat in (None, 0, 1)] == [0, 1, 4]
    assert match.ruleset.scores(match.world) == [0, 1]
    assert match.play("gather wood").error == "There is no such token in the bank."


def test_a_card_is_planned_and_then_built_by_its_name():
    scenario = {"piles": [{"name": "market", "cards": ["long-bridge"]}]}
    match = start("market", scenario=scenario | {"purses": [{"seat": 0, "tokens": {"wood": 3}}]})
    assert match.play("build Long Bridge").error == "You need 1 more wood and 3 more wool."
    play(match, "plan long-bridge", "gather clay", *["gather wool", "gather iron"] * 2)
    play(match, "build long bridge")
    assert match.ruleset.scores(match.world) == [5, 0]


def test_wreckers_know_each_other_and_samples_keep_to_what_a_seat_knows():
    match = start("roles", scenario=CAST)
    assert match.view(0).one(Cast).roles == ["keeper", *"????"]
    assert match.view(1).one(Cast).teams == ["?", "wreckers", "?", "wreckers", "?"]
    assert OnlookerView(match.world).one(Cast).roles == list("?????")
    casts = [match.view(0).sample(Stream(n, "sample")).world.one(Cast) for n in range(40)]
    assert len({tuple(cast.seats("wreckers")) for cast in casts}) == 6
    assert all(cast.roles[0] == "keeper" for cast in casts)
    with pytest.raises(InputError, match="share out these roles"):
        start("roles", scenario={"cast": {"roles": ["keeper"] * 5}})


def test_a_prisoner_cannot_douse_and_the_last_wreck_wins_for_the_team():
    match = start("roles", scenario=CAST | {"tracks": [{"name": "wrecks", "at": 6}]})
    votes = [f"lock-up {suspect}" for suspect in (1, 0, 1, 0, 1)]
    assert all_send(match, *votes) == ["Bay is locked up, by 3 votes."]
    assert [len(match.legal(seat)) for seat in range(5)] == [1, 1, 1, 2, 1]
    told = all_send(match, "done", "done", "done", "douse", "done")
    assert told == ["Night 1: 1 lamp went out, with Bay locked up."]
    assert Track.of(match.world, "wrecks").at_the_end
    assert winners(match.world) == match.view(0).one(Cast).seats("wreckers") == [1, 3]


def test_the_townsfolk_pick_on_no_seat_when_they_know_nothing():
    prisoners = set()
    for seed in range(20):
        match = start("roles", seed=seed, bots=["townsfolk"] * 5)
        let_bots_play(match, 1)
        prisoners |= {purse.seat for purse in match.world.all(Purse) if purse["lock"]}
    assert prisoners == set(range(5))


def test_the_vote_that_the_tutorial_asks_for_is_carried():
    tutorial = start("roles").ruleset.tutorial
    match = start("roles", seed=tutorial.seed, bots=tutorial.bots, scenario=tutorial.scenario)
    let_bots_play(match)
    assert play(match, "lock-up 1 as 0")[0].describe(match.world).startswith("Bay is locked up")


def test_a_tie_goes_to_the_smaller_town_and_the_end_says_so():
    purses = [{"seat": seat, "tokens": {"fame": 20}} for seat in (0, 1)]
    piles = [{"name": "town", "seat": 0, "cards": ["coppice"]}]
    match = start("market", bots=["human", "builder"], scenario={"purses": purses, "piles": piles})
    play(match, "gather iron", "gather iron")
    screen = Headless(match, (360, 640))
    screen.settle()
    assert "Brook wins on the tie-break" in screen.text()


@pytest.mark.parametrize("kind", ["market", "roles"])
def test_a_new_game_is_against_bots_and_its_log_says_that_it_begins(kind):
    match = start(kind)
    assert match.ruleset.suggestion.bots[1] in match.ruleset.table.bots
    assert "The game begins." in Headless(match, seats=[0]).text()
