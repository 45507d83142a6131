"""The ladder and the daily game, played by the owner of a server."""

import pytest

from game.challenges.daily import today
from game.online.owner import admit_owner
from game.storage.dailies import DAILIES
from game.storage.medals import MEDALS
from tests.game.online.visitors import Tab


def test_the_daily_game_is_continued_shared_and_checked(hosted):
    owner = Tab(hosted, admit_owner(hosted.host))
    owner.press("Daily game", "Play borderlines", "End turn", "Menu", "Leave", "Main menu")
    owner.press("Daily game", "Play borderlines")
    for _ in range(39):
        assert owner.app.screen.play("end")
    hosted.until(lambda: owner.app.dialogs)
    owner.press("Main menu", "Daily game")
    first = DAILIES.load()[0].attempt("borderlines", today())
    owner.press("Paste and check")
    owner.fill("Code", f"{first.line} {first.code}")
    hosted.until(lambda: "Proven" in owner.text())
    assert "in the table already, as yours" in owner.text()


@pytest.mark.full
@pytest.mark.xdist_group("chromium")
def test_a_rung_is_retried_and_won_by_touch_on_a_phone(party):
    phone = party.join(admit_owner(party.host))
    for key in ("Endless Siege", "Challenges", "Start"):
        phone.press(key)
    moves = [((1, 0), (5, 0)), ((-1, 0), (-4, 3)), ((0, 1), (1, 3)), ((1, -1), (2, -2))]
    for square in moves[0]:
        phone.choose(square)
    assert "Captures 1 of 4" in phone.text()
    phone.press("Retry")
    assert len(party.host.hall.tables) == 1
    for square in (square for move in moves for square in move):
        phone.choose(square)
    party.until(lambda: phone.has("Next challenge"))
    assert MEDALS.load()[0].medals == {"siege/01-every-piece-moves": "gold"}
