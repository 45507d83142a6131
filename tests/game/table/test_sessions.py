"""Several screens on one match, and several people at one screen. None needs a display."""

import pytest

from game.controls.actions import Action
from game.headless import Headless
from game.storage.records import load_records, record_game
from game.table.session import Session
from game.table.table import Table
from game.testing import start
from tests.ecs import duels
from tests.ecs.quarry import game as quarry


def screens(match, *seatings):
    table = Table(match)
    return [Headless(Session(table, seats=seats)) for seats in seatings]


def settle(*shown):
    for _ in range(2):
        for one in shown:
            one.settle()


def log(shown):
    return [line.text for line in shown.screen.session.log]


def test_each_screen_of_a_competitive_game_gets_its_own_result(home):
    match = duels.start(duels.nim(heap=5))
    ann, lee, watcher = shown = screens(match, [0], [1], [])
    assert not lee.screen.play("take 1")
    assert log(lee)[-1] == "Waiting for Ann."
    ann.press("Take 2")
    lee.press("Take 3")
    settle(*shown)
    assert [one.app.dialogs[-1].title for one in shown] == ["Defeat", "Victory", "Ann Lee wins"]
    assert "Ann (you) Lost 2" in ann.text()
    assert "(you)" not in watcher.text()
    record_game("theirs", match, True, [0])
    (record,) = load_records()[0].games
    assert (record.result, record.score, record.table_result) == ("lost", 2, "won")


def test_a_screen_has_only_its_own_seats_hand():
    match = quarry.start()
    hands = match.state()["hands"]
    north, _, watcher = screens(match, [0], [1], [])
    for shown, known in ((north, [hands[0], ["?"]]), (watcher, [["?"], ["?"]])):
        view = shown.screen.view
        ways = view.world, view.match.world, view.match.view(), view.match.view(1)
        assert [[hand.cards for hand in way.all(quarry.Hand)] for way in ways] == [known] * 4
        assert view.match.state(1)["hands"] == known
        assert (view.share_code(), view.copy_code()) == ("", "")
        assert not hasattr(view.match, "log") and not hasattr(view.match.world, "seed")
        assert hands[1][0] not in f"{shown.text()} {view.match.opening}"


def test_simultaneous_choices_stay_secret_between_two_screens():
    match = duels.start(duels.signs())
    ann, lee = shown = screens(match, [0], [1])
    lee.press("Throw 1 paper")
    settle(*shown)
    assert (log(ann)[-1], log(lee)[-1]) == ("Ann Lee throws something.", "Ann Lee throws paper.")
    assert ann.screen.view.match.outcomes[0].command is None
    assert "Waiting for Ann." in lee.text()
    assert ann.screen.undo_refusal and not lee.screen.undo_refusal
    ann.press("Throw 0 scissors")
    settle(*shown)
    assert [one.app.dialogs[-1].title for one in shown] == ["Victory", "Defeat"]


def test_bots_and_automatic_commands_run_once_however_many_screens_watch():
    def played(*seatings):
        match = start("babel", players=3, bots=["human", "human", "architect"])
        shown = screens(match, *seatings)
        while match.world.progress.round < 4:
            for one in shown:
                one.settle()
                if one.screen.can_act:
                    one.screen.play(next(filter(None, one.screen.session.hint())))
        return match.log.lines[: match.log.lines.index("heaven") + 12]

    assert played([0], [1], []) == played([0, 1])


def test_a_babel_screen_passes_only_for_its_own_seat():
    leaders = [{}, {"schemes": ["common-tongue"]}, {"schemes": ["frenzied-works"]}]
    position = {"step": "confusion", "confusion": "lost-ledgers", "first": 0, "leaders": leaders}
    match = start("babel", scenario=position)
    shown = screens(match, [0], [1], [2])
    settle(*shown)
    assert [one.screen.can_act for one in shown] == [False, True, True]
    assert ["Common Tongue" in one.text() and "Play Common" in one.text() for one in shown] == [
        False,
        True,
        False,
    ]
    shown[2].press("Onward")
    settle(*shown)
    assert len(match) == 0
    shown[1].press("Onward")
    assert match.log.lines == ["continue"]


def test_a_curtain_comes_between_people_whose_views_differ():
    match = quarry.start()
    (north,), (south,) = match.state()["hands"]
    shown = Headless(match)
    for name, own, other in (("North", north, south), ("South", south, north)):
        shown.settle()
        assert f"Pass the device to {name}" in shown.text() and shown.frame().board is None
        assert own not in shown.text() and not shown.screen.can_act
        shown.press(f"I am {name}")
        assert own in shown.text() and other not in shown.text()
        shown.press("End")


def test_a_game_that_is_given_up_behind_the_curtain_shows_its_end():
    shown = Headless(quarry.start())
    shown.settle()
    for key in "Menu", "Leave", "Give up", "All give up":
        shown.press(key)
        shown.settle()
    assert shown.screen.session.match.world.progress.over
    assert shown.screen.session.curtain is None
    assert "eyes only" not in shown.text()


def test_the_curtain_shows_no_secret_and_each_person_has_a_log():
    shown = Headless(duels.start(duels.signs()))
    shown.press("Throw 0 rock")
    shown.settle()
    for action in (Action.CANCEL, Action.SWITCH, Action.INSPECT, Action.HINT, Action.UNDO):
        shown.act(action)
        shown.settle()
        assert "rock" not in shown.text() and len(shown.screen.table.match) == 1
    shown.act(Action.CONFIRM)
    assert log(shown)[-1] == "Ann throws something."
    assert shown.screen.undo_refusal
    shown.press("Throw 1 rock")
    shown.settle()
    assert shown.app.dialogs[-1].title == "A draw"


@pytest.mark.parametrize(
    "match", [lambda: duels.start(duels.nim()), lambda: start("babel", players=3)]
)
def test_no_curtain_comes_where_nothing_is_hidden_or_the_game_hides_hands_itself(match):
    shown = Headless(match())
    for _ in range(8):
        shown.settle()
        assert shown.screen.session.curtain is None
        shown.screen.play(shown.screen.view.world.legal()[0])
