"""What a game's own `bench.py` measures with. This is not part of the public API.

That module defines `late_game(bench)` and `long_game(bench)`, which return matches, and may
define `measures(bench)` and `search_measures(bench)`, which yield measurements.
"""

import importlib
import statistics
import time
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any, NamedTuple

from ecs import Match, let_bots_play
from ecs.matches.seats import HUMAN
from game.launch import MatchOptions, reseated, start_match
from game.mods.catalog import Catalog
from game.sim.intervals import proportion
from game.sim.plan import make_plan
from game.sim.playing import play_batch
from game.sim.simulation import simulate
from game.sim.summary import Summary

#: Is told which repeat this is, and returns how much it did.
Job = Callable[[int], int]

_PARTS_OF_A_RACE = 5


class Measurement(NamedTuple):
    figure: str
    value: float
    unit: str
    baseline: float | None = None
    #: What the baseline is.
    against: str = ""
    #: The target, in the same unit.
    most: float | None = None
    least: float | None = None
    #: The range of its ratio to the baseline or, with none, its 95% interval.
    spread: tuple[float, float] | None = None

    @property
    def met(self) -> bool | None:
        if self.most is not None:
            return self.value <= self.most
        return None if self.least is None else self.value >= self.least


class Bench:
    def __init__(self, catalog: Catalog, *, quick: bool) -> None:
        self.catalog = catalog
        self.quick = quick
        self.renderer = "no window"
        #: What was left out, and why.
        self.skipped: list[str] = []
        #: Milliseconds of each frame while panning over a match; None with no window.
        self.pan: Callable[[Match], Sequence[float]] | None = None

    def times(self, count: int) -> int:
        """How often to repeat something: `count`, or far fewer in a quick run."""
        return max(1, count // 20) if self.quick else count

    def start(self, game: str, seed: int = 1, **options: Any) -> Match:
        return start_match(self.catalog, MatchOptions(game, seed=seed, **options))

    def played(self, game: str, rounds: int, seed: int = 1, **options: Any) -> Match:
        """A match that the game's own bots played for `rounds`, with a person now in each seat."""
        opening = self.start(game, seed, **options)
        usual = opening.ruleset.table.bots
        bots = [usual[n % len(usual)] for n in range(len(opening.setup.seats))]
        match = self.start(game, seed, bots=bots, **options)
        let_bots_play(match, rounds)
        return reseated(match, [HUMAN] * len(bots))

    def still_going(self, game: str, rounds: int, **options: Any) -> Match:
        """`played`, on the first seed whose game lasts that long."""
        matches = (self.played(game, rounds, seed, **options) for seed in range(1, 100))
        return next(match for match in matches if not match.world.progress.over)

    def peer(self, name: str) -> ModuleType | None:
        """Another project's library to compare with, if it is installed."""
        try:
            return importlib.import_module(name)
        except ImportError:
            self.skipped.append(f"the comparison with {name}, which is not installed")
            return None

    def race(
        self, figure: str, ours: Job, peer: str, theirs: Job, *, repeats: int, least: float
    ) -> Measurement:
        """How much each does in a second of processor time. They take turns, to share noise.

        The target is `least` times the peer. The spread is of five equal parts of the run.
        """
        turns = [[_timed(job, n) for job in (ours, theirs)] for n in range(self.times(repeats))]
        size = max(1, len(turns) // _PARTS_OF_A_RACE)
        parts = [_rates(turns[start : start + size]) for start in range(0, len(turns), size)]
        ratios, (mine, its) = [one / other for one, other in parts], _rates(turns)
        spread = min(ratios), max(ratios)
        return Measurement(figure, mine, "a second", its, peer, least=least * its, spread=spread)

    def simulation(self, game: str, games: int, **options: Any) -> Callable[[int], Summary]:
        """A job that plays and counts a batch of games as `sim --workers 1` does."""
        plan = make_plan(self.catalog, MatchOptions(game, **options), games)

        def play(batch: int) -> Summary:
            seeds = range(1 + batch * games, 1 + (batch + 1) * games)
            return simulate(plan, (play_batch(plan, one) for one in [seeds])).sides[0]

        return play


def _timed(job: Job, repeat: int) -> tuple[int, float]:
    began = time.process_time()
    return job(repeat), time.process_time() - began


def _rates(turns: Sequence[Sequence[tuple[int, float]]]) -> list[float]:
    sides = zip(*turns, strict=True)
    return [sum(done for done, _ in side) / sum(spent for _, spent in side) for side in sides]


def share(figure: str, points: float, games: int, *, least: float) -> Measurement:
    """In percent, with Wilson's interval."""
    rate = proportion(points, games)
    spread = 100 * rate.low, 100 * rate.high
    return Measurement(figure, 100 * rate.value, "%", least=least, spread=spread)


def milliseconds(job: Callable[[], object]) -> float:
    began = time.perf_counter()
    job()
    return (time.perf_counter() - began) * 1000


def percentile(values: Sequence[float], rank: int) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[rank - 1]
