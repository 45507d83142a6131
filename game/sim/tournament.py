"""A tournament: who sits where in each game, and who finished ahead of whom."""

import itertools
import statistics
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from ecs import InputError, Stream
from ecs.core.ruleset import Ruleset
from ecs.search.names import strengths
from game.sim.intervals import Estimate, mean, proportion

MOST_ENTRANTS = 12


class Meeting(Struct):
    """The games that two bots both sat in, and the first one's score in them."""

    games: int
    score: Estimate


class Tournament(Struct):
    #: For each bot, strongest first, its meetings with each other.
    cross_table: dict[str, dict[str, Meeting]]
    #: How much more often the first to move won than the average other seat.
    first_player_advantage: Estimate | None


def entrants_of(ruleset: Ruleset, named: Sequence[str], seats: int) -> tuple[str, ...]:
    """Those named, or else the ruleset's own. A lone one of those meets chance and search."""
    if seats < 2:
        raise InputError(
            "--tournament needs two seats or more: add --players, or compare with --vs bots=NAME"
        )
    entrants = tuple(dict.fromkeys(named or ruleset.table.bots))
    if len(entrants) == 1 and not named:
        entrants = tuple(dict.fromkeys([*entrants, "random", *list(strengths(ruleset))[:1]]))
    if not 2 <= len(entrants) <= MOST_ENTRANTS:
        raise InputError(f"--tournament: name from 2 to {MOST_ENTRANTS} different bots in --bots")
    return entrants


def line_up(entrants: Sequence[str], seats: int, game: int) -> tuple[str, ...]:
    """Each group of bots plays once for each seat, and moves one seat along each time."""
    heat, shift = divmod(game, seats)
    if len(entrants) < seats:
        group = [entrants[(heat + seat) % len(entrants)] for seat in range(seats)]
    else:
        # In no order, so that a short run does not leave out the last bots.
        groups = list(itertools.combinations(entrants, seats))
        lap, place = divmod(heat, len(groups))
        Stream(lap, "groups").shuffle(groups)
        group = list(groups[place])
    Stream(heat, "seating").shuffle(group)
    return (*group[shift:], *group[:shift])


def advantage_of(order: Sequence[int], winners: Sequence[int]) -> float:
    first, *others = (seat in winners for seat in order)
    return first - sum(others) / max(1, len(others))


def tournament_of(
    games: Iterable[tuple[Sequence[str], Sequence[int]]], advantages: Counter[float]
) -> Tournament:
    """From each game's bots and winners. To win when the other does not scores 1, and a tie ½."""
    scores: dict[str, dict[str, list[float]]] = {}
    for bots, winners in games:
        won = {
            bot: statistics.fmean(n in winners for n, name in enumerate(bots) if name == bot)
            for bot in bots
        }
        for bot, rival in itertools.permutations(won, 2):
            score = 0.5 + ((won[bot] > won[rival]) - (won[bot] < won[rival])) / 2
            scores.setdefault(bot, {}).setdefault(rival, []).append(score)
    ranking = sorted(scores, key=lambda bot: (-_overall(scores[bot]), bot))
    table = {
        bot: {
            rival: Meeting(len(met), proportion(sum(met), len(met)))
            for rival in ranking
            if (met := scores[bot].get(rival))
        }
        for bot in ranking
    }
    return Tournament(table, mean(sorted(advantages.elements())))


def _overall(scores: Mapping[str, Sequence[float]]) -> float:
    return statistics.fmean(map(statistics.fmean, scores.values()))
