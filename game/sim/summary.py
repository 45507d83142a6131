"""Counting: from games, in any order, to the numbers that every output shows."""

import itertools
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

from game.sim.figures import Figures, grouped, shares
from game.sim.games import Game, GameResult, turn_order
from game.sim.intervals import Estimate, mean, paired_proportions, proportion
from game.sim.owners import Owned, OwnedChange, Owners, OwnersCompared
from game.sim.tournament import Tournament, advantage_of, tournament_of
from game.sim.victories import Victories, by_bot, by_seat, by_turn, changes_in, victories_of

OUTCOMES = ("won", "lost", "drawn", "unfinished")


class Spread(Struct):
    mean: float
    median: float
    least: int
    most: int


class BotSummary(Struct):
    #: How many games it sat in, and how many of those were won, by whichever seat.
    games: int
    win_rate: Estimate
    victories: Victories
    #: Means for one seat in one game.
    figures: Figures


class Thinking(Struct):
    """One player's time, in the games that stored any. A game counts once for each seat."""

    games: int = 0
    moves: int = 0
    seconds: float = 0


class Summary(Struct):
    """One side of a report. Its fields are keys of `sim --json`."""

    games: int
    commands: int
    seconds: float
    preset: str
    changes: Sequence[str]
    outcomes: dict[str, int]
    win_rate: Estimate
    #: Whether the seats play against each other.
    competitive: bool
    rounds: Spread
    score: Spread
    margin: Spread | None
    actions: dict[str, float]
    #: Means for one game.
    figures: Figures
    bots: dict[str, BotSummary]
    seats: list[Victories]
    #: From the seat that moved first.
    turn_order: list[Victories]
    by: dict[str, list[Owned]]
    thinking: dict[str, Thinking]
    #: The kinds of command that nobody played in any game.
    unused: list[str]
    tournament: Tournament | None
    results: list[GameResult]


class Difference(Struct):
    """The variant less the baseline, seed by seed."""

    win_rate: Estimate
    rounds: Estimate | None
    score: Estimate | None
    margin: Estimate | None
    #: These are of victories.
    seats: list[Estimate]
    turn_order: list[Estimate]
    bots: dict[str, Estimate]
    by: dict[str, list[OwnedChange]]


class Count:
    """Adds up games as they arrive, keeping only a row of each."""

    def __init__(self, kinds: Iterable[str] = ()) -> None:
        self.rows: list[GameResult] = []
        self.seconds = 0.0
        self._set_aside: list[GameResult] = []
        self._rivalries: set[bool | None] = set()
        self._owners = [Owners(kind) for kind in kinds]
        self._thinking: defaultdict[str, Thinking] = defaultdict(Thinking)
        #: Every kind of command, in the game's order, and those that were used.
        self._kinds: dict[str, bool] = {}
        self._used: set[str] = set()
        self._actions: Counter[str] = Counter()
        self._tallied, self._seats_tallied = 0, Counter[str]()
        self._totals: Counter[tuple[str, str]] = Counter()
        self._by_bot: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)

    def add(self, game: Game) -> None:
        self.rows.append(game.row)
        self._add_moves(game)
        if game.seats:
            self._rivalries.add(game.rivalry)
        for owners in self._owners:
            owners.add(game)
        if game.tally:
            self._tallied += 1
            self._seats_tallied.update(game.row.bots)
            for (group, label, seat), amount in game.tally.amounts.items():
                self._totals[group, label] += amount
                if seat is not None:
                    self._by_bot[game.row.bots[seat]][group, label] += amount

    def set_aside(self, game: Game) -> None:
        """One that people have yet to finish. Its moves count, but it is nobody's defeat."""
        self._set_aside.append(game.row)
        self._add_moves(game)

    def summary(
        self, preset: str, changes: Sequence[str], seconds: float, *, tournament: bool = False
    ) -> Summary:
        """A crashed game counts as unfinished, and is left out of every mean."""
        rows, every = self.rows, [*self.rows, *self._set_aside]
        sound = [row for row in rows if row.error is None]
        outcomes = Counter[str](row.outcome for row in every)
        margins = [row.margin for row in rows if row.margin is not None]
        return Summary(
            games=len(every),
            commands=sum(row.commands for row in every),
            seconds=seconds,
            preset=preset,
            changes=changes,
            outcomes={outcome: outcomes[outcome] for outcome in OUTCOMES},
            win_rate=_win_rate(rows),
            competitive=True in self._rivalries or self._rivalries == {None},
            rounds=_spread([row.rounds for row in sound]),
            score=_spread([row.score for row in sound]),
            margin=_spread(margins) if margins else None,
            actions=shares(self._actions),
            figures=grouped(self._totals, self._tallied),
            bots={bot: self._bot(bot, won) for bot, won in victories_of(rows, by_bot).items()},
            seats=list(victories_of(rows, by_seat).values()),
            turn_order=list(victories_of(rows, by_turn).values()),
            by={owners.kind: owners.ranking() for owners in self._owners},
            thinking=dict(sorted(self._thinking.items())),
            unused=[kind for kind in self._kinds if kind not in self._used],
            tournament=_tournament(sound) if tournament else None,
            results=sorted(every, key=lambda row: (row.seed, row.file)),
        )

    def _add_moves(self, game: Game) -> None:
        self.seconds += game.seconds
        for seat, (moves, seconds) in game.thinking.items():
            player = self._thinking[game.row.bots[seat]]
            player.games += 1
            player.moves += moves
            player.seconds += seconds
        if game.tally:
            self._actions.update(game.tally.actions)
            self._kinds |= game.tally.used
            self._used.update(itertools.compress(game.tally.used, game.tally.used.values()))

    def _bot(self, bot: str, victories: Victories) -> BotSummary:
        win_rate = _win_rate([row for row in self.rows if bot in row.bots])
        figures = grouped(self._by_bot[bot], self._seats_tallied[bot])
        return BotSummary(victories.games, win_rate, victories, figures)


def difference_of(
    baseline: Summary, variant: Summary, compared: Iterable[OwnersCompared] = ()
) -> Difference:
    pairs = list(zip(baseline.results, variant.results, strict=True))
    swings = Counter(
        (after.outcome == "won") - (before.outcome == "won") for before, after in pairs
    )
    sound = [pair for pair in pairs if not any(row.error for row in pair)]
    margins = ((before.margin, after.margin) for before, after in sound)
    return Difference(
        paired_proportions(swings[1], swings[-1], len(pairs)),
        mean([after.rounds - before.rounds for before, after in sound]),
        mean([after.score - before.score for before, after in sound]),
        mean([now - was for was, now in margins if was is not None and now is not None]),
        list(changes_in(pairs, by_seat).values()),
        list(changes_in(pairs, by_turn).values()),
        changes_in(pairs, by_bot),
        {one.kind: one.changes(baseline.by[one.kind], variant.by[one.kind]) for one in compared},
    )


def _tournament(rows: Sequence[GameResult]) -> Tournament:
    advantages = Counter(advantage_of(turn_order(row), row.winners) for row in rows)
    return tournament_of(((row.bots, row.winners) for row in rows), advantages)


def _win_rate(rows: Sequence[GameResult]) -> Estimate:
    return proportion(sum(row.outcome == "won" for row in rows), len(rows))


def _spread(samples: Sequence[int]) -> Spread:
    samples = samples or [0]
    return Spread(statistics.fmean(samples), statistics.median(samples), min(samples), max(samples))
