"""Guests who are new, who come and go, and who are told what happened meanwhile."""

import pytest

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
    owner.press("Chat", "Ping a square")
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


def test_a_learner_hears_the_others_who_know_why_they_wait_and_leaves_at_no_loss(hosted):
    table = hosted.host.start(start("babel"))
    ann, bo = hosted.browser(table, 0), hosted.browser(table, 1)
    bo.fill("Name", "Bo")
    bo.press("Chat")
    ann.press("Learn it", "Tutorial")
    hosted.until(lambda: "learning" in bo.text())
    bo.fill("Message", "ready?")
    hosted.until(lambda: "Bo: ready?" in ann.text())
    ann.press("Menu")
    assert "Leave" not in ann.controls()
    ann.press("To the real game")
    assert ann.app.screen.table is table and "What is your name?" in ann.text()
    hosted.until(lambda: "learning" not in bo.text())


def test_a_clock_that_stands_says_why(hosted):
    table = hosted.host.start(start("babel"))
    table.change_invitations(turn_seconds=30)
    hosted.host.hall.bookmark = table.id
    owner, ann = Tab(hosted, admit_owner(hosted.host)), hosted.browser(table, None)
    hosted.until(lambda: "The clock waits until the host is at the board." in ann.text())
    owner.press("Pause the clock", "To the game")
    assert "The host has paused the clock." in ann.text()
    assert "Resume it under Invite" in owner.text()


def test_the_owner_takes_a_name_in_the_lobby(hosted):
    owner = Tab(hosted, admit_owner(hosted.host))
    owner.press("BABEL", "Player 1", "Start", "Who plays 1", "You, on this screen", "Change name")
    owner.fill("Name", "Olu")
    owner.press("To the game")
    assert owner.app.screen.table.match.seats[1].name == "Olu"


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


def test_a_guest_is_told_whose_time_is_up(hosted):
    table = hosted.host.start(start("borderlines"))
    tab = hosted.browser(table, 0)
    table.change_invitations(turn_seconds=1)
    hosted.until(lambda: len(table.match))
    told = f"Time is up. A bot plays this turn for {table.match.seats[0].name}."
    assert told in [toast.text for toast in tab.app.toasts]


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


class Page(Tab):
    """It says which page it is, as the client does."""

    def __init__(self, hosted, table, seat, page="one", settings=()):
        self.hello = {"page": page, "settings": {"reduced_motion": True, **dict(settings)}}
        super().__init__(hosted, hosted.token(table, seat))

    def do(self, kind, **fields):
        super().do(kind, **fields | (self.hello if kind == "hello" else {}))

    def drop(self, table):
        self.socket.close()
        self.hosted.until(lambda: self.app.screen.session not in table.visitors)


def test_a_selection_a_dialog_a_draft_and_the_unread_count_outlast_a_connection(hosted):
    table = hosted.host.start(start("siege", players=2))
    ann, bo = Page(hosted, table, 0), hosted.browser(table, 1)
    ann.fill("Name", "Ann")
    bo.press("That's me", "Chat")
    ann.press("Chat")
    ann.do("type", key="Message", text="half a li", next="leave")
    ann.press("Close")
    move = next(one for one in table.match.legal(0) if str(one).startswith("move"))
    ann.app.screen.choose(ann.app.screen.view.squares_of(move)[0])
    ann.press("Menu")
    ann.drop(table)
    bo.fill("Message", "hello?")
    assert "away" in bo.text()

    ann = Page(hosted, table, 0)
    assert "hello?" in ann.text() and "away" not in bo.text()
    ann.press("Resume")
    assert ann.app.screen.company.tools()[0].label == "1"
    ann.app.screen.choose(ann.app.screen.view.squares_of(move)[-1])
    assert table.match.log.lines == [str(move)]
    ann.press("Chat")
    ann.drop(table)
    assert "half a li" in Page(hosted, table, 0, page="reloaded").text()


def test_a_page_that_is_back_early_ends_its_old_connection_and_a_closed_table_keeps_a_draft(hosted):
    table = hosted.host.start(start("siege", players=2))
    old = Page(hosted, table, 0)
    old.press("That's me", "Chat")
    old.do("type", key="Message", text="half a li", next="stay")
    (dying,) = hosted.host._guests
    new = Page(hosted, table, 0)
    dying.inbox.append('{"type": "press", "key": "Send"}')
    hosted.host.tick()
    assert not table.invitations.chat
    assert old.close_code() and new.app is old.app and len(table.visitors) == 1
    new.drop(table)
    hosted.host.hall.close(table)
    assert "half a li" in Page(hosted, table, 0).text()


def test_a_watcher_keeps_their_name_and_gets_no_other_watchers_draft(hosted):
    table = hosted.host.start(start("siege"))
    cy = Page(hosted, table, None)
    cy.press("Chat")
    cy.do("type", key="Message", text="private", next="leave")
    cy.press("Change name")
    cy.fill("Name", "Cy")
    cy.drop(table)
    other = Page(hosted, table, None, "another", {"watchers_name": cy.app.settings.watchers_name})
    other.press("Chat")
    assert "private" not in other.text()
    other.fill("Message", "hello")
    assert table.invitations.chat[0].name == "Cy"


@pytest.mark.full
@pytest.mark.xdist_group("chromium")
def test_a_phone_that_loses_its_connection_goes_on_where_it_was(party):
    table = party.host.start(start("siege", players=2))
    phone = party.join(table.invitations.places[0].token, (360, 640), name="Ann")

    def lose_the_connection():
        (lost,) = party.host._guests
        lost.close(1001, "lost")
        party.until(lambda: party.host._guests and lost not in party.host._guests)
        party.wait(0.3)
        phone.catch_up()

    move = next(one for one in table.match.legal(0) if str(one).startswith("move"))
    start_square, *_, end_square = phone.screen.view.squares_of(move)
    phone.choose(start_square)
    lose_the_connection()
    phone.choose(end_square)
    assert table.match.log.lines == [str(move)]
    phone.press("Chat")
    phone.page.get_by_role("textbox", name="Message").fill("half a li")
    phone.catch_up()
    lose_the_connection()
    assert phone.page.get_by_role("textbox", name="Message").input_value() == "half a li"
    phone.page.reload()
    phone.arrive()
    phone.press("Send")
    assert table.invitations.chat[0].text == "half a li"
