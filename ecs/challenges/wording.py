"""How a goal stands, in words that suit both the window and a terminal."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ecs.challenges.conditions import Condition, parse_condition, spelled
from ecs.challenges.goal import Challenge
from ecs.challenges.judging import measured_state
from ecs.core.reader import Reader

_ASKED = {">=": "at least {}", "<=": "at most {}", ">": "over {}", "<": "under {}", "!=": "not {}"}


class Gauge(NamedTuple):
    label: str
    #: How it stands, and what is asked: "125 of 200".
    figure: str
    met: bool

    def __str__(self) -> str:
        return f"{self.label} {self.figure}".strip()


def gauges(world: Reader, conditions: Sequence[str]) -> list[Gauge]:
    """Each condition as `world` sees it."""
    state = measured_state(world)
    return [
        Gauge(_label(world, each), _figure(each, state), each.holds(state))
        for each in map(parse_condition, conditions)
    ]


def clock(world: Reader) -> str:
    """Such as "Turn 2 of 4", or "" with no limit."""
    last, name = world.one(Challenge).last_round, world.ruleset.table.round_name.capitalize()
    return f"{name} {min(world.progress.round, last)} of {last}" if last else ""


def goal_line(world: Reader) -> str:
    challenge = world.one(Challenge)
    parts = filter(None, [*map(str, gauges(world, challenge.when)), clock(world)])
    return f"Goal: {challenge.goal} {' | '.join(parts)}".strip()


def _label(world: Reader, condition: Condition) -> str:
    is_the_round = condition.label == "Round"
    return world.ruleset.table.round_name.capitalize() if is_the_round else condition.label


def _figure(condition: Condition, state: dict[str, Any]) -> str:
    now, wanted = spelled(condition.reading(state)), spelled(condition.value)
    if condition.has_own_label and not isinstance(condition.value, int | float):
        return ""
    if condition.comparison == ">=" and (now == wanted or not condition.holds(state)):
        return f"{now} of {wanted}"
    if condition.comparison == "==" and now == wanted:
        return now
    return f"{now} ({_ASKED.get(condition.comparison, 'needs {}').format(wanted)})"
