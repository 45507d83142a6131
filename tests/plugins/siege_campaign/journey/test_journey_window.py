import pytest

from game.controls.actions import Action
from game.headless import Headless
from game.testing import play
from plugins.siege_campaign.journey.values import terms
from tests.plugins.siege_campaign.journey.fields import (
    CORNERS,
    battle,
    journey,
    offered,
    position,
    progress,
)


def test_a_move_a_blow_the_spoils_and_a_road_on_each_device(ui, hands):
    scenario = position(CORNERS | {(1, 1): "R"}, {(4, 4): "wood"})
    match = ui.play("siege", mods=["siege-campaign"], scenario=scenario)
    for square in ((1, 1), (7, 1), (7, 7)):
        hands.choose(square)
    ui.assert_tidy()
    hands.press("Pick 1")
    hands.choose(ui.screen.view.targets()[2])
    assert progress(match).path == (2,)
    hands.press("End turn")
    assert ui.dialog or progress(match).fight.turn == 2


def test_on_a_phone_an_offer_is_a_dialog_that_can_be_put_aside():
    match = battle({(7, 1): "R"})
    screen = Headless(match, (360, 640))
    screen.choose((7, 1))
    screen.choose((7, 7))
    screen.settle()
    screen.press("Look first")
    screen.press("Choose")
    screen.press("Pick 1")
    assert match.state()["points"] == terms(match.world).pay["battle"] + 8
    assert "Look first" not in screen.text()


@pytest.mark.parametrize(("left", "orders", "warned"), [(1, 1, True), (2, 1, False), (2, 0, True)])
def test_ending_a_turn_asks_first_if_it_kills_or_wounds_an_army_that_has_not_moved(
    left, orders, warned
):
    layout = {(3, 3): ("N", {"name": "Odo", "hearts": left}), (3, 6): ("r", {"aim": [(0, -1)]})}
    match = battle(layout)
    play(match, *["move 0,0 1,0"] * orders)
    screen = Headless(match)
    screen.act(Action.END_TURN)
    assert ("End turn anyway" in screen.text()) == warned


@pytest.mark.parametrize("size", [(1280, 720), (360, 640)])
def test_a_second_press_in_a_shop_buys_nothing_more_and_the_first_can_be_undone(size):
    wares = [{"label": kind, "recruit": kind, "gold": -30} for kind in ("rook", "queen")]
    match = offered({}, *wares, {"label": "Go"}, gold=90, stays=True)
    screen = Headless(match, size)
    screen.settle()
    screen.press("Pick 1")
    screen.press("Pick 1")
    assert (match.state()["points"], "Sold" in screen.text()) == (60, True)
    screen.press("Undo")
    assert match.state()["points"] == 90


def test_the_map_can_be_seen_from_a_battle():
    match = journey()
    play(match, "travel 1")
    screen = Headless(match)
    screen.press("Map")
    assert screen.screen.view.on_map
    screen.act(Action.SPECIAL)
    assert not screen.screen.view.on_map


def test_on_a_phone_the_rank_the_score_and_the_bosses_can_be_reached():
    screen = Headless(battle({}), (360, 1400))
    assert all(words in screen.text() for words in ("Rank 1", "Score 0"))
    screen.press("Boss 2")
    assert "The Gorgon or The Lich" in screen.text()


def test_the_menu_does_not_show_through_round_the_map(ui):
    before = ui.picture().getpixel((60, 30))
    ui.play("siege", mods=["siege-campaign"], values={"road": "map"})
    assert ui.picture().getpixel((60, 30)) != before
    assert ui.app.frame().backdrops


def test_a_battle_begins_with_its_objective_in_sight():
    shown = Headless(journey(), (360, 640))
    shown.screen.surface.memory.scrolled["panel"] = 200
    shown.press("Travel 1")
    shown.settle()
    assert "turns left" in shown.text()
