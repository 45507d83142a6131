"""Seats for programs, over real sockets."""

import json

import pytest

from ecs import Stream
from game.lines import Conversation
from game.storage.folders import reports_folder
from game.table import seating
from game.table.session import Session
from game.table.storage import NotStoredError
from game.table.table import Table
from game.table.talk import Voice
from game.testing import start
from tests.ecs import duels
from tests.ecs.quarry import game as quarry

THREE = {"players": 3, "bots": ["human", "architect", "human"]}


def bare(told):
    return {key: value for key, value in told.items() if key not in ("steps", "reply")}


@pytest.mark.parametrize(
    "fresh",
    [
        lambda: start("babel", **THREE),
        lambda: start("siege"),
        lambda: start("borderlines"),
        lambda: duels.start(duels.signs()),
        quarry.start,
    ],
)
def test_a_game_goes_exactly_as_under_run(hosted, fresh, soak):
    table, dice = hosted.host.start(fresh()), Stream(1, "lines")
    runs = {seat: Conversation(Table(fresh()), seat) for seat in table.match.people()}
    sockets = {seat: hosted.program(table, seat) for seat in runs}

    def as_run(reply):
        return json.loads(json.dumps(reply))

    for seat, run in runs.items():
        assert bare(sockets[seat].first) == as_run(run.begin())
        assert sockets[seat].first["reply"] is False
    for _ in range(soak(25, 600)):
        if not (waiting := table.referee.waiting()):
            break
        sender = dice.choice(waiting)
        line = dice.choice([*sockets[sender].latest["legal"], "undo", "nonsense"])
        expected = {seat: as_run(run.answer(f"@{sender} {line}")) for seat, run in runs.items()}
        reply = sockets[sender].say(line, steps=table.match.world.steps)
        assert (bare(reply), reply["steps"]) == (expected[sender], table.match.world.steps)
        for seat in sockets.keys() - {sender} if reply["ok"] else ():
            told = sockets[seat].receive()
            assert (bare(told), told["reply"]) == (expected[seat], False)
    assert table.match.log.lines == runs[0].table.match.log.lines != []


def test_what_a_socket_may_not_say_is_refused_and_changes_nothing(hosted):
    table = hosted.host.start(duels.start(duels.nim()))
    ann, lee, watcher = (hosted.program(table, seat) for seat in (0, 1, None))
    assert "stale" in ann.say("take 1", steps=5)["error"]
    assert "own seat" in lee.say("@0 take 1")["error"]
    assert not lee.say("take 1")["ok"]
    assert "watcher" in watcher.say("take 1")["error"]
    for line in ("code", "CODE", "@0 code", " code # please"):
        assert "code" not in (reply := ann.say(line)) and not reply["ok"]
    assert len(table.match) == 0
    assert ann.say("@Ann take 1", steps=0)["steps"] == 1
    assert (watcher.receive()["state"]["left"], watcher.latest["legal"]) == (8, [])


def test_a_seat_goes_to_a_bot_and_back_on_the_same_link(hosted):
    table = hosted.host.start(duels.start(duels.nim()))
    ann, lee = hosted.program(table, 0), hosted.program(table, 1)
    seating.hand_to_bot(table, 1, "perfect")
    assert ann.say("take 2")["state"]["left"] == 4
    assert "bot" in lee.say("take 1")["error"]
    seating.hand_to_person(table, 1, here=False)
    assert ann.say("take 1")["waiting"] == [1]
    assert lee.say("take 3")["state"]["result"] == "won"


def test_passes_names_and_chat_are_there_after_a_restart(hosted):
    leaders = [{}, {"schemes": ["common-tongue"]}, {"schemes": ["frenzied-works"]}]
    position = {"step": "confusion", "confusion": "lost-ledgers", "first": 0, "leaders": leaders}
    table = hosted.host.start(start("babel", scenario=position))
    assert hosted.program(table, 1).say("continue")["waiting"] == [2]
    seating.rename(table, 1, "Åsa <b>")
    Voice(table, Session(table, [1])).say("back soon")
    tokens = table.invitations.tokens()
    hosted.restart()
    table = hosted.host.hall.open(table.id)
    assert table.invitations.tokens() == tokens
    assert (
        seating.people(table, table.referee.onlooker)[1].name,
        table.invitations.chat[0].text,
    ) == ("Åsa <b>", "back soon")
    assert hosted.program(table, 2).say("continue")["steps"] == 1


def test_a_command_that_cannot_be_stored_is_refused_and_never_happened(hosted, monkeypatch):
    def full(*_):
        raise NotStoredError("cannot write /secret/path: no space left on device")

    table = hosted.host.start(duels.start(duels.nim()))
    ann, lee = hosted.program(table, 0), hosted.program(table, 1)
    with monkeypatch.context() as disk:
        disk.setattr("game.hall.saving.write_atomically", full)
        reply = ann.say("take 1")
    assert reply["error"] == "The host cannot save this table. Nothing was played."
    assert (reply["steps"], reply["events"], lee.catch_up()["state"]["left"]) == (0, [], 9)
    assert ann.say("take 2", steps=0)["state"]["left"] == 7


def test_a_failing_bot_stops_only_its_own_table_and_tells_no_secret(hosted, monkeypatch):
    def think(*_):
        raise ValueError("I hold the ace")

    broken = hosted.host.start(duels.start(duels.nim(), bots=["human", "perfect"]))
    stuck = hosted.host.start(duels.start(duels.nim(), bots=["perfect", "human"]))
    sound = hosted.host.start(duels.start(duels.nim()))
    with monkeypatch.context() as plugin:
        plugin.setattr("ecs.core.planner.as_plan", think)
        ann = hosted.program(broken, 0)
        replies = [ann.say("take 1") for _ in range(3)]
        assert hosted.program(stuck, 1).first["steps"] == 0
        assert hosted.program(sound, 0).say("take 1")["ok"]
    assert [(reply["ok"], reply["steps"]) for reply in replies] == [(True, 1), *[(False, 1)] * 2]
    assert "nim failed" in replies[1]["error"] and "ace" not in replies[1]["error"]
    assert len(list(reports_folder().iterdir())) == 2
    broken.try_again()
    assert ann.receive()["steps"] == 2


def test_a_table_of_only_bots_plays_with_nobody_there(hosted):
    table = hosted.host.start(duels.start(duels.nim(heap=3), bots=["perfect", "perfect"]))
    hosted.settle()
    assert table.match.log.lines == ["take 3"]
