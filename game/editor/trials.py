"""Finding out how hard a challenge is: by its solution, and by letting bots try it."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

from ecs import Challenge, InputError, Match, PluginFault
from ecs.challenges.goal import Medal
from ecs.matches.seats import HUMAN
from ecs.turns.bots import hint_bot
from ecs.turns.referee import Referee
from ecs.turns.solutions import play_solution
from game.editor.draft import Draft

GAMES = 20
#: Where a bot gives up on a challenge that has no time limit.
MOST_ROUNDS = 50


@dataclass
class Tally:
    bot: str
    played: int = 0
    won: int = 0
    gold: int = 0


class BotTrials:
    """The game's own bot and the random one take the people's seats, a slice at a time."""

    def __init__(self, draft: Draft) -> None:
        self.text = draft.text
        self.tallies = [Tally(bot) for bot in dict.fromkeys([hint_bot(draft.ruleset), "random"])]
        self.running = True
        self._steps = self._play(draft)

    def run(self, seconds: float) -> bool:
        """Returns whether there is news."""
        deadline = time.perf_counter() + seconds
        self.running = False
        for finished in self._steps:
            if finished or time.perf_counter() > deadline:
                self.running = True
                return finished
        return True

    def _play(self, draft: Draft) -> Iterator[bool]:
        seats = [seat.player for seat in draft.start().setup.seats]
        for number in range(GAMES):
            for tally in self.tallies:
                # Under one seed a bot would play one game over and over, so only the first has it.
                bots = [tally.bot if player == HUMAN else player for player in seats]
                match = draft.start(bots, 1000 + number if number else None)
                challenge = match.world.one(Challenge)
                last = challenge.last_round or match.world.progress.round + MOST_ROUNDS
                yield False
                for _ in Referee(match, last).bot_turns():
                    yield False
                medal = match.world.one(Challenge).medal
                tally.played += 1
                tally.won += medal is not None
                tally.gold += medal == "gold"
                yield True


def solution_from(draft: Draft, won: Match) -> list[str]:
    """The people's part of a winning run: all that the bots do not play when it is run again."""
    again, lines = draft.start(), won.log.lines
    referee, solution = Referee(again), []
    for _ in lines:
        referee.let_bots_play()
        if again.world.progress.result or len(again) >= len(lines):
            break
        solution.append(lines[len(again)])
        if referee.send(solution[-1]).error:
            break
    if again.world.one(Challenge).medal is None:
        raise InputError("The bots answer differently when that run is played again.")
    return solution


def medal_of_solution(draft: Draft) -> Medal | None:
    """None if it has no solution, or if that no longer wins."""
    try:
        commands = draft.terms.commands
        return play_solution(draft.start(), commands) if commands else None
    except (InputError, PluginFault):
        return None
