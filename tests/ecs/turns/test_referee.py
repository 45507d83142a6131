import itertools

import pytest

from ecs import PluginFault, let_bots_play
from ecs.core.seat_view import NOT_YOURS_TO_DECIDE
from ecs.core.standings import standings, winners
from ecs.matches.match import NOTHING_TO_UNDO
from ecs.matches.replay import Replay
from ecs.turns.referee import Referee
from tests.ecs import duels
from tests.ecs.duels import Fists, Thrown, nim, relay, signs
from tests.ecs.quarry import game as quarry
from tests.ecs.quarry.helpers import reloaded, snapshot


def table(game, *bots):
    referee = Referee(duels.start(game, bots=bots))
    referee.let_bots_play()
    return referee


def sent(referee, seat, line):
    outcome = referee.send(line, [seat])
    assert outcome.ok, outcome.error
    referee.let_bots_play()
    return outcome


def test_a_seat_may_send_only_in_its_turn():
    referee = table(nim())
    assert (referee.waiting(), referee.match.legal(1)) == ([0], [])
    assert referee.send("take 1", [1]).error == NOT_YOURS_TO_DECIDE
    assert sent(referee, 0, "take 1").seat == 0
    assert (referee.waiting(), len(referee.match.legal(1))) == ([1], 3)


def test_each_seat_has_its_own_result_and_score_and_they_are_saved():
    referee = table(nim(), "human", "perfect")
    assert standings(referee.match.world) == [(0, None, 0), (1, None, 0)]
    while referee.waiting():
        sent(referee, 0, "take 2" if referee.match.state()["left"] > 1 else "take 1")
    for match in (referee.match, reloaded(referee.match)):
        assert standings(match.world) == [(0, "lost", 4), (1, "won", 5)]
        assert (match.state()["result"], match.state()["score"]) == ("won", 5)


def test_a_result_without_winners_belongs_to_everybody_and_saves_as_it_always_did():
    match = quarry.start(values={"goal": 4})
    match.play("take 3")
    assert winners(match.world) == [0, 1]
    assert "winners" not in snapshot(match).entities[0]["progress"]


@pytest.mark.parametrize("shared", [True, False])
@pytest.mark.parametrize("players", list(itertools.product(["human", "random"], repeat=2)))
def test_secret_choices_are_made_by_any_mix_of_people_and_bots(players, shared):
    referee = table(signs(shared=shared), *players)
    for seat in reversed(referee.match.people()):
        assert {command.seat for command in referee.match.legal(seat)} == {seat}
        assert referee.match.state(seat)["signs"][1 - seat] in ("", "?")
        sent(referee, seat, f"throw {seat} rock")
    assert referee.match.world.progress.over
    assert sorted(outcome.seat for outcome in referee.match.outcomes) == [0, 1]
    assert referee.waiting() == []


def test_those_who_have_not_chosen_are_waited_for_and_like_throws_draw():
    referee = table(signs())
    assert referee.waiting() == [0, 1]
    assert referee.send("throw 0 rock", [1]).error == NOT_YOURS_TO_DECIDE
    sent(referee, 1, "throw 1 rock")
    assert referee.waiting() == [0]
    sent(referee, 0, "throw 0 rock")
    assert [standing.result for standing in standings(referee.match.world)] == ["drawn"] * 2


@pytest.mark.parametrize("through", [lambda match: match, reloaded], ids=["live", "loaded"])
def test_only_the_seat_that_played_a_command_can_undo_it(through):
    referee = table(signs())
    sent(referee, 1, "throw 1 rock")
    referee = Referee(through(referee.match))
    assert referee.undo([0]).error == NOTHING_TO_UNDO
    assert referee.undo([1]).ok
    assert referee.match.state()["signs"] == ["", ""]


def test_a_replay_credits_the_sender_of_a_command_that_was_open_to_all():
    match = quarry.start()
    match.play("take 1", sender=1)
    assert match.log.lines == ["take 1"]
    replay = Replay(match.ruleset, match.setup, reloaded(match).log)
    assert replay.step().seat == 1
    assert replay.verify(snapshot(match))


