"""The owner's menus on the smallest phone."""

import re

import pytest

from game.online.owner import admit_owner
from tests.game.online.visitors import Tab


@pytest.mark.parametrize("game", ["Borderlines", "Endless Siege", "BABEL"])
def test_no_title_is_broken_inside_a_word(hosted, game):
    owner = Tab(hosted, admit_owner(hosted.host), (360, 640))
    owner.do("size", size=(360, 640), fingers=True)
    assert {"Tilewright", *game.split()} <= {*owner.text().split()}
    owner.press(game)
    assert "Challenges" in owner.text().split()


def test_a_screen_reader_is_told_of_a_card_that_is_scrolled_out_of_sight(hosted):
    owner = Tab(hosted, admit_owner(hosted.host), (360, 640))
    owner.heard.clear()
    owner.do("size", size=(360, 560), fingers=True)
    assert "Daily game" not in owner.text()
    assert re.search(r'\["Daily game","button","Daily game[^"]*",null', "".join(owner.heard))


@pytest.mark.parametrize("game", ["Borderlines", "Endless Siege", "BABEL"])
def test_the_board_is_as_large_after_a_reload_in_a_lesson(hosted, game):
    token = admit_owner(hosted.host)
    first = Tab(hosted, token, (360, 640))
    first.press(game, "Classic", "Tutorial")
    while "Next lesson" in first.controls():
        first.press("Next lesson")
    again = Tab(hosted, token, (360, 640))
    assert again.app.screen.camera.zoom == pytest.approx(first.app.screen.camera.zoom, rel=0.5)
