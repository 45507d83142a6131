"""Guests who are new, who come and go, and who are told what happened meanwhile."""

from game.online.owner import admit_owner
from game.table import seating
from game.testing import start
from tests.game.online.visitors import Tab, open_host


def test_a_new_guest_takes_the_tutorial_while_the_lobby_and_the_clock_wait(hosted):
    table = hosted.host.start(start("babel"))
    table.change_invitations(turn_seconds=30)
    hosted.host.hall.bookmark = table.id
    owner, ann = Tab(hosted, admit_owner(hosted.host)), hosted.browser(table, 0)
    ann.press("Learn it")
    assert "BABEL in short" in ann.text() and "The aim" in ann.text()
    ann.press("Tutorial")
    assert "Tutorial 1 of" in ann.text() and "Is learning the game" in owner.text()
    owner.press("To the game")
    assert "0:30, paused" in owner.text()
    practice = ann.app.screen.table
    while practice.lessons.current:
        if practice.lessons.asks_now and (moves := practice.lessons.moves()):
            assert ann.app.screen.play(moves[0])
        elif "Next lesson" in ann.controls():
            practice.turn_to_lesson(practice.lessons.done + 1)
        ann.app.settle()
    assert ann.app.screen.table is table and len(table.match) == 0 < len(practice.match)
    assert "What is your name?" in ann.text() and "Learn it" not in ann.controls()
    hosted.until(lambda: "paused" not in table.timer.shown)


def test_a_watcher_is_not_the_host_and_reconnects_to_no_faster_chat(hosted, monkeypatch):
    monkeypatch.setattr("game.table.talk._REMARKS_AT_ONCE", 2)
    monkeypatch.setattr("game.table.talk._REMARKS_A_SECOND", 0)
    table = hosted.host.start(start("siege"))
    tab = hosted.browser(table, None)
    tab.press("Chat", "Change name")
    tab.fill("Name", " hOST")
    assert "Only the table's owner is called Host" in tab.text()
    for line in ("one", "two", "three"):
        tab = hosted.browser(table, None)
        tab.app.screen.session.called = "Host"  # As a browser's own settings might say.
        tab.press("Chat")
        tab.fill("Message", line)
    assert [(said.name, said.text) for said in table.invitations.chat] == [
        ("Watcher", "one"),
        ("Watcher", "two"),
    ]


def test_a_bot_in_ones_seat_and_a_line_in_the_lobby_are_told(hosted):
    table = hosted.host.start(start("babel"))
    hosted.host.hall.bookmark = table.id
    owner, bo = Tab(hosted, admit_owner(hosted.host)), hosted.browser(table, 1)
    bo.fill("Name", "Bo")
    bo.press("Chat")
    bo.fill("Message", "back soon")
    bo.press("Close")
    assert owner.app.screen.title == "Play together" and "Bo: back soon" in owner.text()
    seating.hand_to_bot(table, 1, "architect")
    assert "A bot now plays for Bo" in bo.text() and "A bot plays your seat" in bo.text()
    assert table.log(1)[-1].text == "A bot now plays for Bo."


def test_after_a_restart_the_owner_is_at_their_game_and_a_guest_hears_what_they_missed(hosted):
    owner = Tab(hosted, token := admit_owner(hosted.host))
    owner.press("BABEL", "Player 1", "Start", "Who plays 1", "You, on this screen", "To the game")
    table = owner.app.screen.table
    ann = hosted.browser(table, 0)
    ann.fill("Name", "Ann")
    ann.socket.close()
    hosted.until(lambda: table.present() == {1})
    assert table.send(table.match.legal()[0]).ok
    owner.press("Chat")
    owner.fill("Message", "your go")
    hosted.close()
    hosted.host = open_host(hosted.host.hall.catalog, hosted.host.server.port)
    admit_owner(hosted.host)
    assert Tab(hosted, token).app.screen.table.id == table.id
    ann = hosted.browser(table, 0)
    assert "1 move was played while you were away" in ann.text() and ": your go" in ann.text()
