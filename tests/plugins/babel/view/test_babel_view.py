"""What the table shows and asks, with no display."""

import re

import pytest

from ecs import let_bots_play
from ecs.turns.bots import think
from game.board.scene import Caption
from game.controls.actions import Action
from game.headless import Headless
from plugins.babel import api
from plugins.babel.bots.reasons import why
from plugins.babel.rules.steering import ties_that_matter
from tests.plugins.babel.positions import RICH, building, host, new, position, roster, row

WIDE, NARROW = (1280, 720), (480, 800)
DESERT = "1,0 desert", "1,1 desert", "2,0 desert", "2,1 desert"


def shown(screen, seconds=0):
    """The pictures on the board, after that long."""
    for _ in range(round(seconds * 5)):
        screen.app.update(0.2)
    return [item for drawing in screen.frame().board.now() for item in drawing.items()]


def names(items):
    return {item.picture for item in items}


def captions(items):
    return [item.picture.text for item in items if isinstance(item.picture, Caption)]


@pytest.mark.parametrize(
    ("tiles", "state", "matters"),
    [
        ((), {"hosts": [host("0,-4")]}, False),
        (DESERT, {"hosts": [host("2,1")]}, False),
        (DESERT, {"hosts": [host("2,1")], "walls": [{"at": [1, 0], "edge": "e"}]}, True),
        (DESERT, {"hosts": [host("2,1")], "buildings": [building("2,0", "tower")]}, False),
        (
            DESERT,
            {"hosts": [host("2,1", "colossus")], "buildings": [building("2,0", "tower")]},
            True,
        ),
        ((*DESERT[:2], "2,0 forest", DESERT[3]), {"hosts": [host("2,1")]}, True),
    ],
)
def test_a_tie_is_asked_about_only_when_it_can_matter(tiles, state, matters):
    # Without the farmland at 0,1, which would make one way an occupation.
    lane = position("heaven").state()["tiles"][1:]
    more = position("heaven", *tiles).state()["tiles"][5:]
    match = position("heaven", tiles=[*lane, *more], **state)
    assert api.steering_choices(match.world)
    assert bool(ties_that_matter(match.world)) == matters
    Headless(match).settle()
    assert (match.log.lines == []) == matters


def test_letting_heaven_move_steers_into_a_wall():
    walls = [{"at": [2, 0], "edge": "n"}]
    match = position("heaven", *DESERT, hosts=[host("2,1")], walls=walls)
    Headless(match).act(Action.END_TURN)
    assert match.log.lines == ["steer 1 2,0 nw", "heaven"]


def test_done_warns_before_it_wastes_a_hit_and_not_before_it_spares_a_swarm():
    match = position("hits", me={"army": 2}, dice=[6, 1], hosts=[host("0,-3")])
    screen = Headless(match)
    screen.press("Done")
    assert "You still have 1 die that would hit." in screen.text()
    assert not match.log.lines
    screen.press("Hit")
    assert match.log.lines == ["hit 6 1"]
    match = position("hits", dice=[6], hosts=[host("0,-1", "swarm")])
    Headless(match).press("Done")
    assert match.log.lines == ["done"]


@pytest.mark.parametrize(
    ("rival", "glory"),
    [(3, "Nimrod would take"), (4, "Nimrod and Kubaba would share"), (5, "Kubaba would take")],
)
def test_the_last_piece_says_who_would_win(rival, glory):
    leaders = [RICH, RICH | {"prestige": rival}]
    text = Headless(position("action", babel=[0] * 8, leaders=leaders)).text()
    assert f"The last piece ends the game. {glory} the glory. Finish Babel" in text
    assert "last piece" not in Headless(position("action", babel=[0] * 7)).text()


@pytest.mark.parametrize("size", [WIDE, NARROW])
def test_god_is_seen_and_falls_before_the_ending(size):
    screen = Headless(position("action", babel=[0] * 8), size)
    screen.press("Babel")
    assert "babel/god-furious" in names(shown(screen, 3))
    assert {"babel/god-fallen", "babel/god-crown"} <= names(shown(screen, 3))
    assert "takes the glory." not in screen.text()
    screen.settle()
    assert "Nimrod takes the glory." in screen.text()


