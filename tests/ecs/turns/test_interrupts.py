"""Whenever Ctrl+C comes, the match is left as it was before the line."""

import inspect
import itertools
import sys

import pytest

from ecs.formats.saves import save_of
from ecs.turns.referee import Referee
from tests.ecs import duels
from tests.ecs.duels import nim, relay


def interrupted(job, at):
    """Whether `job` was stopped, as it began its call of that number."""
    calls = itertools.count()

    def trace(frame, _event, _argument):
        ours = frame.f_globals["__name__"].startswith(("ecs", "tests"))
        # Python ignores what a finaliser raises, or a generator as it is dropped.
        if ours and not frame.f_code.co_flags & inspect.CO_GENERATOR and next(calls) == at:
            raise KeyboardInterrupt

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        job()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(earlier)
    return False


def standing(referee):
    return save_of(referee.match), list(referee.match.outcomes), referee.waiting()


@pytest.mark.parametrize(
    ("game", "bots", "first", "line"),
    [
        (nim(), ["human", "search:3"], "take 1", lambda referee: referee.send("take 2")),
        (nim(take_backs=True), ["human", "perfect"], "take 1", Referee.undo),
        (nim(), [], "take 1", Referee.resign),
        (relay(), ["human", "runner", "human"], "rest", lambda referee: referee.send("rest", [2])),
    ],
    ids=["thinking", "undo", "resign", "pass"],
)
def test_a_line_is_taken_back_wherever_it_is_interrupted(game, bots, first, line):
    def opened():
        referee = Referee(duels.start(game, bots=bots))
        referee.send(first, [0])
        referee.let_bots_play()
        return referee

    def answer(referee):
        assert line(referee).ok
        referee.let_bots_play()
        save_of(referee.match)

    def guarded():
        with referee.all_or_nothing():
            answer(referee)

    referee, undisturbed = opened(), opened()
    before = standing(referee)
    for at in itertools.count():
        if not interrupted(guarded, at):
            break
        assert standing(referee) == before, at
    answer(undisturbed)
    assert at > 30
    assert standing(referee) == standing(undisturbed)


@pytest.mark.parametrize("job", [lambda match: match.play("take 2"), lambda match: match.undo()])
def test_a_match_by_itself_plays_and_undoes_whole_or_not_at_all(job):
    match = duels.start(nim(take_backs=True))
    match.play("take 1"), match.play("take 3")
    before = save_of(match)
    for at in itertools.count():
        if not interrupted(lambda: job(match), at):
            break
        assert save_of(match) == before, at
    assert save_of(match) != before
