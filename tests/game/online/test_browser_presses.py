"""Double taps and typing in Chromium, which times its own presses."""

import pytest

from tests.game.online.test_browser import seat_at

pytestmark = [pytest.mark.xdist_group("chromium"), pytest.mark.full]


def test_only_the_pages_own_clock_makes_a_double_tap(party):
    table, phone = seat_at(party, "borderlines")
    end = phone.app.surface.spots["End turn"].rect.centre
    phone.tap(end)
    party.wait(0.5)  # As on a slow network.
    phone.tap(end, after=0.12)
    assert table.match.log.lines == ["end"]
    phone.tap(end, after=0.5)
    assert table.match.log.lines == ["end"] * 2


def test_a_press_that_is_made_again_before_any_answer_plays_nothing_more(party):
    table, phone = seat_at(party, "borderlines")
    for _ in range(2):  # The host stands still meanwhile.
        phone.fingers("Start", phone.app.surface.spots["End turn"].rect.centre, after=1)
        phone.fingers("End")
    phone.catch_up()
    assert table.match.log.lines == ["end"]


def test_what_is_typed_before_the_chat_shows_arrives_whole(party):
    table, desk = seat_at(party, "babel", size=(1280, 720), touch=False)
    desk.page.mouse.click(*desk.app.surface.spots["Chat"].rect.centre)
    desk.page.keyboard.type("please ")
    desk.catch_up()
    desk.page.keyboard.type("wait\nPerhaps, 2 more?\n")
    party.until(lambda: len(table.invitations.chat) == 2)
    assert [said.text for said in table.invitations.chat] == ["please wait", "Perhaps, 2 more?"]
    assert (table.match.log.lines, table.referee.passed) == ([], set())
