import itertools

import pytest

from ecs import InputError, PluginFault, SeatView, Table, let_bots_play
from ecs.turns import bot_turns
from ecs.turns.referee import Referee
from game.testing import play
from tests.ecs.quarry.game import End, Hand, Roll, Take, miser, mod, start
from tests.ecs.quarry.helpers import gold, reloaded, snapshot


def with_bot(bot, seats=("odd", "odd"), **options):
    return start(mod("robots", lambda plugin: plugin.bot("odd", bot)), bots=seats, **options)


def test_bots_play_until_a_person_must_act_and_their_commands_are_logged():
    match = start(players=3, bots=["human", "miser", "miser"])
    assert let_bots_play(match) == []
    play(match, "end")
    assert [outcome.seat for outcome in let_bots_play(match)] == [1, 1, 2, 2]
    assert match.log.lines == ["end", "take 3", "end", "take 3", "end"]


def test_a_thinking_bot_lets_a_frame_be_drawn():
    steps = Referee(start(bots=["miser", "human"])).bot_turns()
    assert [step and step.command for step in steps] == [Take(3), None, End()]


def test_a_bots_command_cannot_be_undone_even_in_the_middle_of_its_turn():
    match = start(bots=["miser", "human"])
    next(Referee(match).bot_turns())
    assert not match.undo().ok


def test_a_game_of_bots_stops_at_its_result_or_its_last_round():
    won, cut, usual = (start(bots=["miser"] * 2, values={"goal": goal}) for goal in (9, 999, 999))
    let_bots_play(won)
    let_bots_play(cut, max_rounds=4)
    let_bots_play(usual)
    assert (won.state()["result"], gold(won)) == ("won", [9, 6])
    assert (cut.state()["result"], cut.state()["round"], usual.state()["round"]) == (None, 5, 21)


def test_a_round_that_never_ends_is_stopped(monkeypatch):
    monkeypatch.setattr(bot_turns, "MAX_COMMANDS_IN_ROUND", 30)
    assert len(let_bots_play(with_bot(lambda *_: itertools.repeat(Take(1))))) == 30


def test_the_random_bot_plays_the_same_game_twice_and_across_a_load():
    whole, halved = (start(bots=["random"] * 2, seed=4) for _ in range(2))
    let_bots_play(whole, max_rounds=10)
    let_bots_play(halved, max_rounds=5)
    halved = reloaded(halved)
    let_bots_play(halved, max_rounds=10)
    assert (snapshot(halved), halved.log.lines) == (snapshot(whole), whole.log.lines)


def test_a_bots_dice_are_not_the_games():
    def gambler(_view, dice):
        dice.roll()
        yield from (Roll(), End())

    match, by_hand = with_bot(gambler), start()
    let_bots_play(match, max_rounds=1)
    play(by_hand, "roll", "end", "roll", "end")
    assert snapshot(match) == snapshot(by_hand)


def test_a_bot_sees_only_its_seats_view():
    seen = []

    def spy(view, _dice):
        seen.append((type(view), view.seat, view.all(Hand)[1 - view.seat].cards))
        yield End()

    let_bots_play(with_bot(spy), max_rounds=1)
    assert seen == [(SeatView, 0, ["?"]), (SeatView, 1, ["?"])]


@pytest.mark.parametrize(
    ("bot", "complaint"),
    [
        (lambda *_: iter([Take(9)]), "its command 'take 9' was refused: Take 1 to 3"),
        (lambda *_: iter([]), "it gave no command"),
        (lambda *_: [][0], "IndexError"),
    ],
)
def test_a_bad_bot_is_an_error_of_its_mod_and_is_not_retried(bot, complaint):
    match = with_bot(bot)
    with pytest.raises(
        PluginFault, match=f"robots failed while running the bot 'odd'.*{complaint}"
    ):
        let_bots_play(match)
    assert len(match) == 0


def test_an_enemy_has_the_last_seat_and_its_bot_cannot_be_chosen():
    def register(plugin):
        plugin.table(Table(players=(1,), enemies={"Troll": "troll"}))
        plugin.bot("troll", miser)

    trolls, scenario = mod("trolls", register), {"gold": [0, 0]}
    match = start(trolls, scenario=scenario)
    play(match, "end")
    let_bots_play(match)
    assert (match.world.names, match.people(), gold(match)) == (["Player", "Troll"], [0], [0, 3])
    with pytest.raises(InputError, match="unknown bot 'troll'"):
        start(trolls, scenario=scenario, bots=["troll"])


@pytest.mark.parametrize(("seats", "played"), [(["human", "odd"], 1), (["miser", "odd"], 5)])
def test_in_a_shared_decision_a_bot_may_interject_and_then_people_decide(seats, played):
    def register(plugin):
        plugin.bot("odd", miser, interject=lambda view: None if len(match) else Take(1))

    match = start(mod("robots", register), bots=seats)
    match.world.progress.shared = True
    outcomes = let_bots_play(match, max_rounds=1)
    assert (outcomes[0].command, len(outcomes)) == (Take(1), played)
