"""What a game's own `bench.py` measures with. This is not part of the public API.

That module defines `late_game(bench)` and `long_game(bench)`, which return matches, and may
define `measures(bench)`, which yields measurements.
"""

import importlib
import statistics
import time
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any, NamedTuple

from ecs import Match, let_bots_play
from ecs.seats import HUMAN
from game.launch import MatchOptions, reseated, start_match
from game.mods.catalog import Catalog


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
        table = self.start(game, seed, **options)
        usual = table.ruleset.table.bots
        bots = [usual[n % len(usual)] for n in range(len(table.setup.seats))]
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

    def rates(self, repeats: int, *jobs: Callable[[int], int]) -> list[float]:
        """How much each job does in a second of processor time. They take turns, to share noise."""
        done, spent = [0] * len(jobs), [0.0] * len(jobs)
        for repeat in range(self.times(repeats)):
            for n, job in enumerate(jobs):
                began = time.process_time()
                done[n] += job(repeat)
                spent[n] += time.process_time() - began
        return [amount / seconds for amount, seconds in zip(done, spent, strict=True)]


def milliseconds(job: Callable[[], object]) -> float:
    began = time.perf_counter()
    job()
    return (time.perf_counter() - began) * 1000


def percentile(values: Sequence[float], rank: int) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[rank - 1]
