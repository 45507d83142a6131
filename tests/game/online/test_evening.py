"""Game after game on the same links."""

import pytest

from ecs import InputError
from game.hall.rematch import games_on_offer, play_next
from game.online.owner import admit_owner
from game.storage.library import list_saves
from game.storage.records import load_records
from game.storage.tables import read_table
from game.table import evening, seating
from game.table.session import Session
from game.table.storage import NotStoredError
from game.table.talk import Voice
from game.testing import start
from tests.ecs import duels
from tests.game.online.visitors import Tab


def friends_at(hosted, match, *names):
    table = hosted.host.start(match)
    tabs = [hosted.browser(table, seat) for seat in range(len(names))]
    for tab, name in zip(tabs, names, strict=True):
        tab.fill("Name", name)
    return table, tabs


def finish(hosted, table, *tabs):
    """Everybody gives up."""
    for seat in table.match.people():
        assert table.resign([seat]).ok
    for tab in tabs:
        hosted.until(lambda tab=tab: "Play again" in tab.controls() and tab.app.dialogs)


def names(table):
    return [seat.name for seat in table.match.setup.seats]


def test_guests_agree_on_a_rematch_and_keep_links_names_chat_and_tally(hosted):
    table, (ann, bo) = friends_at(hosted, duels.start(duels.nim()), "Ann", "Bo")
    links = table.invitations.tokens()
    bo.press("Chat")
    bo.fill("Message", "good luck")
    bo.press("Close")
    while not table.match.world.progress.result:
        table.send(table.match.legal()[0])
    hosted.until(lambda: ann.app.dialogs and bo.app.dialogs)
    tally = evening.tally(table)
    assert tally in ("Wins in 1 game: Ann 1, Bo 0", "Wins in 1 game: Bo 1, Ann 0")
    bo.press("Play again")
    assert "Bo would like to play again" in ann.text() and "Waiting for the others" in bo.text()
    assert hosted.host.hall.tables[table.id] is table
    ann.press("Play again")

    second = hosted.host.hall.tables[table.id]
    assert names(second) == ["Bo", "Ann"] and len(second.match) == 0
    assert second.invitations.tokens().keys() == links.keys()
    assert [(said.seat, said.text) for said in second.invitations.chat] == [(0, "good luck")]
    assert (bo.app.screen.session.seats, ann.app.screen.session.seats) == ([0], [1])
    assert evening.tally(second) == tally and "Game 2" in ann.text()
    bo.press("Take 1")
    assert read_table(table.id)[0].log == ["take 1"]
    assert read_table(table.id)[2] == second.invitations


def test_the_owner_starts_another_game_and_each_has_its_record_and_its_replay(hosted):
    table, (ann,) = friends_at(hosted, start("babel", scenario={"first": 0}), "Ann")
    seating.hand_to_person(table, 1, here=True)
    hosted.host.hall.bookmark = table.id
    owner = Tab(hosted, admit_owner(hosted.host))
    finish(hosted, table, ann, owner)
    assert not {"Retry this seed", "New game"} & {*owner.controls()}
    ann.press("Play another game", "Endless Siege")
    assert "Ann would like to play Endless Siege" in owner.text()
    owner.press("Start siege")
    second = owner.app.screen.table
    assert (second.match.ruleset.id, names(second)) == ("siege", ["white", "Ann"])
    assert (owner.app.screen.session.seats, ann.app.screen.session.seats) == ([0], [1])
    assert "Endless Siege in short" in ann.text()
    finish(hosted, second)
    assert [game.ruleset for game in load_records()[0].games] == ["babel", "siege"]
    assert {one.match_id for one in list_saves()} == {table.id, f"{table.id}-game-1"}


def test_an_earlier_game_opens_with_none_of_the_evenings_chat_counted_as_read(hosted):
    table, (ann, _) = friends_at(hosted, start("babel"), "Ann", "Bo")
    ann.press("Chat")
    ann.fill("Message", "good luck")
    assert table.notes.chat_read[0] == 1
    finish(hosted, table)
    play_next(hosted.host.hall, table)
    kept = next(one for one in list_saves() if one.match_id != table.id)
    assert hosted.host.hall.resume(kept)[0].notes.chat_read == {}


def test_every_mode_can_follow_any_other_and_nobody_loses_a_link(hosted):
    hall = hosted.host.hall
    table = hosted.host.start(start("babel", players=3))
    tokens = [place.token for place in table.invitations.places]
    for seat, name in enumerate(("white", "Nimrod 2", "Cy")):
        seating.rename(table, seat, name)
    began = table.match.world.progress.active
    for games, mode in enumerate([*games_on_offer(hall), *["babel"] * 6], began + 1):
        finish(hosted, table)
        table = play_next(hall, table, mode)
        assert table.match.ruleset.mode.id == mode
        assert table.invitations.tokens()[tokens[games % 3]] == table.match.world.progress.active
        people = [one for one in evening.members(table) if one.seat.player == "human"]
        assert {one.place.token: one.seat.name for one in people} == dict(
            zip(tokens, ("white", "Nimrod 2", "Cy"), strict=True)
        )


def test_whoever_has_no_seat_watches_under_their_name(hosted):
    table, (ann, bo) = friends_at(hosted, start("babel", scenario={"first": 0}), "Ann", "Bo")
    finish(hosted, table)
    second = play_next(hosted.host.hall, table, "borderlines")
    assert names(second) == ["Bo"] and "Ann watches" in bo.text()
    assert ann.app.screen.session.is_watching
    ann.press("Chat")
    ann.fill("Message", "go on")
    assert "Ann: go on" in bo.text()
    with pytest.raises(InputError, match="Somebody else"):
        Voice(second, Session(second, [])).rename("Ann")
    ann.press("Change name")
    ann.fill("Name", "Anna")
    assert [place.name for place in read_table(second.id)[2].bench] == ["Anna"]
    finish(hosted, second)
    assert names(play_next(hosted.host.hall, second)) == ["Anna"]


def test_a_rematch_that_is_early_late_or_not_stored_changes_nothing(hosted, monkeypatch):
    hall, table = hosted.host.hall, hosted.host.start(start("babel"))
    with pytest.raises(InputError, match="decided"):
        play_next(hall, table)
    finish(hosted, table)

    def refuse(*_):
        raise NotStoredError("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr("game.hall.saving.write_atomically", refuse)
        with pytest.raises(NotStoredError):
            play_next(hall, table)
    assert hall.tables[table.id] is table and read_table(table.id)[2].games == 0
    second = play_next(hall, table)
    with pytest.raises(InputError):
        play_next(hall, table)
    assert hall.tables[table.id] is second
