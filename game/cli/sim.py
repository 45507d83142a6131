"""`tilewright sim`: many games by bots, and what came of them."""

# ruff: noqa: PLC0415 - the other commands start without the simulator

import contextlib
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from ecs import InputError, counted
from game.cli import console
from game.cli.options import MaxRounds, names_in, with_match_options
from game.cli.sim_outputs import AsJson, By, Csv, Outputs, Page, SeatsCsv
from game.launch import MatchOptions
from game.mods.catalog import Catalog

if TYPE_CHECKING:
    from game.sim.plan import Plan
    from game.sim.report import Report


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
    by: By = None,
    as_json: AsJson = False,
    csv: Csv = None,
    seats_csv: SeatsCsv = None,
    page: Page = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Play on the workers of a Dask scheduler.")
    ] = None,
) -> None:
    """Let bots play many seeded games, and report on the balance."""
    from game.sim.plan import make_plan

    if scheduler is not None and workers is not None:
        raise InputError("--workers and --scheduler each say where to play; choose one")
    outputs = Outputs(as_json, csv, seats_csv, page)
    outputs.check()
    with console.reserved_output():
        plan = make_plan(
            catalog,
            options,
            games,
            variant=variant or (),
            max_rounds=max_rounds,
            tournament=tournament,
            by=names_in(by),
            seat_rows=seats_csv is not None,
        )
        report = _play(plan, workers, scheduler)
    outputs.write([report], {})
    raise Exit(_status(report, games))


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


def _status(report: "Report", games: int) -> int:
    """Say in one line whatever went wrong."""

    troubles = []
    if report.stopped_by is not None:
        done = f"{report.sides[0].games:,} of {counted(games, 'game')}"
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
