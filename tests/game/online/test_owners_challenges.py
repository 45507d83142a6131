"""The ladder and the daily game, played by the owner of a server."""

import pytest

from game.challenges.daily import today
from game.online.owner import admit_owner
from game.storage.contest import CONTEST
from game.storage.dailies import DAILIES
from game.storage.medals import MEDALS
from tests.game.online.visitors import Tab
from tests.samples.write_samples import SAMPLES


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


@pytest.mark.full
@pytest.mark.xdist_group("chromium")
def test_a_whole_chat_is_pasted_on_a_phone(party):
    lines = (SAMPLES / "proof-1/many-days.txt").read_text("ascii").splitlines()
    names = ["Ana María", "Bo", "Чен", "<b>Di", "Ed"]
    chat = "".join(
        f"Bo: {'ой ' * 200}\nBo: {line} | by {name}\n{code}\n"
        if "<" in name
        else f"Bo: nice one\n{name}: {line}\n{code}\n"
        for name, line, code in zip(names, lines[:10:2], lines[1:10:2], strict=True)
    )
    phone = party.join(admit_owner(party.host), (360, 640))
    phone.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    for key in ("Daily game", "Paste and check", "Code"):
        phone.press(key)
    phone.page.evaluate("text => navigator.clipboard.writeText(text)", chat)
    phone.page.keyboard.press("Control+V")
    phone.press("Open")
    party.until(lambda: "Proven: 5 of 5" in phone.text())
    assert [entry.name for entry in CONTEST.load()[0].friends] == names[::-1]
