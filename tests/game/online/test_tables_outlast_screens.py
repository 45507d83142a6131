"""Pages close, disks fill and hosts restart, and a table loses nothing."""

import contextlib
import stat
import sys

import pytest

from game.challenges.daily import today
from game.hall import hall
from game.online.owner import admit_owner
from game.storage.dailies import DAILIES
from game.storage.records import load_records
from game.storage.tables import read_table
from game.table import seating
from game.table.session import Session
from game.table.storage import NotStoredError
from game.testing import start
from tests.ecs import duels
from tests.game.online.visitors import Client, Tab


@pytest.fixture
def owner(hosted):
    return Tab(hosted, admit_owner(hosted.host), (390, 844))


def fail(*_, **__):
    raise NotStoredError("cannot write: no space left on device")


@contextlib.contextmanager
def full_disk(monkeypatch):
    with monkeypatch.context() as disk:
        for module in ("hall.saving", "storage.documents"):
            disk.setattr(f"game.{module}.write_atomically", fail)
        yield


def log(tab):
    return [line.text for line in tab.app.screen.session.log]


def test_a_friends_last_move_is_recorded_with_the_owner_away(hosted):
    table = hosted.host.invite(hosted.host.hall.start(duels.start(duels.nim(heap=4)), here=[0]))
    table.send("take 1", [0])
    assert hosted.program(table, 1).say("take 3")["state"]["result"]
    assert [(one.match_id, one.result) for one in load_records()[0].games] == [(table.id, "lost")]


def test_a_daily_game_counts_though_the_disk_was_full_for_a_move(hosted, owner, monkeypatch):
    owner.press("Daily game", "Play borderlines")
    with full_disk(monkeypatch):
        assert not owner.app.screen.play("end")
    assert log(owner)[-1] == "The host cannot save this table. Nothing was played."
    assert "no space left" in owner.text()
    for _ in range(40):
        assert owner.app.screen.play("end")
    assert "lost in turn 40" in DAILIES.load()[0].attempt("borderlines", today()).line


def test_a_daily_game_that_could_not_start_is_still_to_play(owner, monkeypatch):
    with monkeypatch.context() as disk:
        disk.setattr("game.hall.saving.write_atomically", fail)
        owner.press("Daily game", "Play borderlines")
    assert "cannot start" in owner.text() and not DAILIES.load()[0].attempts


def test_a_retry_that_cannot_be_stored_leaves_the_game_going_and_one_that_can_keeps_its_links(
    hosted, owner, monkeypatch
):
    owner.press("Borderlines", "Challenges", "Start", "End turn")
    first = owner.app.screen.table
    with full_disk(monkeypatch):
        owner.press("Retry")
    assert first.send("end").ok and read_table(first.id)[0].log == ["end", "end"]
    owner.press("OK", "Retry")
    assert read_table(first.id)[0].log == [] and read_table(first.id)[2] == first.invitations


def test_a_shared_board_shows_no_hand_even_when_bots_have_every_seat(hosted):
    table = hosted.host.start(start("babel", players=2))
    for seat in (0, 1):
        seating.hand_to_bot(table, seat, "architect")
    assert Session(table).is_watching


def test_after_a_restart_a_link_opens_its_table_with_that_seats_log(hosted):
    table = hosted.host.start(start("babel", players=2))
    ann, lee = (hosted.browser(table, seat) for seat in (0, 1))
    assert not lee.app.screen.play("nonsense")
    for _ in range(5):
        seat = table.referee.waiting()[0]
        assert table.send(table.match.legal(seat)[0], [seat]).ok
    before = log(ann), log(lee)
    assert before[0] != before[1]
    hosted.restart()
    assert not hosted.host.hall.tables
    assert tuple(log(hosted.browser(table, seat)) for seat in (0, 1)) == before


def test_continue_keeps_the_public_url_of_a_table(hosted):
    table = hosted.host.start(start("babel", players=2))
    table.change_invitations(public_url="https://games.example/")
    hosted.restart()
    owner = Tab(hosted, admit_owner(hosted.host))
    owner.press("Continue", "Copy link 0")
    assert owner.latest["copy"] == f"https://games.example/#{hosted.token(table, 0)}"
    assert read_table(table.id)[2].public_url == "https://games.example/"


