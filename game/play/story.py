"""A finished game as a story: how each side's fortunes went, and where they turned."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ecs import Match, Reader, SeatView, Tone
from ecs.core.standings import standings
from ecs.matches.replay import Replay

_MOST_TURNING_POINTS = 4
# Turning points are at least this share of the game apart.
_SPACING = 0.1


class Moment(NamedTuple):
    text: str
    tone: Tone
    round: int
    #: How many commands had been played once it had happened.
    position: int
    #: Its place along the lines.
    step: int
    kind: type
    weight: int


class Story(NamedTuple):
    #: By name, a value at the start and one after each round.
    lines: dict[str, list[float]]
    turning_points: list[Moment]


def story_of(match: Match, seat: int) -> Story:
    """Plays the log again, and tells only of events that `seat` was shown."""
    replay = Replay(match.ruleset, match.setup, match.log)
    world = replay.match.world
    view, now = SeatView(world, seat), world.progress.round
    samples, moments = [_fortunes(world)], []
    while (outcome := replay.step()) is not None:
        when = now, replay.position, len(samples)
        moments += [
            Moment(text, event.tone, *when, type(event), event.story_weight)
            for event in view.events(outcome.events)
            if (text := event.describe_on_board(view))
        ]
        if world.progress.round != now or replay.position == replay.length:
            samples.append(_fortunes(world))
            now = world.progress.round
    lines = {name: [sample.get(name, 0) for sample in samples] for name in samples[-1]}
    return Story(lines, _turning_points(moments, list(lines.values()), len(samples)))


def _fortunes(world: Reader) -> Mapping[str, float]:
    if world.ruleset.fortunes:
        return world.ruleset.fortunes(world)
    if world.ruleset.scores:
        return {world.names[each.seat]: each.score for each in standings(world)}
    return {"Score": world.ruleset.score(world)}


def _turning_points(
    moments: Sequence[Moment], lines: Sequence[Sequence[float]], steps: int
) -> list[Moment]:
    """The weightiest, then those that moved the lines most; one of each kind before any second."""

    def merit(moment: Moment) -> tuple[int, float, bool, int]:
        swing = sum(abs(line[moment.step] - line[moment.step - 1]) for line in lines)
        return moment.weight, swing, moment.tone in ("good", "bad"), moment.position

    weighty = [moment for moment in moments if moment.weight]
    ranked = sorted(weighty or moments, key=merit, reverse=True)
    told: list[Moment] = []
    for most_of_a_kind in range(1, _MOST_TURNING_POINTS + 1):
        for moment in ranked:
            if len(told) == _MOST_TURNING_POINTS:
                break
            apart = all(abs(moment.step - other.step) > steps * _SPACING for other in told)
            if apart and sum(other.kind is moment.kind for other in told) < most_of_a_kind:
                told.append(moment)
    return sorted(told, key=lambda moment: moment.position)
