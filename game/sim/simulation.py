"""Running a plan to its end, or until it is stopped."""

import contextlib
import math
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ecs import InputError
from game.sim.plan import Plan
from game.sim.playing import Batch, Game
from game.sim.pools import Batches, on_interrupt
from game.sim.summary import Count, Difference, Summary, difference_of
from game.storage.atomic import write_atomically
from game.storage.folders import reports_folder
from game.table.storage import NotStoredError

# A mod that crashes every game must not fill the disk.
MOST_CRASHES_SAVED = 100


@dataclass(frozen=True)
class Report:
    plan: Plan
    #: One for each side of the plan.
    sides: list[Summary]
    difference: Difference | None
    #: Where crashed games were saved.
    crash_saves: list[Path]
    #: What ended the run early, if anything did.
    stopped_by: KeyboardInterrupt | InputError | None


def simulate(plan: Plan, batches: Batches, advance: Callable[[int], None] | None = None) -> Report:
    """Count `batches`, telling `advance` how many seeds each one held."""
    run = _Run(plan)
    stopped_by = None
    try:
        with contextlib.closing(batches):
            for batch in batches:
                run.count(batch)
                if advance:
                    advance(len(batch))
    except (KeyboardInterrupt, InputError) as reason:
        if not run.counts[0].rows:
            raise
        stopped_by = reason
    sides = run.summaries()
    difference = difference_of(*sides) if len(sides) > 1 else None
    return Report(plan, sides, difference, sorted(run.crash_saves), stopped_by)


class _Run:
    def __init__(self, plan: Plan) -> None:
        self.counts = [Count() for _ in plan.sides]
        self.crash_saves: set[Path] = set()
        self._plan = plan
        self._began, self._ended = math.inf, 0.0

    def count(self, batch: Batch) -> None:
        """Count all of a batch before Ctrl+C is heeded, so that the sides stay in step."""
        self._ended = time.perf_counter()
        # Play began as long before its batch arrived as it took. That leaves out start-up.
        playing = sum(game.seconds for games in batch for game in games)
        self._began = min(self._began, self._ended - playing)
        interrupts: list[object] = []
        with on_interrupt(lambda *signal: interrupts.append(signal)):
            for games in batch:
                for count, game in zip(self.counts, games, strict=True):
                    count.add(game)
                    self._keep_crash_save(game)
        if interrupts:
            raise KeyboardInterrupt

    def summaries(self) -> list[Summary]:
        busy = sum(count.seconds for count in self.counts)
        pace = (self._ended - self._began) / busy
        return [
            count.summary(side, count.seconds * pace)
            for count, side in zip(self.counts, self._plan.sides, strict=True)
        ]

    def _keep_crash_save(self, game: Game) -> None:
        if game.crash_save is None or len(self.crash_saves) >= MOST_CRASHES_SAVED:
            return
        name = (
            f"sim-{self._plan.ruleset}-seed-{game.row.seed}-{zlib.crc32(game.crash_save):08x}.json"
        )
        with contextlib.suppress(NotStoredError):
            write_atomically(path := reports_folder() / name, game.crash_save)
            self.crash_saves.add(path)
