"""`tilewright report`: the simulator's report, from the games that people played."""

import dataclasses
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Exit, Option

from ecs import InputError, counted
from game.cli import console
from game.cli.options import Safe, names_in, open_catalog
from game.cli.sim_outputs import AsJson, By, Csv, Outputs, Page, SeatsCsv

_MOST_FILES_NAMED = 10


def report(
    context: Context,
    files: Annotated[
        list[Path],
        Argument(metavar="FILES...", help="Saves, folders of them, or the ids of tables."),
    ],
    by: By = None,
    pool: Annotated[
        bool, Option("--pool", help="Count games together even if their rule values differ.")
    ] = False,
    as_json: AsJson = False,
    csv: Csv = None,
    seats_csv: SeatsCsv = None,
    page: Page = None,
    mods: Annotated[
        list[str] | None,
        Option("--mod", metavar="NAME", help="Let a mod or game that a save needs run its code."),
    ] = None,
    safe: Safe = False,
) -> None:
    """Report on the balance of saved games and tables."""
    from game.sim.saved import files_in, read_games  # noqa: PLC0415 - others start without it

    outputs, found = Outputs(as_json, csv, seats_csv, page), files_in(files)
    outputs.check()
    inputs = {file.resolve() for file in found}
    for flag in (flag for flag, path in outputs.files.items() if path.resolve() in inputs):
        raise InputError(f"{flag} would overwrite {outputs.files[flag]}, which is to be read")
    with console.reserved_output():
        catalog = open_catalog(context, safe)
        catalog.trust(*names_in(mods))
        (first, *others), left_out, repeats = read_games(catalog, found, names_in(by), pool=pool)
    notices = [f"Left out: {why}" for why in left_out.values()][:_MOST_FILES_NAMED]
    if repeats:
        copies = counted(len(repeats), "file holds a game", "files hold games")
        notices.append(f"{copies} that another holds too. Each game counts once.")
    if others:
        notices.append(f"Games under other rules follow, in {counted(len(others), 'more report')}.")
    first = dataclasses.replace(first, notices=[*first.notices, *notices])
    outputs.write([first, *others], {"left_out": left_out, "repeats": repeats})
    if left_out:
        why = next(iter(left_out.values()))
        raise Exit(
            console.fail(f"{counted(len(left_out), 'file was', 'files were')} left out: {why}")
        )
