"""Figures that take more than one process: launching, and the simulator's workers."""

import functools
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import harmonic_mean, median

import game
from game.bench.kit import Bench, Measurement, milliseconds
from game.launch import MatchOptions
from game.sim import pools
from game.sim.plan import make_plan
from game.sim.simulation import simulate

# Both programs end the moment that their first frame is finished.
_UNTIL_THE_FIRST_FRAME = """
import arcade, os
flip = arcade.Window.flip
arcade.Window.flip = lambda window: (flip(window), window.ctx.finish(), os._exit(0))
"""
_BARE = "window = arcade.Window(1280, 720, antialiasing=False); window.clear(); window.flip()"
_MENU = "from game.cli import main; main()"
# Many short turns, since the speed of a shared machine drifts within seconds.
_SECONDS_OF_SIMULATION = 4


def launch(bench: Bench) -> Iterator[Measurement]:
    if hasattr(sys, "frozen"):
        bench.skipped.append("launch time, whose baseline needs Python")
        return

    # An installed copy has its bytecode, as Arcade does; the first run here writes ours.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    folder = Path(game.__file__).parent.parent

    def seconds(program: str) -> float:
        command = [sys.executable, "-c", _UNTIL_THE_FIRST_FRAME + program]
        run = functools.partial(subprocess.run, command, check=True, cwd=folder, env=environment)
        return milliseconds(run) / 1000

    seconds(_MENU)
    runs = [(seconds(_MENU), seconds(_BARE)) for _ in range(bench.times(11))]
    menu, bare = map(median, zip(*runs, strict=True))
    yield Measurement("Launch to menu", menu, "s", bare, "a bare Arcade window", 1.3 * bare)


def workers(bench: Bench, ruleset: str) -> Iterator[Measurement]:
    if pools.core_count() < 2:
        bench.skipped.append("two workers against one, on a single core")
        return

    def rate(games: int, count: int) -> float:
        plan = make_plan(bench.catalog, MatchOptions(ruleset, seed=1), games)
        return games / simulate(plan, pools.on_this_machine(plan, count)).sides[0].seconds

    games = max(4, round(rate(4, 1) * bench.times(20 * _SECONDS_OF_SIMULATION) / 20))
    runs = [(rate(games, 1), rate(games, 2)) for _ in range(bench.times(15))]
    one, two = map(harmonic_mean, zip(*runs, strict=True))
    title = bench.catalog.named(ruleset).title
    yield Measurement(
        f"{title}: sim on two workers", two, "games/s", one, "one worker", least=1.7 * one
    )
