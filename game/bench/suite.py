"""Every measure, in order."""

# ruff: noqa: PLC0415 - the window's modules cannot be imported where there is no OpenGL

import importlib
from collections.abc import Iterator
from types import ModuleType

from ecs import InputError
from game.bench import browsers, processes, searching, sites, tables
from game.bench.kit import Bench, Measurement
from game.mods.mod import Mod
from game.window import open_window

PARTS = ("window", "games", "processes", "browser", "web", "tables")
#: It takes many minutes, so it is measured only when asked for.
SEARCH = "search"


def measure(bench: Bench, parts: tuple[str, ...] = PARTS) -> Iterator[Measurement]:
    games = [
        (game, importlib.import_module(f"{game.package}.bench"))
        for game in bench.catalog.games()
        if (game.folder / "bench.py").exists()
    ]
    if "window" in parts:
        yield from _in_the_window(bench, games)
    if "games" in parts:
        for _, module in games:
            yield from getattr(module, "measures", lambda _bench: ())(bench)
    if "processes" in parts and games:
        yield from processes.workers(bench, games[-1][0].id)
    if "browser" in parts:
        yield from browsers.phones(bench, [game for game, _ in games])
    if "web" in parts:
        yield from sites.measures(bench, [game for game, _ in games])
    if "tables" in parts:
        yield from tables.measures(bench)
    if SEARCH in parts:
        yield from searching.in_the_market(bench)
        yield from searching.against_openspiel(bench)
        for _, module in games:
            yield from getattr(module, "search_measures", lambda _bench: ())(bench)


def _in_the_window(bench: Bench, games: list[tuple[Mod, ModuleType]]) -> Iterator[Measurement]:
    try:
        window = open_window(bench.catalog)
    except InputError as error:
        bench.skipped.append(f"everything in the window: {error}")
        return
    from game.bench import running_costs
    from game.bench.frames import Frames

    window.reraise = True
    bench.renderer = window.ctx.info.RENDERER
    yield from processes.launch(bench)
    yield from running_costs.memory(bench, window, [game.id for game, _ in games])
    frames = Frames(window, bench.times(400))
    bench.pan = frames.pan
    for game, module in games:
        yield from frames.measure(game.title, module.late_game(bench))
        yield from running_costs.pauses(bench, game.title, module.long_game(bench))
        yield from frames.after_commands(game.title, module.long_game(bench), bench.times(200))
    if games:
        yield from running_costs.idle(bench, window, games[-1][1].late_game(bench))
