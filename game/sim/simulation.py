"""Running a plan to its end, or until it is stopped."""

import contextlib
import math
import time
import zlib
from collections.abc import Callable
from pathlib import Path

from ecs import InputError, counted
from game.sim.games import Game
from game.sim.owners import OwnersCompared
from game.sim.plan import Plan
from game.sim.playing import Batch
from game.sim.pools import Batches, on_interrupt
from game.sim.report import Report
from game.sim.summary import Count, Summary, difference_of
from game.storage.atomic import write_atomically
from game.storage.folders import reports_folder
from game.table.storage import NotStoredError

# A mod that crashes every game must not fill the disk.
MOST_CRASHES_SAVED = 100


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
    return Report(
        plan.ruleset,
        plan.mods,
        plan.title,
        plan.round_name,
        _conditions(plan, sides[0], stopped=stopped_by is not None),
        sides,
        run.games,
        [seat.name for seat in plan.sides[0].setup.seats],
        difference=difference_of(sides[0], sides[1], run.compared) if sides[1:] else None,
        crash_saves=sorted(run.crash_saves),
        stopped_by=stopped_by,
    )


def _conditions(plan: Plan, summary: Summary, *, stopped: bool) -> list[str]:
    side, first, last = plan.sides[0], plan.seeds[0], plan.seeds[-1]
    games = counted(len(plan.seeds), "game")
    phrases = [
        f"{summary.games:,} of {games} finished" if stopped else games,
        f"seed {first}" if first == last else f"seeds {first} to {last}",
        counted(side.setup.players, "player"),
        f"played by {' and '.join(summary.bots)}" if len(summary.bots) < 3 else "mixed bots",
        "a tournament" if side.entrants else "",
        summary.preset and f"preset {summary.preset}",
        *(f"mod {mod}" for mod in plan.mods),
        *summary.changes,
        "from a scenario" if side.scenario else "from a loaded game" if side.snapshot else "",
        f"at most {counted(plan.max_rounds, plan.round_name)}",
    ]
    return [phrase for phrase in phrases if phrase]


class _Run:
    def __init__(self, plan: Plan) -> None:
        self.counts = [Count(plan.by) for _ in plan.sides]
        self.compared = [OwnersCompared(kind) for kind in plan.by if plan.sides[1:]]
        self.games: list[list[Game]] = [[] for _ in plan.sides]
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
                for count, kept, game in zip(self.counts, self.games, games, strict=True):
                    count.add(game)
                    self._keep_crash_save(game)
                    if self._plan.seat_rows:
                        kept.append(game.for_its_seats())
                for compared in self.compared:
                    compared.add(*games)
        if interrupts:
            raise KeyboardInterrupt

    def summaries(self) -> list[Summary]:
        busy = sum(count.seconds for count in self.counts)
        pace = (self._ended - self._began) / busy
        return [
            count.summary(
                side.setup.preset,
                side.changes,
                count.seconds * pace,
                tournament=bool(side.entrants),
            )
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
