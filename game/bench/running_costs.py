"""What the running window costs: at rest, in memory, and when it saves."""

import gc
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from ecs import Match, let_bots_play
from ecs.turns.bots import think
from game.bench.kit import Bench, Measurement, milliseconds, percentile
from game.desktop.arcade_window import GameWindow
from game.storage.autosaves import Autosaver, new_match_id

# A pause of two frames is about where a hitch begins to show.
_UNSEEN_PAUSE = 2000 / 60
_STATUS = Path("/proc/self/status")


def idle(bench: Bench, window: GameWindow, match: Match) -> Iterator[Measurement]:
    window.navigator.play(match, keep=False)
    window.app.settle()
    window.run_for(0.5)
    began, cpu = time.perf_counter(), time.process_time()
    window.run_for(bench.times(100) / 20)
    share = (time.process_time() - cpu) / (time.perf_counter() - began)
    yield Measurement("Idle window", share * 100, "% of a core", most=3)


def memory(bench: Bench, window: GameWindow, games: list[str]) -> Iterator[Measurement]:
    if not _STATUS.exists():
        bench.skipped.append("memory, which is read only on Linux")
        return
    sizes = []
    warm_up = 3 * len(games)
    for n in range(warm_up + bench.times(50)):
        window.navigator.play(bench.played(games[n % len(games)], rounds=4, seed=n))
        window.app.settle()
        window.tick(1 / 60)
        window.navigator.main_menu()
        window.tick(1 / 60)
        gc.collect()
        sizes.append(_resident_megabytes())
    before = sizes[warm_up - 1]
    yield Measurement("Memory, most while opening games", max(sizes), "MB", most=400)
    figure = f"Memory after {len(sizes) - warm_up} more games"
    yield Measurement(figure, sizes[-1], "MB", before, f"after the first {warm_up}", before * 1.05)


def pauses(bench: Bench, title: str, match: Match) -> Iterator[Measurement]:
    """How long the window's thread is held, as a long game goes on by following the hints."""
    autosaver, hints = Autosaver(new_match_id()), match.ruleset.table.bots[0]
    where = f"{title}, from {match.ruleset.table.round_name} {match.world.progress.round}"
    saves = []
    for _ in range(bench.times(200)):
        let_bots_play(match)
        if match.world.progress.over:
            break
        command = next(filter(None, think(match, match.view(match.world.progress.active), hints)))
        match.play(command)
        saves.append(milliseconds(lambda: autosaver.save(match)))
        autosaver.flush()
    if len(saves) > 1:
        for name, spent in (("median", median(saves)), ("95th", percentile(saves, 95))):
            yield Measurement(f"{where}: autosave, {name}", spent, "ms", most=_UNSEEN_PAUSE)


def _resident_megabytes() -> float:
    line = next(line for line in _STATUS.read_text().splitlines() if line.startswith("VmRSS"))
    return int(line.split()[1]) / 1024
