"""Counting: from games, in any order, to the numbers that every output shows."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct

from game.sim.figures import Figures, grouped, shares
from game.sim.intervals import Estimate, mean, paired_proportions, proportion
from game.sim.plan import Side
from game.sim.playing import Game, GameResult
from game.sim.tournament import Tournament, advantage_of, tournament_of

OUTCOMES = ("won", "lost", "drawn", "unfinished")


class Spread(Struct):
    mean: float
    median: float
    least: int
    most: int


class Victories(Struct):
    """How often a bot, or a place in the turn order, was among the winners."""

    games: int
    won: int
    rate: Estimate


class BotSummary(Struct):
    #: How many games it sat in, and how many of those were won, by whichever seat.
    games: int
    win_rate: Estimate
    victories: Victories
    #: Means for one seat in one game.
    figures: Figures


class Summary(Struct):
    """One side of a simulation. Its fields are keys of `sim --json`."""

    games: int
    commands: int
    seconds: float
    preset: str
    changes: Sequence[str]
    outcomes: dict[str, int]
    win_rate: Estimate
    rounds: Spread
    score: Spread
    actions: dict[str, float]
    #: Means for one game.
    figures: Figures
    bots: dict[str, BotSummary]
    #: From the seat that moved first.
    turn_order: list[Victories]
    #: The kinds of command that nobody played in any game.
    unused: list[str]
    tournament: Tournament | None
    results: list[GameResult]


class Difference(Struct):
    """The variant less the baseline, seed by seed."""

    win_rate: Estimate
    rounds: Estimate | None
    score: Estimate | None


class Count:
    """Adds up games as they arrive, keeping only a row of each."""

    def __init__(self) -> None:
        self.rows: list[GameResult] = []
        self.seconds = 0.0
        self._sat: Counter[int] = Counter()
        self._won: Counter[int] = Counter()
        self._advantages: Counter[float] = Counter()
        self._used: dict[str, bool] = {}
        self._actions: Counter[str] = Counter()
        self._totals: Counter[tuple[str, str]] = Counter()
        self._by_bot: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)

    def add(self, game: Game) -> None:
        self.rows.append(game.row)
        self.seconds += game.seconds
        for place, mover in enumerate(game.turn_order):
            self._sat[place] += 1
            self._won[place] += mover in game.row.winners
        if game.row.error is None:
            self._advantages[advantage_of(game.turn_order, game.row.winners)] += 1
        for kind, used in game.tally.used.items():
            self._used[kind] = used or self._used.get(kind, False)
        self._actions.update(game.tally.actions)
        for (group, label, seat), amount in game.tally.amounts.items():
            self._totals[group, label] += amount
            if seat is not None:
                self._by_bot[game.row.bots[seat]][group, label] += amount

    def summary(self, side: Side, seconds: float) -> Summary:
        """A crashed game counts as unfinished, and is left out of every mean."""
        rows = sorted(self.rows, key=lambda row: row.seed)
        sound = [row for row in rows if row.error is None]
        outcomes = Counter[str](row.outcome for row in rows)
        bots = sorted({bot for row in rows for bot in row.bots})
        tables = ((row.bots, row.winners) for row in sound)
        return Summary(
            games=len(rows),
            commands=sum(row.commands for row in rows),
            seconds=seconds,
            preset=side.setup.preset,
            changes=side.changes,
            outcomes={outcome: outcomes[outcome] for outcome in OUTCOMES},
            win_rate=_win_rate(rows),
            rounds=_spread([row.rounds for row in sound]),
            score=_spread([row.score for row in sound]),
            actions=shares(self._actions),
            figures=grouped(self._totals, len(sound)),
            bots={bot: self._summary_of(bot) for bot in bots},
            turn_order=[_victories(self._won[place], n) for place, n in self._sat.items()],
            unused=[kind for kind, used in self._used.items() if not used],
            tournament=tournament_of(tables, self._advantages) if side.entrants else None,
            results=rows,
        )

    def _summary_of(self, bot: str) -> BotSummary:
        rows = [row for row in self.rows if bot in row.bots]
        seats = sum(row.bots.count(bot) for row in rows if row.error is None)
        won = sum(
            any(name == bot and seat in row.winners for seat, name in enumerate(row.bots))
            for row in rows
        )
        figures = grouped(self._by_bot[bot], seats)
        return BotSummary(len(rows), _win_rate(rows), _victories(won, len(rows)), figures)


def difference_of(baseline: Summary, variant: Summary) -> Difference:
    pairs = list(zip(baseline.results, variant.results, strict=True))
    swings = Counter(
        (after.outcome == "won") - (before.outcome == "won") for before, after in pairs
    )
    sound = [pair for pair in pairs if not any(row.error for row in pair)]
    return Difference(
        paired_proportions(swings[1], swings[-1], len(pairs)),
        mean([after.rounds - before.rounds for before, after in sound]),
        mean([after.score - before.score for before, after in sound]),
    )


def _win_rate(rows: Sequence[GameResult]) -> Estimate:
    return proportion(sum(row.outcome == "won" for row in rows), len(rows))


def _victories(won: int, games: int) -> Victories:
    return Victories(games, won, proportion(won, games))


def _spread(samples: Sequence[int]) -> Spread:
    samples = samples or [0]
    return Spread(statistics.fmean(samples), statistics.median(samples), min(samples), max(samples))
