"""The owner's menus on the smallest phone."""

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
    assert '["Daily game","button","Daily game",null' in "".join(owner.heard)
