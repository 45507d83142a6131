"""Who won: each seat, each place in the turn order and each bot."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from msgspec import Struct

from game.sim.games import GameResult, turn_order
from game.sim.intervals import Estimate, paired_proportions, proportion

K = TypeVar("K", int, str)
#: Who is counted in a game, each with its seats.
Grouping = Callable[[GameResult], Mapping[K, Sequence[int]]]


class Victories(Struct):
    """How often a bot, a seat or a place in the turn order was among the winners."""

    games: int
    won: int
    rate: Estimate
    #: The rate if each game's winners had been drawn by lot.
    fair: float


def by_seat(row: GameResult) -> dict[int, list[int]]:
    return {seat: [seat] for seat in range(len(row.bots))}


def by_turn(row: GameResult) -> dict[int, list[int]]:
    return {place: [seat] for place, seat in enumerate(turn_order(row))}


def by_bot(row: GameResult) -> dict[str, list[int]]:
    seats: dict[str, list[int]] = {}
    for seat, bot in enumerate(row.bots):
        seats.setdefault(bot, []).append(seat)
    return seats


def victories_of(rows: Iterable[GameResult], grouping: Grouping[K]) -> dict[K, Victories]:
    """A game counts once for each, however many seats it took."""
    won: Counter[K] = Counter()
    tables: defaultdict[K, Counter[tuple[int, int, int]]] = defaultdict(Counter)
    alike: dict[object, list[GameResult]] = defaultdict(list)
    for row in rows:
        alike[row.bots, row.winners, row.first].append(row)
    for row, count in ((games[0], len(games)) for games in alike.values()):
        for who, seats in grouping(row).items():
            won[who] += count * _has_won(row, seats)
            tables[who][len(row.bots), len(row.winners), len(seats)] += count
    return {who: _victories(won[who], tables[who]) for who in sorted(tables)}


def changes_in(
    pairs: Iterable[tuple[GameResult, GameResult]], grouping: Grouping[K]
) -> dict[K, Estimate]:
    """Over the seeds in which it sat in both games."""
    swings: defaultdict[K, Counter[int]] = defaultdict(Counter)
    for before, after in pairs:
        was, now = grouping(before), grouping(after)
        for who in was.keys() & now.keys():
            swings[who][_has_won(after, now[who]) - _has_won(before, was[who])] += 1
    counts = sorted(swings.items())
    return {who: paired_proportions(swing[1], swing[-1], swing.total()) for who, swing in counts}


def _has_won(row: GameResult, seats: Sequence[int]) -> bool:
    return any(seat in row.winners for seat in seats)


def _victories(won: int, tables: Counter[tuple[int, int, int]]) -> Victories:
    games = tables.total()
    by_lot = math.fsum(
        count * (1 - math.comb(size - winners, own) / math.comb(size, own))
        for (size, winners, own), count in tables.items()
    )
    return Victories(games, won, proportion(won, games), by_lot / games)