def test_a_refusal_does_not_tell_who_holds_a_card():
    class Show(quarry.Cash, frozen=True):
        form = "show {card}"

        def private_to(self, world):
            return next((h.seat for h in world.all(quarry.Hand) if self.card in h.cards), None)

        def refusal(self, world):
            return "Nobody holds it." if self.private_to(world) is None else None

        def respelled(self, world):
            return Show(self.card.title())

    referee = Referee(quarry.start(quarry.mod("shows", lambda plugin: plugin.commands(Show))))
    theirs = referee.match.state()["hands"][1][0]
    assert referee.send(f"show {theirs}", [0]).error == referee.send("show flint", [0]).error


@pytest.mark.parametrize("through", [lambda match: match, reloaded], ids=["live", "loaded"])
def test_with_take_backs_undo_returns_to_your_last_decision(through):
    referee = table(nim(take_backs=True, heap=403), "perfect", "human")
    positions = []
    for _ in range(60):
        positions.append(snapshot(referee.match))
        sent(referee, 1, "take 1")
    referee = Referee(through(referee.match))
    while positions:
        assert referee.undo([1]).ok
        assert snapshot(referee.match) == positions.pop()
    assert (referee.undo([1]).error, referee.match.log.lines) == (NOTHING_TO_UNDO, ["take 3"])


def test_without_take_backs_a_bots_reply_is_final():
    referee = table(nim(), "human", "perfect")
    sent(referee, 0, "take 1")
    assert referee.undo([0]).error == NOTHING_TO_UNDO


def test_seats_that_move_at_once_go_on_when_all_have_passed():
    referee = table(relay(), "human", "runner", "human")
    assert (referee.waiting(), referee.match.state()["run"]) == ([0, 2], [0, 1, 0])
    sent(referee, 0, "rest")
    sent(referee, 2, "run 2")
    assert referee.waiting() == [2]
    assert referee.undo([0]).ok
    assert referee.waiting() == [0, 2]
    sent(referee, 2, "rest")
    sent(referee, 0, "rest")
    assert referee.match.log.lines == ["run 1", "run 2", "rest", "run 1"]


def test_bots_alone_move_at_once():
    match = duels.start(relay(), bots=["runner"] * 3)
    let_bots_play(match)
    assert match.state()["run"] == [4, 4, 4]


def test_what_goes_on_unasked_is_played_once_when_every_screen_offers_it():
    referee = table(relay())
    for seat in range(3):
        assert len(referee.match) == 0
        assert referee.go_on_unasked(duels.Rest(), [seat]).ok
    assert referee.match.log.lines == ["rest"]


def test_an_onlooker_sees_nobodys_secret_and_can_send_nothing():
    referee = table(signs())
    referee.match.world.one(Fists).signs[:] = "rock", "paper"
    assert referee.onlooker.one(Fists) == Fists(["?", "?"])
    assert referee.onlooker.events([Thrown(0, "rock")]) == [Thrown(0, "something")]
    assert referee.onlooker.legal() == []
    assert referee.send("throw 0 rock", []).error == NOT_YOURS_TO_DECIDE
    hands = Referee(quarry.start(players=3)).onlooker.all(quarry.Hand)
    assert [hand.cards for hand in hands] == [["?"]] * 3


def test_a_failure_takes_back_the_whole_exchange():
    referee = table(nim(heap=999), "human", "perfect")
    for _ in range(25):
        sent(referee, 0, "take 1")
    before = snapshot(referee.match), list(referee.match.log.lines)
    with pytest.raises(ZeroDivisionError), referee.all_or_nothing():
        sent(referee, 0, "take 1")
        raise ZeroDivisionError
    assert (snapshot(referee.match), referee.match.log.lines) == before


def test_a_system_that_fails_during_undo_is_reported_and_nothing_is_taken_back():
    calls = []

    def register(plugin):
        plugin.system("tire", lambda *_: calls.append(1) or 1 / (3 - len(calls)), on=quarry.Take)

    match = quarry.start(quarry.mod("tired", register))
    match.play("take 1"), match.play("take 2")
    before = snapshot(match)
    with pytest.raises(PluginFault, match="tired failed while undoing 'take 2'"):
        match.undo()
    assert (snapshot(match), len(match)) == (before, 2)


def test_undo_says_when_chance_is_what_stops_it():
    referee = Referee(quarry.start())
    assert referee.send("roll").ok
    assert referee.undo().error.startswith("A move that uses chance or reveals something")
