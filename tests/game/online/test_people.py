"""People at a table, on their screens: guests, and the owner in a browser."""

from game.online.owner import admit_owner
from game.online.server import ENDED, FAILED
from game.storage.tables import read_table, stored_tables
from game.table import seating
from game.testing import start
from tests.ecs import duels
from tests.game.online.visitors import Tab


def test_a_seat_that_a_person_took_goes_on_unasked_while_they_are_away(hosted, monkeypatch):
    monkeypatch.setattr("game.table.pacing.SECONDS_BETWEEN_MOVES", 0)
    position = {"step": "heaven", "first": 2, "leaders": [{}] * 3}
    table = hosted.host.start(start("babel", scenario=position, bots=["architect"]))
    hosted.settle()
    assert len(table.match) == 0
    tab = hosted.browser(table, 1)
    tab.socket.close()
    hosted.until(lambda: not table.visitors)
    hosted.settle()
    assert table.match.log.lines.count("heaven") == 1
    assert [(one.awaited, one.present) for one in seating.people(table, table.referee.onlooker)][
        1
    ] == (True, False)


def test_guests_see_who_is_awaited_and_away_and_hear_each_other(hosted):
    table = hosted.host.start(duels.start(duels.nim()))
    ann = hosted.browser(table, 0)
    ann.fill("Name", "Åsa")
    assert "Åsa you, to play Ann Lee away" in ann.text()
    lee = hosted.browser(table, 1)
    lee.fill("Name", "åsa")
    assert "Somebody else" in lee.text()
    lee.fill("Name", "Bo")
    lee.press("Chat")
    lee.fill("Message", "<b>hello</b>")
    assert "Bo: <b>hello</b>" in ann.text() and "away" not in ann.text()
    ann.press("Take 2")
    assert read_table(table.id)[0].log == ["take 2"]
    assert "Bo to play" in ann.text()


def test_a_guests_menu_leads_to_nothing_of_the_hosts(hosted):
    tab = hosted.browser(hosted.host.start(start("siege")), 0)
    tab.press("That's me", "Menu")
    assert set(tab.controls()) - {"dialog"} == {"Resume", "Rules", "Settings", "Leave"}
    tab.press("Leave")
    assert set(tab.controls()) - {"dialog"} == {"Give up", "Back"}
    tab.press("Back", "Rules", "Back")
    tab.do("key", name="F3", down=True)
    assert not tab.app.screen.inspecting


def test_a_view_that_fails_ends_only_its_own_screen(hosted):
    table = hosted.host.start(duels.start(duels.nim()))
    ann, lee = hosted.program(table, 0), hosted.browser(table, 1)
    lee.app.screen.view.changed = lambda: 1 / 0
    assert ann.say("take 1")["ok"]
    assert lee.close_code() == FAILED
    assert hosted.browser(table, 1).app.screen.can_act


def test_the_owner_plays_alone_comes_back_after_a_reload_and_resumes_after_a_restart(hosted):
    token = admit_owner(hosted.host)
    owner = Tab(hosted, token, (390, 844))
    owner.press("Endless Siege", "Start")
    (table,) = hosted.host.hall.tables.values()
    assert owner.app.screen.play(table.match.legal()[0])
    assert Tab(hosted, token).app.screen.table is table
    hosted.restart()
    assert admit_owner(hosted.host) == token
    owner = Tab(hosted, token)
    owner.press("Continue")
    assert owner.app.screen.session.match.log.lines == table.match.log.lines
    owner.press("Menu", "Leave", "Main menu", "Load", "Delete", "Delete")
    assert not stored_tables() and not hosted.host.hall.tables


def test_the_owner_seats_a_friend_and_manages_the_table_from_the_lobby(hosted):
    owner = Tab(hosted, admit_owner(hosted.host))
    owner.press("BABEL", "Player 1")
    assert "A friend, online" in owner.text()
    owner.press("Start")
    (table,) = hosted.host.hall.tables.values()
    assert "Has not joined yet" in owner.text() and "shows no secrets" in owner.text()
    friend = hosted.browser(table, 0)
    assert "Has joined" in owner.text() and "Copy link 0" not in owner.controls()
    owner.press("Show link 0", "Copy link 0")
    assert owner.latest["copy"] == hosted.host.address_of(None).link(hosted.token(table, 0))
    owner.press("New link 0", "Make a new link")
    assert friend.close_code() == ENDED
    owner.press("Who plays 0", "You, on this screen", "Leave it theirs")
    assert not table.owners_seats
    owner.press("Who plays 0", "You, on this screen", "Take the seat", "To the game")
    assert owner.app.screen.session.seats == [0]
