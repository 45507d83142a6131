"""What a page is told beyond its picture: words to read out, and how far Back and a drag can go."""

import json

import pytest

from game.online.owner import admit_owner
from game.testing import start
from tests.game.online.visitors import Tab


def seated(hosted, game, **more):
    table = hosted.host.start(start(game, **more))
    tab = hosted.browser(table, 0)
    tab.fill("Name", "Ana")
    return table, tab


def told(tab, name):
    return [update[name] for update in map(json.loads, tab.heard) if name in update]


def hear(tab, *keys):
    for key in keys:
        for down in (True, False):
            tab.do("key", name=key, down=down)
    return told(tab, "here")[-1]


def news(tab):
    return [line for lines in told(tab, "news") for line in lines]


def test_a_land_a_price_a_reason_and_the_log_are_read_out(hosted):
    _, tab = seated(hosted, "borderlines")
    assert hear(tab, "TAB") == "Brine Coast: plains, yours."
    tab.do("steer", action="right")
    assert hear(tab, "ENTER") == "Cinder Vale: plains, neutral, selected."
    farm = hear(tab, "E", "TAB", "TAB", "TAB")
    assert farm.startswith("Build farm 30 gold 5 food")
    assert "Unavailable: Cinder Vale is not yours." in farm
    hear(tab, "ENTER", "SPACE")
    assert sum(line.startswith("Cinder Vale is not yours") for line in news(tab)) == 1
    assert sum(line.startswith("Turn 1 income") for line in news(tab)) == 1


def test_a_piece_in_hand_says_where_the_nearest_enemy_is(hosted):
    pieces = [("white", "king", [0, 0]), ("red", "pawn", [0, 9]), ("red", "knight", [-1, 4])]
    listed = [dict(zip(("side", "kind", "at"), piece, strict=True)) for piece in pieces]
    _, tab = seated(hosted, "siege", scenario={"pieces": listed})
    assert hear(tab, "TAB") == (
        "0, 0: your king, picked up. Nearest enemy: knight, 4 north and 1 west."
    )


def test_a_screen_reader_with_no_keys_places_a_tile(hosted):
    table, tab = seated(hosted, "babel")
    tab.do("steer", action="next")
    assert "empty. Place the tile" in told(tab, "here")[-1]
    tab.do("steer", action="confirm")
    assert table.match.log.lines[0].startswith("place")
    assert any(line.startswith("Ana places") for line in news(tab))
    assert "Take one action" in news(tab)[-1]


def test_the_log_so_far_is_no_news_to_one_who_joins(hosted):
    table, first = seated(hosted, "borderlines")
    first.press("End turn")
    assert news(hosted.browser(table, 0)) == []


def test_back_closes_a_dialog_then_a_page_and_never_the_game(hosted):
    _, tab = seated(hosted, "borderlines")
    tab.press("Menu", "Settings", "Confirm: keyboard")
    depths = [told(tab, "depth")[-1]]
    for _ in range(3):
        tab.do("back")
        depths.append(told(tab, "depth")[-1])
    assert depths == [2, 1, 0, 0]
    tab.press("Menu")
    hear(tab, "J")
    assert tab.app.settings.keys == {}


@pytest.mark.parametrize(("full", "switch"), [(None, None), (True, "on"), (False, "off")])
def test_the_full_screen_switch_is_as_the_browser_says(hosted, full, switch):
    _, tab = seated(hosted, "borderlines")
    tab.press("Menu", "Settings")
    tab.do("size", size=(360, 640), full=full)
    spot = tab.app.surface.spots.get("Full screen")
    assert (spot and spot.label) == (switch and f"Full screen: {switch}")


@pytest.mark.parametrize("game", ["borderlines", "siege", "babel"])
def test_what_a_drag_brings_into_sight_was_sent_before_it(hosted, game):
    _, tab = seated(hosted, game)
    tab.do("size", size=(360, 640), fingers=True)
    tab.app.settle()
    sent = {(mark.look, mark.rect) for mark in tab.app.marks}
    tab.do("scroll", area="panel", to=10**6)
    offset = tab.app.surface.areas["panel"].offset
    tab.do("scroll", area="panel", to=(offset := min(offset, 600)))
    shown = [mark for mark in tab.app.marks if mark.area == "panel" and not mark.visible.empty]
    assert offset > 0
    assert shown
    assert {(m.look, m.rect._replace(y=m.rect.y + offset)) for m in shown} <= sent


def test_continue_is_in_sight_on_coming_back_to_the_menu(hosted):
    owner = Tab(hosted, admit_owner(hosted.host), (360, 640))
    owner.do("size", size=(360, 640), fingers=True)
    owner.do("scroll", area="menu", to=400)
    owner.press("Borderlines", "Classic", "Start", "End turn", "Menu", "Leave")
    if "Main menu" in owner.controls():
        owner.press("Main menu")
    spot = owner.app.surface.spots["Continue"]
    assert spot.visible == spot.rect
