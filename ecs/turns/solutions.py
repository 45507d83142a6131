"""Playing a challenge's solution."""

from collections.abc import Sequence

from ecs.basics.errors import InputError
from ecs.challenges.goal import Challenge, Medal
from ecs.matches.match import Match
from ecs.turns.referee import Referee


def play_solution(match: Match, commands: Sequence[str]) -> Medal:
    """The medal that they win, with the bots replying. Raises `InputError` if they win none."""
    referee = Referee(match)
    referee.let_bots_play()
    for number, line in enumerate(commands, start=1):
        if match.world.progress.over:
            break
        if error := referee.send(line).error:
            raise InputError(f"solution: command {number}, {line[:60]!r}, was refused: {error}")
        referee.let_bots_play()
    if (medal := match.world.one(Challenge).medal) is None:
        ending = "loses" if match.world.progress.result else "stops short of the goal"
        raise InputError(f"solution: it {ending}, in round {match.world.progress.round}")
    return medal
