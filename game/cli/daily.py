"""`tilewright daily`: today's games, pars and tables, or the check of friends' results."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Exit, Option

from ecs import InputError
from ecs.reading.files import read_text
from game.challenges import contest
from game.challenges import daily as days
from game.challenges.chats import signed
from game.challenges.par import marks
from game.challenges.umpire import Umpire
from game.cli import console
from game.cli.options import Safe, names_in, open_catalog
from game.standalone import command_name
from game.storage.contest import CONTEST, Contest
from game.storage.dailies import DAILIES, Dailies


def daily(
    context: Context,
    result: Annotated[
        list[str] | None,
        Argument(
            metavar="[CODE]", help="Daily codes, alone or with their lines.", show_default=False
        ),
    ] = None,
    file: Annotated[
        Path | None, Option(metavar="PATH", help="Check every result in a saved chat.")
    ] = None,
    friend: Annotated[
        str, Option(metavar="NAME", help="Whose they are, if they do not say.", show_default=False)
    ] = "",
    sign: Annotated[
        str | None, Option(metavar="NAME", help="Sign your own results so, from now on.")
    ] = None,
    day: Annotated[str, Option(metavar="DATE", help="The day to list.")] = "today",
    mods: Annotated[
        list[str] | None,
        Option("--mod", metavar="NAME", help="Let the game that the code is for run its code."),
    ] = None,
    safe: Safe = False,
) -> None:
    """List the daily games, pars and tables, or check friends' results and add them."""
    umpire, listed = Umpire(open_catalog(context, safe)), days.read_day(day)
    umpire.catalog.trust(*names_in(mods))
    if sign is not None:
        contest.sign_as(sign)
    if result or file:
        _check(umpire, "\n".join([" ".join(result or ()), read_text(file) if file else ""]), friend)
        return
    (own, first), (shared, second) = DAILIES.load(), CONTEST.load()
    for notice in filter(None, (first, second)):
        console.warn(notice)
    list(_listing(umpire, listed, own, shared))  # This asks for every par that it shows.
    umpire.work()
    print(console.printable("\n".join(_listing(umpire, listed, own, shared))))


def _check(umpire: Umpire, text: str, friend: str) -> None:
    umpire.check(text, friend)
    umpire.work()
    for verdict in umpire.verdicts:
        if verdict.entry:
            print(console.printable(f"Proven: {verdict.entry.line}\n  {verdict.words}"))
        elif len(umpire.verdicts) == 1:
            raise InputError(verdict.words)
        else:
            console.warn(f"{verdict.name or 'A result'}: {verdict.words}")
    if not all(verdict.entry for verdict in umpire.verdicts):
        raise Exit(console.FAILED)


def _listing(umpire: Umpire, day: date, own: Dailies, shared: Contest) -> Iterator[str]:
    catalog, entries = umpire.catalog, contest.entries_of(own, shared)
    tables = contest.day_tables(entries, day, umpire.par)
    yield f"{day} (UTC). Your streak is {own.streak(days.today())}."
    for mod in days.line_up(catalog, day):
        game, first = days.daily_game(catalog, mod.id, day), own.attempt(mod.id, day)
        yield f"\n{mod.title}: {game.title}. {game.about}"
        if (par := umpire.par(mod.id, day)) is not None:
            yield f"Par {par}: " + ", ".join(f"{m} {least}" for m, least in marks(par).items())
        if first and first.line:
            yield from (signed(first.line, shared.name), first.code)
        else:
            mode, when = f" --mod {mod.id}" * mod.is_mode, "today" if day == days.today() else day
            yield f"{command_name()} play {game.ruleset.id}{mode} --daily {when}"
        for place, entry, result, medal in tables.get(mod.id, ()):
            words = ", ".join(filter(None, (medal, result.ending, result.hints)))
            yield f"{place:>3}. {entry.name or contest.YOU:<24} {result.score:>6}  {words}"
    if week := contest.week_table(entries, day, umpire.par):
        yield f"\nThe week from Monday {contest.monday_of(day)}"
        yield f"     {'':<24} Points  Gold Silver Bronze  Games"
    for tally in week:
        medals = " ".join(f"{tally.medals[medal]:>6}" for medal in contest.POINTS)
        yield f"     {tally.name or contest.YOU:<24} {tally.points:>6}{medals} {tally.games:>6}"