def test_idle_tables_close_and_open_again_when_asked_for(hosted, monkeypatch):
    monkeypatch.setattr(hall, "MAX_TABLES", 3)
    first, busy = (hosted.host.start(start("borderlines")) for _ in range(2))
    hosted.program(busy, 0)
    for _ in range(4):
        hosted.host.start(start("borderlines"))
    assert first.id not in hosted.host.hall.tables
    hosted.settle()
    hosted.host.tick(hall.IDLE_SECONDS)
    assert list(hosted.host.hall.tables) == [busy.id]
    assert hosted.program(first, 0).say("end")["steps"] == 1


def test_a_table_that_another_process_hosts_is_refused_for_now_and_a_deleted_one_for_good(hosted):
    table = hosted.host.start(start("borderlines"))
    hosted.restart()
    elsewhere = hall.Hall(hosted.host.hall.catalog, serving=True)
    elsewhere.open(table.id)
    url = hosted.host.address_of(None).socket(hosted.token(table, 0))
    assert Client(hosted, url).close_code() == 1013
    elsewhere.close_all()
    guest = hosted.program(table, 0)
    Tab(hosted, admit_owner(hosted.host)).press("Load", "Delete", "Delete")
    assert guest.close_code() == 4401


def test_the_owner_alone_has_codes_saves_and_replays_but_not_among_friends(hosted, owner):
    owner.press("Borderlines", "Start")
    owner.app.screen.play("end")
    owner.press("Menu", "Saves and replay", "Copy code")
    code, state = owner.latest["copy"], owner.app.screen.table.match.state()
    owner.app.screen.play("end")
    owner.press("Menu", "Saves and replay")
    assert {"Save", "Load", "Replay"} < set(owner.controls())
    owner.press("Paste code")
    owner.fill("Code", code + " " * 5000)
    assert owner.app.screen.table.match.state() == state
    owner.press("Menu", "Invite", "Who plays 0", "A friend, online", "To the game")
    owner.press("Menu", "Saves and replay")
    assert set(owner.controls()) == {"dialog", "Load", "Back"}
    owner.press("Load", "Replay")
    assert "friends are still playing" in owner.text()


def test_the_owners_link_neither_stops_the_host_nor_lets_more_python_run(owner):
    assert {"Editor", "Statistics"} < set(owner.controls())
    assert {"Quit", "Mods"}.isdisjoint(owner.controls())


def test_a_tutorial_goes_on_after_a_reload(hosted, owner):
    owner.press("BABEL", "Tutorial", "Next lesson")
    assert "TUTORIAL 2 OF" in Tab(hosted, hosted.host.owner.token).text().upper()


@pytest.mark.skipif(sys.platform == "win32", reason="a user's folder is private there")
def test_no_other_user_can_read_the_owners_token(owner, home):
    assert stat.S_IMODE((home / "tables" / "owner.json").stat().st_mode) == 0o600


def test_a_program_gives_up_and_a_bot_plays_on_for_it(hosted):
    table = hosted.host.start(duels.start(duels.nim()))
    ann, lee = hosted.program(table, 0), hosted.program(table, 1)
    assert ann.say("resign")["standings"][0]["result"] == "lost"
    assert (lee.catch_up()["waiting"], table.match.people()) == ([1], [1])
    assert "bot" in ann.say("take 1")["error"]


def test_a_view_that_needs_a_seat_gives_way_to_the_generic_one_for_a_watcher(hosted):
    table = hosted.host.start(start("siege"))
    watcher = hosted.browser(table, None)
    view = watcher.app.screen.view
    assert view.world.seat is None
    view.panel = lambda: view.world.names[view.world.seat]
    assert hosted.program(table, 0).say("end")["ok"]
    hosted.until(lambda: watcher.app.screen.view is not view)
    assert "Endless Siege" in watcher.text() or "ound" in watcher.text()


def test_continue_has_the_moves_that_were_made_after_a_named_save(owner):
    owner.press("Borderlines", "Classic", "Start", "Menu", "Saves and replay", "Save", "Save")
    owner.press("End turn", "End turn", "Menu", "Leave", "Main menu", "Continue")
    assert owner.app.screen.session.match.world.progress.round == 3