def test_a_stage_an_omen_and_the_flood_are_each_played_out():
    screen = Headless(position("action", babel=[0] * 2))
    screen.press("Babel")
    assert "babel/god-watching" in names(shown(screen, 1))
    wrath = {"rules": {"wrath": 1}, "wrath_omens": ["tithe"]}
    screen = Headless(position("heaven", round=6, **wrath))
    screen.act(Action.END_TURN)
    assert "babel/tithe" in names(shown(screen, 1.6))
    assert "He wants a tenth, and is bad at fractions." in screen.text()
    screen = Headless(position("heaven", round=40, **wrath))
    screen.act(Action.END_TURN)
    assert "babel/ark" in names(shown(screen, 1))
    screen.settle()
    assert "The waters came in round 40, with 0 of 9 pieces standing." in screen.text()


def test_an_omen_that_the_tower_has_forestalled_is_neither_threatened_nor_played_out():
    wrath = {"rules": {"wrath": 1}, "wrath_omens": ["last-trumpet", "legion"], "round": 6}
    assert "Last Trumpet next round" in Headless(position("heaven", **wrath)).text()
    screen = Headless(position("heaven", stage=3, **wrath))
    assert "Legion in 14 rounds" in screen.text()
    screen.act(Action.END_TURN)
    assert "babel/cloud" not in names(shown(screen, 1))


def test_a_beacons_site_shows_where_its_hosts_would_really_start():
    wrath = {"rules": {"wrath": 1}, "wrath_omens": ["low-skies"], "round": 7}
    assert set(captions(shown(Headless(position("beacon", *row(9), **wrath))))) == {"1", "2", "3"}


def test_the_tower_and_a_crowd_each_keep_to_their_own_square():
    crowd = [host("3,0", kind) for kind in ("colossus", "ophanim", "swarm") * 2]
    match = position("action", *row(14), seats=4, babel=[0] * 17, hosts=crowd)
    items = shown(Headless(match))
    assert captions(items) == ["6", "×6"]
    storeys = [item for item in items if str(item.picture).startswith("babel/storey")]
    assert storeys
    assert all(item.y + item.width / 6 <= 0.5 for item in storeys)
    (token,) = (item for item in items if item.picture == "babel/colossus")
    assert abs(token.x - 3) + token.width / 2 <= 0.5


def test_the_tower_stands_beside_the_panel_only_where_there_is_room():
    match = position("action", babel=[0, 1])
    assert "2 of 9" in Headless(match).text()
    assert all("Babel 2/9" in Headless(match, size).text() for size in (NARROW, (900, 600)))


@pytest.mark.parametrize("size", [WIDE, NARROW, (760, 480)])
def test_a_tooltip_covers_neither_a_crowd_nor_its_way(size):
    crowd = [host("0,-3", kind) for kind in ("colossus", "warded", "herald", "swarm", "seraph")]
    screen = Headless(position("action", stage=3, hosts=crowd), size)
    screen.settle()
    screen.hover((0, -3))
    words = [m.rect for m in screen.frame().marks if "to kill" in getattr(m.look, "text", "")]
    assert "Roll" in screen.text()
    assert not any(rect.holds(*screen.pixel_of((0, y))) for rect in words for y in (-3, -2, -1))


def test_the_log_needs_no_coordinates_and_every_hint_says_why():
    kinds = set()
    for seed, preset in enumerate(["v0.6", "v0.1", "v0.6"]):
        match = new(seed=seed, preset=preset, players=3, values={"wrath": 3})
        while not match.world.progress.over:
            view = match.view(match.world.progress.active)
            command = next(think(match, view, roster(seed, 3)[view.seat]))
            assert why(view, command).endswith(".")
            for event in match.play(command).events:
                placed = re.search(r"\d,-?\d", event.describe(match.world))
                assert not re.search(r"\d,-?\d", event.describe_on_board(match.world))
                assert event.marked_squares() or not placed
                kinds.add(type(event))
    assert {api.WallBroken, api.TowerFired, api.HostSteered, api.BeaconSited} <= kinds


def test_the_chart_at_the_end_has_the_tower_beside_the_leaders():
    match = new(bots=roster(0, 2))
    let_bots_play(match)
    assert match.ruleset.fortunes(match.world)["Pieces of Babel"] == 9


@pytest.mark.parametrize("commands", range(0, 24, 5))
def test_a_game_given_up_at_any_step_says_so_and_blames_no_flood(commands):
    match = new(players=2, seed=4)
    for _ in range(commands):
        legal = match.legal()
        match.play(next((one for one in legal if one.form == "attack"), legal[0]))
    screen = Headless(match)
    screen.screen.give_up([0, 1])
    screen.settle()
    words = screen.text()
    assert "The game was given up" in words
    assert not re.search("Flood takes|waters|…", words)
