"""Time for a turn, on a calendar that the test turns by hand."""

from types import SimpleNamespace

import pytest

from ecs import InputError
from ecs.matches.replay import Replay
from game.hall.hall import IDLE_SECONDS, Hall
from game.mods.catalog import Catalog
from game.storage.tables import read_table
from game.table.clock import seconds_in
from game.table.notes import DAY
from game.table.session import Session
from game.testing import start


class Room:
    def __init__(self, monkeypatch):
        self.now = 1e9
        monkeypatch.setattr("game.hall.hall.time", SimpleNamespace(time=lambda: self.now))
        self.hall = Hall(Catalog(), serving=True)

    def table(self, seconds, game="siege", **options):
        table = self.hall.start(start(game, **{"players": 2} | options), here=())
        table.change_invitations(turn_seconds=seconds)
        return table

    def sit(self, table, seat=1):
        (session := Session(table, [seat])).listen(lambda _: None)
        self.wait(0)
        return session

    def wait(self, seconds, step=1):
        for passed in [0, *[step] * (seconds // step)]:
            self.now += passed
            self.hall.update(1)
            while any(not table.is_settled for table in self.hall.tables.values()):
                self.hall.update(0.5)

    def kill(self, down_for):
        for table in self.hall.tables.values():
            table.storage.close()
        self.now += down_for
        self.hall = Hall(self.hall.catalog, serving=True)


@pytest.fixture
def room(monkeypatch, home):
    made = Room(monkeypatch)
    yield made
    made.hall.close_all()


def test_a_bot_plays_one_turn_and_the_seat_and_the_replay_stay_as_they_were(room):
    table = room.table(30)
    session = room.sit(table)
    room.wait(29)
    assert (len(table.match), table.timer.shown) == (0, "0:01")
    room.wait(1)
    match = table.match
    assert (match.world.progress.round, match.people(), table.timer.shown) == (2, [0, 1], "0:30")
    assert sum("A bot plays this turn for white" in line.text for line in session.log) == 1
    assert Replay(match.ruleset, match.setup, match.log).verify(read_table(table.id)[0].snapshot)


def test_a_command_within_a_turn_earns_no_more_time(room):
    table = room.table(30)
    room.sit(table)
    room.wait(20)
    assert table.send(next(one for one in table.match.legal() if "move" in str(one)), [0]).ok
    room.wait(1)
    assert table.send("end", [1]).ok and table.undo([1]).ok
    room.wait(1)
    assert (table.referee.waiting(), table.timer.shown) == ([0, 1], "0:08")


@pytest.mark.parametrize(("game", "players"), [("babel", 3), ("borderlines", 1), ("siege", 2)])
def test_rounds_go_by_with_nobody_playing(room, game, players):
    table = room.table(1, game, players=players)
    room.sit(table, 0)
    for _ in range(40):
        if table.match.world.progress.round < 3:
            room.wait(1)
    assert table.match.world.progress.round == 3 and not table.trouble


def test_a_short_clock_stands_while_nobody_can_play(room):
    table = room.table(30)
    room.wait(40)
    session = room.sit(table)
    room.wait(10)
    session.holds_clock = True
    room.wait(40)
    assert table.timer.shown == "0:20, paused"
    session.holds_clock = False
    room.wait(5)
    room.now += 600  # The host's computer sleeps.
    table.change_invitations(public_url="https://games.example/")
    room.kill(down_for=600)
    room.sit(table := room.hall.open(table.id))
    assert (len(table.match), table.timer.shown) == (0, "0:15")


@pytest.mark.parametrize("stopped", [False, True])
def test_a_turn_of_days_runs_out_at_a_table_that_is_closed(room, stopped):
    table = room.table(2 * DAY)
    room.wait(IDLE_SECONDS + 1)
    assert not room.hall.tables
    if stopped:
        room.kill(down_for=DAY)
    else:
        room.wait(DAY, DAY)
    assert not room.hall.tables and not read_table(table.id)[0].log
    room.wait(5 * DAY, 5 * DAY)
    table = room.hall.tables[table.id]
    assert table.match.world.progress.round == 2
    assert table.timer.shown == "2 days"


def test_the_owners_pause_holds_any_clock_through_a_restart(room):
    table = room.table(DAY)
    room.wait(DAY // 2, DAY // 2)
    table.change_invitations(paused=True)
    room.kill(down_for=9 * DAY)
    table = room.hall.open(table.id)
    room.wait(1)
    assert (len(table.match), table.timer.shown) == (0, "12 hours, paused")


def test_times_are_read_as_people_write_them():
    written = "90", "45s", "5 MIN", "1.5h", " 3 days", "off"
    assert list(map(seconds_in, written)) == [90, 45, 300, 5400, 3 * DAY, 0]
    for bad in ("", "-5", "31d", "5 months", "0.1s", "soon"):
        with pytest.raises(InputError, match="from 1s to 30d"):
            seconds_in(bad)
