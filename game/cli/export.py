"""`tilewright export`: a game as a program of its own, as a web page, or on paper."""

# ruff: noqa: PLC0415 - the other commands should not wait for these tools to be imported

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ecs import InputError
from game.cli import console


def export(
    game: Annotated[
        str | None,
        Argument(help="An id, a folder or a zip. Its code will run.", show_default=False),
    ] = None,
    exe: Annotated[
        Path | None, Option(metavar="DIR", help="Write an archive of a standalone program.")
    ] = None,
    release: Annotated[
        Path | None,
        Option("--from", metavar="ARCHIVE", help="With --exe: our release for any platform."),
    ] = None,
    site: Annotated[
        Path | None,
        Option("--web", metavar="DIR", help="Write a site that plays it, or with no GAME, all."),
    ] = None,
) -> None:
    """Check a game, and publish it."""
    from game.export import parcel, program, web
    from game.export.progress import Job, shown_on

    if not any([exe, site]):
        raise InputError("say what to write: --exe DIR or --web DIR")
    if release and not exe:
        raise InputError("--from goes with --exe DIR")
    with console.reserved_output() as output, shown_on(sys.stderr) as progress:
        found = parcel.find(game)
        # Each refuses what it can now, before the long check.
        jobs: list[Job] = []
        if exe:
            jobs.append(program.plan(found, exe, release))
        if site:
            jobs.append(web.plan(found, site))
        problems = parcel.check(found, progress)
        written = [] if problems else [job(progress) for job in jobs]
    for line in (*problems, *(f"Wrote {path}" for path in written)):
        print(console.printable(line), file=output, flush=True)
    if problems:
        raise InputError(f"{found.id} did not pass `mods check`, so nothing was written")
