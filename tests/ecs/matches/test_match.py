import pytest

from ecs import InputError
from ecs.core.events import seen_by
from game.testing import play
from tests.ecs.quarry.game import CardDealt, Cash, Gained, Take, start
from tests.ecs.quarry.helpers import gold, play_at_random, snapshot


def test_an_accepted_command_gives_its_events_and_who_played_it():
    match = start()
    play(match, "end")
    outcome = match.play("take 2")
    assert (outcome.ok, outcome.command, outcome.seat) == (True, Take(2), 1)
    assert outcome.events == [Gained(1, 2)]
    assert gold(match) == [3, 5]


def test_an_event_is_written_with_its_type_and_its_line():
    match = start()
    assert play(match, "take 2")[0].as_json(match.world) == {
        "type": "gained",
        "seat": 0,
        "gold": 2,
        "text": "North gains 2.",
    }


@pytest.mark.parametrize(
    ("line", "reason"),
    [("take 4", "Take 1 to 3."), ("lay 9,9", "No room there."), ("take", "write it as: take GOLD")],
)
def test_a_refusal_gives_the_reason_and_changes_nothing(line, reason):
    match = start()
    before = snapshot(match)
    outcome = match.play(line)
    assert (outcome.ok, outcome.error, list(outcome.events)) == (False, reason, [])
    assert (snapshot(match), len(match), match.undoable) == (before, 0, 0)


def test_the_legal_list_holds_each_acceptable_command_once():
    match = start(scenario={"gold": [1, 1], "stones": [{"at": [0, 0]}]})
    card = match.state()["hands"][0][0]
    expected = ["take 1", "take 2", "take 3", "smash 0,0", f"cash {card}", "roll", "end"]
    assert list(map(str, match.legal())) == expected
    assert match.world.legal(Cash) == [Cash(card)]


def test_the_log_holds_the_listed_spelling():
    match = start()
    card = match.state()["hands"][0][0]
    play(match, "  TAKE +01", f"cash {card.upper()}")
    assert match.log.lines == ["take 1", f"cash {card}"]
    assert len(match) == len(match.log.marks) == 2


def test_a_finished_game_lists_nothing_and_refuses_everything():
    match = start(values={"goal": 5})
    play(match, "take 2")
    assert (match.state()["result"], match.legal()) == ("won", [])
    assert match.play("end").error == "The game is over."


def test_the_events_of_setting_up_are_kept_apart():
    match = start()
    play(match, "take 1")
    assert [type(event) for event in match.opening] == [CardDealt, CardDealt]
    assert [event.seat for event in seen_by(match.opening, 1)] == [1]
    assert seen_by(match.opening, None) == match.opening


def test_one_seed_gives_one_game():
    games = [snapshot(play_at_random(start(seed=seed), 80)) for seed in (5, 5, 6)]
    assert games[0] == games[1]
    assert games[0].entities != games[2].entities


def test_a_seat_is_found_by_name_or_number():
    match = start(players=3)
    assert [match.seat_named(name) for name in ("north", " SOUTH ", "player  3", "1")] == [
        0,
        1,
        2,
        1,
    ]
    with pytest.raises(InputError, match="did you mean 'north'"):
        match.seat_named("nroth")
