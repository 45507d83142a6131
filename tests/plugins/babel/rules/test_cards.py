"""Confusion, Schemes, and what each seat may know."""

from collections import Counter

import msgspec
import pytest

from ecs.core.events import seen_by
from game.testing import play
from plugins.babel import api
from tests.plugins.babel.positions import (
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
    spots,
    squares,
    told,
)


def holding(*cards):
    return RICH | {"schemes": list(cards)}


def confusion_cards(match):
    deck = match.world.one(api.ConfusionDeck)
    return Counter([*deck.pile, *deck.discards, *filter(None, [match.state()["confusion"]])])


def next_round(match):
    while match.state()["step"] != "heaven":
        place_far_off(match)
        play(match, "pass")
    play(match, "heaven")


FIRST_DECK = Counter({"silent-workshops": 2, "lost-ledgers": 2, "fractured-command": 2})


def test_the_confusion_deck_runs_out_before_it_is_reshuffled():
    match, seen = new(values={"tables": {"two": {"first_beacon_round": 99}}}), []
    for _ in range(12):
        seen.append(match.state()["confusion"])
        next_round(match)
    assert Counter(seen[:6]) == Counter(seen[6:]) == FIRST_DECK


@pytest.mark.parametrize(
    ("height", "added"), [(2, ["march-of-heaven", "stalled-works"]), (5, ["broken-swords"])]
)
def test_new_cards_join_the_draw_pile_with_their_stage(height, added):
    match = position("action", babel=[0] * height)
    before = confusion_cards(match)
    play(match, "babel")
    assert confusion_cards(match) == before + Counter(added)
    assert match.world.one(api.ConfusionDeck).discards == []


@pytest.mark.parametrize(
    ("card", "action"), [("stalled-works", "babel"), ("broken-swords", "attack")]
)
def test_cards_that_forbid_an_action(card, action):
    match = position("action", stage=3, confusion=card, hosts=[host("0,-4")])
    assert api.title(card) in refusal(match, action)
    assert api.forbidden_actions(match.world) == [action]


@pytest.mark.parametrize(
    ("lines", "closed"),
    [
        (["build tower 0,1"], [*api.BUILDINGS, "wall"]),
        (["build wall 0,-2 n", "wall 0,-3 n"], [*api.BUILDINGS, "wall"]),
        (["barter wood food", "babel"], ["babel", "barter"]),
        (["muster"], ["muster"]),
        (["scheme", "continue"], ["scheme"]),
        (["pass"], []),
    ],
)
def test_fractured_command_closes_a_kind_of_action_to_the_others(lines, closed):
    match = position("action", confusion="fractured-command")
    play(match, *lines)
    place_far_off(match)
    assert api.forbidden_actions(match.world) == closed
    assert not {command.name for command in match.legal()} & set(closed)
    play(match, "pass", "heaven")
    assert match.world.one(api.Round).taken == {}


def test_fractured_command_lets_the_same_leader_repeat():
    match = position("action", confusion="fractured-command", me=holding("frenzied-works"))
    play(match, "babel", "play frenzied-works", "babel")
    assert match.state()["babel"] == [0, 0]


def test_drawing_a_scheme():
    match = position("action")
    play(match, "scheme")
    assert [held(match, key)[0] for key in ("food", "metal")] == [19, 19]
    assert (len(held(match, "schemes")[0]), match.state()["step"]) == (1, "bonus")


def test_a_scheme_needs_a_card_in_the_pile_or_the_discards():
    every = holding("common-tongue", "frenzied-works", "false-prophet")
    assert "in someone's hand" in refusal(position("action", leaders=[every] * 2), "scheme")
    match = position("bonus", leaders=[every] * 2)
    play(match, "play frenzied-works", "pass")
    place_far_off(match)
    play(match, "scheme")
    assert held(match, "schemes")[1].count("frenzied-works") == 2


def test_the_pauses_come_whatever_the_card():
    match = position("heaven", leaders=[{}, holding("false-prophet")])
    play(match, "heaven")
    assert (match.state()["step"], match.state()["drawn"]) == ("confusion", None)
    assert (legal(match), match.world.progress.shared) == (["continue"], True)
    play(match, "continue")
    place_far_off(match)
    play(match, "pass")
    assert (match.state()["step"], legal(match)) == ("bonus", ["continue"])


def test_common_tongue_cancels_the_card():
    match = position("confusion", confusion="lost-ledgers", leaders=[{}, holding("common-tongue")])
    assert legal(match) == ["continue", "play common-tongue 1"]
    assert "holds no Common Tongue" in refusal(match, "play common-tongue 0")
    assert "no seat -1" in refusal(match, "play common-tongue -1")
    play(match, "play common-tongue 1")
    assert (match.state()["confusion"], match.state()["step"]) == (None, "place")
    assert (held(match, "schemes"), confusion_cards(match)) == ([[], []], FIRST_DECK)


