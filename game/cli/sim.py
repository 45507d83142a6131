"""`tilewright sim`: many games by bots, and what came of them."""

# ruff: noqa: PLC0415 - the other commands start without the simulator

import contextlib
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from ecs import InputError, counted
from game.cli import console
from game.cli.options import MaxRounds, with_match_options
from game.launch import MatchOptions
from game.mods.catalog import Catalog

if TYPE_CHECKING:
    from game.sim.plan import Plan
    from game.sim.simulation import Report


@with_match_options
def sim(
    catalog: Catalog,
    options: MatchOptions,
    games: Annotated[int, Option(min=1, max=10**9, metavar="N", help="How many to play.")] = 100,
    workers: Annotated[
        int | None, Option(min=1, metavar="N", help="How many processes; one a core by default.")
    ] = None,
    max_rounds: MaxRounds = None,
    variant: Annotated[
        list[str] | None,
        Option(
            "--vs",
            metavar="KEY=VALUE",
            help="Play each seed again with another rule value, preset=, mod= or bots=.",
        ),
    ] = None,
    tournament: Annotated[
        bool, Option("--tournament", help="Move the bots through every seat, and compare them.")
    ] = False,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object, not columns.")] = False,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write a row for each game.")] = None,
    page: Annotated[
        Path | None, Option("--report", metavar="OUT.html", help="Write a page with charts.")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Play on the workers of a Dask scheduler.")
    ] = None,
) -> None:
    """Let bots play many seeded games, and report on the balance."""
    from rich.console import Console

    from game.cli.sim_columns import as_columns
    from game.sim import exports
    from game.sim.page import as_page
    from game.sim.plan import make_plan

    if scheduler is not None and workers is not None:
        raise InputError("--workers and --scheduler each say where to play; choose one")
    if csv and page and csv.resolve() == page.resolve():
        raise InputError("--csv and --report name the same file")
    console.check_writable(csv)
    console.check_writable(page)
    with console.reserved_output():
        plan = make_plan(
            catalog,
            options,
            games,
            variant=variant or (),
            max_rounds=max_rounds,
            tournament=tournament,
        )
        report = _play(plan, workers, scheduler)
    # Either kind of output is still worth having when the other cannot be written.
    try:
        if csv:
            console.write_file(csv, exports.as_csv(report))
        if page:
            console.write_file(page, as_page(report).encode(errors="replace"))
    finally:
        print(exports.as_json(report) if as_json else as_columns(report, Console()).rstrip())
    raise Exit(_status(report))


def _play(plan: "Plan", workers: int | None, scheduler: str | None) -> "Report":
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from game.sim import pools
    from game.sim.simulation import simulate

    if scheduler is None:
        batches = pools.on_this_machine(plan, workers or pools.core_count())
    else:
        batches = pools.on_cluster(plan, scheduler)
    terminal = Console(stderr=True)
    if not terminal.file.isatty():
        return simulate(plan, batches)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    bar = Progress(*columns, console=terminal, transient=True, refresh_per_second=5)
    task = bar.add_task("Playing", total=len(plan.seeds))
    bar.start()
    try:
        return simulate(plan, batches, lambda seeds: bar.advance(task, seeds))
    finally:
        # The terminal may have been closed, and the files are still to be written.
        with contextlib.suppress(OSError):
            bar.stop()


def _status(report: "Report") -> int:
    """Say in one line whatever went wrong."""

    troubles = []
    if report.stopped_by is not None:
        done = f"{report.sides[0].games:,} of {counted(len(report.plan.seeds), 'game')}"
        troubles.append(f"{str(report.stopped_by) or 'interrupted'}; reporting on {done}")
    if crashed := [row for side in report.sides for row in side.results if row.error]:
        first, saves = crashed[0], report.crash_saves
        kept = f"{len(saves)} saved for replay in {saves[0].parent}" if saves else "none saved"
        troubles.append(
            f"{counted(len(crashed), 'game')} crashed ({kept}); seed {first.seed}: {first.error}"
        )
    if not troubles:
        return 0
    interrupted = isinstance(report.stopped_by, KeyboardInterrupt)
    return console.fail(". ".join(troubles), console.INTERRUPTED if interrupted else console.FAILED)
