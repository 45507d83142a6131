"""What happened in a match, in the words that one reader is told."""

import contextlib
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from ecs import InputError, Match, Outcome, SeatView
from ecs.matches.replay import Replay
from ecs.turns.referee import Referee
from game.table.notes import WATCHERS, LogLine

KEPT_LINES = 120
_COMMANDS_RECALLED = 5 * KEPT_LINES

Logs = dict[int, tuple[LogLine, ...]]
#: What to tell a reader who sees the world so.
Lines = Callable[[SeatView], Sequence[LogLine]]


def extended(logs: Logs, referee: Referee, readers: Iterable[int], lines: Lines) -> Logs:
    longer = dict(logs)
    for reader in readers:
        view = referee.onlooker if reader == WATCHERS else referee.views[reader]
        longer[reader] = (*logs.get(reader, ()), *lines(view))[-KEPT_LINES:]
    return longer


def lines_of(view: SeatView, outcomes: Sequence[Outcome]) -> tuple[LogLine, ...]:
    """Only the last are put into words, since an enemy's phase can have thousands."""
    events = view.events(event for outcome in outcomes for event in outcome.events)
    lines = (
        LogLine(text, event.tone, tuple(event.marked_squares()))
        for event in reversed(events)
        if (text := event.describe_on_board(view))
    )
    return tuple(islice(lines, KEPT_LINES))[::-1]


def first_log(view: SeatView, outcomes: Sequence[Outcome]) -> tuple[LogLine, ...]:
    stands = f"The game stands at {view.ruleset.table.round_name} {view.progress.round}."
    if view.progress.round <= 1 and not any(outcome.command for outcome in outcomes):
        stands = "The game begins."
    return lines_of(view, outcomes[-_COMMANDS_RECALLED:]) or (LogLine(stands, "plain"),)


def story_so_far(match: Match) -> list[Outcome]:
    """For a reader with no log yet. What came before a match was loaded is played again."""
    if len(match.outcomes) < len(match):
        with contextlib.suppress(InputError):
            replay = Replay(match.ruleset, match.setup, match.log)
            outcomes = deque(iter(replay.step, None), _COMMANDS_RECALLED)
            if not replay.problem:
                return list(outcomes)
    return [Outcome(None, match.opening), *match.outcomes]
