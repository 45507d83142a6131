"""Forks stand apart from their match, and samples look like it without knowing its secrets."""

from typing import Any

from ecs import InputError, Match, Stream
from ecs.core.ruleset import Ruleset
from ecs.core.samples import why_no_samples
from ecs.core.snapshot import check_position, take_snapshot
from ecs.turns.bots import think
from game.conformance.continuity import position_of
from game.conformance.driver import play_listed
from game.conformance.listing import some
from game.conformance.lookalikes import known_to
from game.conformance.report import Promise, Violation, expect_same, upholding

_POSITIONS_APART = 4
_SEARCHES = 4
_COPY_ALL = "In Index.forked, copy all that play changes, and take components from the fork."


class Samples:
    """Checks a few of the positions that it is shown, so that the suite stays quick."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.obstacle = why_no_samples(ruleset)
        self._shown = self._searched = 0

    def examine(self, match: Match, position: dict[str, Any]) -> None:
        self._shown += 1
        if self._shown % _POSITIONS_APART != 1:
            return
        dice = Stream(self._shown, "samples")
        _check_fork(match, position, dice)
        if self.obstacle is None:
            _check_sample(match, dice.below(len(match.setup.seats)), dice.below(2**31))
            if self._searched < min(_SEARCHES, self._shown // (3 * _POSITIONS_APART)):
                self._searched += _check_search(match.fork())


@upholding(Promise.FORKS)
def _check_fork(match: Match, position: dict[str, Any], dice: Stream) -> None:
    fork = match.fork()
    expect_same(position_of(fork), position, "In a fork", _COPY_ALL)
    for command in some(fork.legal(), dice, 1):
        play_listed(fork, command)
        expect_same(position_of(match), position, f"After a fork played '{command}'", _COPY_ALL)


@upholding(Promise.SAMPLES)
def _check_sample(match: Match, seat: int, seed: int) -> None:
    when = f"In a sample for {match.seats[seat].name}"
    sample = match.view(seat).sample(Stream(seed, "sample"))
    advice = "Have plugin.resample change only what that seat cannot see."
    expect_same(_look(sample, seat), _look(match, seat), when, advice)
    try:
        check_position(sample.world)
    except InputError as error:
        raise Violation(f"{when}, {error}. Have plugin.resample fill in every secret.") from error
    # The first sample has other secrets than the match, so it stands for another truth.
    again = sample.view(seat).sample(Stream(seed, "sample"))
    advice = "Have plugin.resample use only its world and its dice, and conceal hide all order."
    when = f"{when}, dealt with the same dice from other secrets"
    expect_same(take_snapshot(again.world), take_snapshot(sample.world), when, advice)


def _look(match: Match, seat: int) -> dict[str, Any]:
    legal = sorted(map(str, match.legal(seat)))
    return {"entities": known_to(match, seat), "state": match.state(seat), "legal": legal}


@upholding(Promise.SAMPLES)
def _check_search(fork: Match) -> bool:
    """Whether there was a choice to search."""
    view = fork.view(fork.world.progress.active)
    if view.seat >= len(fork.setup.seats) or len(view.legal()) < 2:
        return False
    play_listed(fork, next(filter(None, think(fork, view, "search:4"))))
    return True
