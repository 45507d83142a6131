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
    pdf: Annotated[
        Path | None, Option("--print", metavar="FILE.pdf", help="Write a prototype to cut out.")
    ] = None,
    paper: Annotated[
        str | None, Option(metavar="SIZE", help="With --print: a4, the default, or letter.")
    ] = None,
    save_ink: Annotated[bool, Option("--save-ink", help="With --print: no backgrounds.")] = False,
    since: Annotated[
        Path | None,
        Option(metavar="FILE", help="With --print: only cards changed since that PDF or sheet."),
    ] = None,
    tts: Annotated[
        Path | None, Option(metavar="DIR", help="Write the decks for Tabletop Simulator.")
    ] = None,
) -> None:
    """Check a game, and publish it."""
    from game.export import parcel, program, web
    from game.export.progress import Job, shown_on

    if not any([exe, site, pdf, tts]):
        raise InputError("say what to write: --exe DIR, --web DIR, --print FILE.pdf or --tts DIR")
    if release and not exe:
        raise InputError("--from goes with --exe DIR")
    if (paper or save_ink or since) and not pdf:
        raise InputError("--paper, --save-ink and --since go with --print FILE.pdf")
    if site and tts and site.resolve().is_relative_to(tts.resolve()):
        raise InputError(f"--tts needs a folder of its own, and --web would write in {tts}")
    with console.reserved_output() as output, shown_on(sys.stderr) as progress:
        found = parcel.find(game)
        # Each refuses what it can now, before the long check. Folders are filled first, since a
        # file that went into one would be in the way.
        jobs: list[Job] = []
        if site:
            jobs.append(web.plan(found, site))
        if pdf or tts:
            from game.export.paper import plans
        if tts:
            jobs.append(plans.plan_decks(found, tts))
        if pdf:
            jobs.append(plans.plan_pdf(found, pdf, paper or "a4", since, pale=save_ink))
        if exe:
            jobs.append(program.plan(found, exe, release))
        problems = parcel.check(found, progress)
        written = [] if problems else [job(progress) for job in jobs]
    for line in (*problems, *(f"Wrote {path}" for path in written)):
        print(console.printable(line), file=output, flush=True)
    if problems:
        raise InputError(f"{found.id} did not pass `mods check`, so nothing was written")