def test_frenzied_works_is_one_more_action_once_a_turn():
    match = position("action", me=holding("frenzied-works", "frenzied-works"))
    play(match, "muster", "play frenzied-works")
    assert "cannot be a Scheme" in refusal(match, "scheme")
    play(match, "barter wood food", "muster")
    assert (held(match, "army"), match.state()["active"]) == ([3, 1], 1)


def test_frenzied_works_brings_no_second_barter():
    match = position("action", me=holding("frenzied-works"))
    play(match, "barter wood food", "pass", "play frenzied-works")
    assert legal(match, "barter") == []


def test_false_prophet_is_one_step_in_place_of_the_move_once_a_phase():
    walls = [{"at": [1, 0], "edge": "e"}]
    leaders = [holding("false-prophet")] * 2
    match = position(
        "heaven", *row(3), leaders=leaders, walls=walls, hosts=[host("1,0"), host("0,-3")]
    )
    assert legal(match, "play false-prophet 1 1") == ["play false-prophet 1 1 2,0 nw"]
    assert "not into Babel" in refusal(match, "play false-prophet 1 1 0,0 nw")
    play(match, "play false-prophet 1 1 2,0 nw")
    assert squares(match) == ["2,0", "0,-3"]
    assert "already" in refusal(match, "play false-prophet 0 2 0,-4 nw")
    play(match, "heaven")
    assert (squares(match), match.state()["walls"]) == (["2,0", "0,-2"], walls)


def test_false_prophet_leads_a_host_off_the_foundation():
    match = position("heaven", me=holding("false-prophet"), hosts=[host("0,0"), host("0,-1")])
    assert len(legal(match, "play false-prophet 0 1")) == 4
    play(match, "play false-prophet 0 1 0,1 ne", "heaven")
    assert (spots(match), match.state()["result"]) == ([("0,1", "ne"), ("0,0", "nw")], None)


def test_a_misled_colossus_still_razes():
    keys = {"buildings": [building("2,0", "tower")], "hosts": [host("1,0", "colossus")]}
    match = position("heaven", *row(2), me=holding("false-prophet"), **keys)
    play(match, "play false-prophet 0 1 2,0 nw")
    assert match.state()["buildings"] == []


def everything_seen(match, seat):
    view = match.view(seat)
    components = [view.components(entity) for entity in match.world.entities()]
    probes = [match.parse(f"play common-tongue {n}") for n in range(2)]
    return (
        match.state(seat),
        match.ruleset.text(view),
        match.legal(seat),
        [view.refusal(probe) for probe in probes],
        msgspec.json.encode([components, view.all(api.SchemeDeck), view.all(api.Hand)]),
    )


@pytest.mark.parametrize("step", ["confusion", "action", "bonus", "heaven"])
def test_a_seat_cannot_tell_which_card_another_holds(step):
    seen = []
    for seed, card in enumerate(["common-tongue", "frenzied-works", "false-prophet"]):
        keys = {"confusion": "lost-ledgers", "hosts": [host("0,-2")], "seed": seed}
        match = position(step, me=holding(card), **keys)
        assert match.state(0)["leaders"][0]["schemes"] == [card]
        seen.append(everything_seen(match, 1))
    assert seen[0] == seen[1] == seen[2]
    assert seen[0][0]["leaders"][0]["schemes"] == ["hidden"]


def test_the_log_never_names_a_drawn_scheme():
    match = position("action")
    events = play(match, "scheme")
    (card,) = held(match, "schemes")[0]
    assert told(match, events) == ["Nimrod draws a Scheme for 1 food and 1 metal."]
    assert [seen_by(events, seat)[0].card for seat in (0, 1)] == [card, "hidden"]


@pytest.mark.parametrize(
    ("step", "line", "undone"),
    [
        ("place", "place 1,0", True),
        ("action", "barter wood food", True),
        ("action", "babel", True),
        ("heaven", "steer 1 0,-3 ne", True),
        ("action", "scheme", False),
        ("action", "attack", False),
        ("bonus", "continue", False),
        ("confusion", "continue", False),
        ("heaven", "heaven", False),
    ],
)
def test_undo_never_goes_past_a_draw_or_a_roll(step, line, undone):
    keys = {"hosts": [host("0,-4")], "drawn": {"terrain": "hills"}}
    match = position(step, me=holding("false-prophet"), **keys)
    before = match.state()
    play(match, line)
    assert match.undo().ok == undone == (match.state() == before)
