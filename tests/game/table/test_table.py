"""A table with no screen: the path of a command, its own play, and what it keeps."""

import pytest

from ecs import Stream
from ecs.formats.saves import load_save, save_of
from game.table import seating
from game.table.notes import WATCHERS, Notes
from game.table.pacing import Attention, Visitor
from game.table.storage import NotStoredError, Storage
from game.table.table import Table
from game.testing import start
from tests.ecs import duels


class Disk(Storage):
    full = False

    def __init__(self):
        self.saved, self.recorded = None, []

    def save(self, match, notes, invitations):
        self.check()
        self.saved = save_of(match), notes, invitations

    def record(self, owed, match, notes, seats):
        self.check()
        self.recorded.append((owed, seats))
        return True

    def check(self):
        if self.full:
            raise NotStoredError("the disk is full")


class Ear(Visitor):
    def __init__(self, table, attention=None):
        self.table, self.heard, self.now = table, [], attention or Attention(hurried=True)
        table.arrive(self)

    def hear(self, outcomes):
        stored = self.table.storage.saved[0].log
        self.heard += [(str(one.command), str(one.command) in stored) for one in outcomes]

    def attention(self):
        return self.now


def nim(**options):
    table = Table(duels.start(duels.nim(), **options), Disk())
    table.begin()
    return table


def wait(table, seconds):
    for _ in range(round(seconds * 10)):
        table.update(0.1)


def test_nobody_hears_of_a_command_before_it_is_stored():
    ear = Ear(table := nim(bots=["human", "perfect"]))
    assert table.send("take 2", [0]).ok and not table.send("take 9", [0]).ok
    wait(table, 1)
    assert ear.heard == [("take 2", True), ("take 3", True)]


@pytest.mark.parametrize("seed", range(4))
def test_whatever_cannot_be_stored_never_happened(seed):
    table, dice = Table(start("babel", players=3, seed=seed), Disk()), Stream(seed, "changes")
    for reader in (0, 1, WATCHERS):
        table.log(reader)
    table.begin()
    for _ in range(60):
        seat = table.referee.waiting()[0]
        changes = [
            *[lambda: table.send(dice.choice(table.match.legal(seat)), [seat])] * 6,  # noqa: B023
            lambda: table.undo([seat]),  # noqa: B023
            lambda: seating.rename(table, seat, f"Guest {dice.below(10**6)}"),  # noqa: B023
            lambda: seating.new_link(table, seat),  # noqa: B023
        ]
        table.storage.full = dice.below(3) == 0
        try:
            dice.choice([*changes, *[lambda: table.resign([seat])] * table.storage.full])()  # noqa: B023
        except NotStoredError:
            assert table.storage.full
        assert (save_of(table.match), table.notes, table.invitations) == table.storage.saved
        assert sorted(table.referee.passed) == list(table.notes.passed)
    assert len(table.match) > 10


def test_a_bots_turn_that_could_not_be_stored_goes_on_by_itself():
    table = nim(bots=["perfect", "human"])
    table.storage.full = True
    wait(table, 5)
    assert (len(table.match), str(table.trouble)) == (0, "the disk is full")
    table.storage.full = False
    wait(table, 20)
    assert (table.storage.saved[0].log, table.trouble, table.update(0.1)) == (
        ["take 1"],
        None,
        None,
    )


def test_a_result_that_could_not_be_recorded_is_owed_even_after_a_restart():
    table = Table(duels.start(duels.nim(heap=2)), disk := Disk())
    disk.record = lambda *_: (_ for _ in ()).throw(NotStoredError("records.json is damaged"))
    table.send("take 2")
    wait(table, 5)
    assert len(table.notices) == 1
    save, notes, _ = disk.saved
    again = Table(load_save(table.match.ruleset, save), Disk(), Notes.read(notes.written(), ()))
    wait(again, 5)
    assert (again.storage.recorded, again.storage.saved[1].owed) == ([("result", [0, 1])], ())


def test_the_owner_who_gives_up_is_recorded_at_once_and_once():
    table = nim()
    seating.hand_to_person(table, 1, here=False)
    table.resign([0])
    assert (table.storage.recorded, table.match.people()) == ([("result", [0])], [1])
    while not table.match.world.progress.over:
        wait(table, 1)
        table.send("take 1", [1])
    assert len(table.storage.recorded) == 1


@pytest.mark.parametrize(
    ("attending", "moves"),
    [
        ([], 2),
        ([Attention()], 2),
        ([Attention(speed=0.5)], 1),
        ([Attention(), Attention(animating=True)], 0),
        ([Attention(paused=True)], 0),
        ([Attention(paused=True), Attention()], 2),
        ([Attention(hurried=True, animating=True)], 5),
    ],
)
def test_bots_play_at_the_pace_of_the_slowest_to_follow(attending, moves):
    table = nim(bots=["perfect", "perfect"])
    for attention in attending:
        Ear(table, attention)
    wait(table, 0.8)
    assert len(table.match) == moves


def test_a_reader_with_no_log_is_told_the_game_as_if_they_had_been_there():
    table, dice = Table(start("babel", players=3)), Stream(1, "lines")
    readers = 0, 1, 2, WATCHERS
    for reader in readers:
        table.log(reader)
    for _ in range(60):
        seat = table.referee.waiting()[0]
        table.send(dice.choice(table.match.legal(seat)), [seat])
    loaded = Table(load_save(table.match.ruleset, save_of(table.match)))
    for reader in readers:
        assert loaded.log(reader)[-30:] == table.log(reader)[-30:]


def test_a_lesson_that_could_not_be_stored_is_stored_later():
    table = nim()
    table.storage.full = True
    table.turn_to_lesson(2)
    wait(table, 3)
    table.storage.full = False
    wait(table, 10)
    assert table.storage.saved[1].lesson == 2


def test_a_spoilt_note_costs_only_itself_and_an_old_saves_log_is_kept():
    old = {"plain": True, "log": [["Built a farm.", "good", [[0, 1]]]], "lesson": -1}
    assert Notes.read(old, [2]) == Notes(True, {2: (("Built a farm.", "good", ((0, 1),)),)})
    assert Notes.read(old, [0, 1]) == Notes(plain=True)  # It may hold either's secrets.
