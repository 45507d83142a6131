"""`tilewright daily`: today's games and the streak, or the check of a friend's result."""

from typing import Annotated

from typer import Argument, Context, Option

from game.challenges import daily as days
from game.challenges.proofs import proven_match, result_line
from game.cli import console
from game.cli.options import Safe, names_in, open_catalog
from game.storage.dailies import DAILIES


def daily(
    context: Context,
    result: Annotated[
        list[str] | None,
        Argument(
            metavar="[CODE]", help="A daily code, alone or with its line.", show_default=False
        ),
    ] = None,
    mods: Annotated[
        list[str] | None,
        Option("--mod", metavar="NAME", help="Let the game that the code is for run its code."),
    ] = None,
    safe: Safe = False,
) -> None:
    """List today's daily games, or check a result by playing its code."""
    catalog, today = open_catalog(context, safe), days.today()
    catalog.trust(*names_in(mods))
    if result:
        print(console.printable(f"Proven: {result_line(proven_match(catalog, ' '.join(result)))}"))
        return
    stored, notice = DAILIES.load()
    if notice:
        console.warn(notice)
    lines = [f"{today} (UTC). Your streak is {stored.streak(today)}."]
    for game in catalog.games():
        twist, first = days.daily_game(catalog, game.id, today), stored.attempt(game.id, today)
        played = [first.line, first.code] if first and first.line else []
        lines += ["", f"{game.title}: {twist.title}. {twist.about}"]
        lines += played or [f"tilewright play {game.id} --daily today"]
    print(console.printable("\n".join(lines)))
