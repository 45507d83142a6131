"""`tilewright replay`: watch a save again, or check that its log still leads to it."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from ecs import InputError
from ecs.formats.saves import read_save_file
from game.cli import console
from game.cli.options import Safe, names_in, open_catalog
from game.launch import open_replay


def replay(
    context: Context,
    file: Annotated[Path, Argument(metavar="FILE", help="A saved game.", show_default=False)],
    verify: Annotated[
        bool, Option("--verify", help="Check the log with no window; name where it diverges.")
    ] = False,
    mods: Annotated[
        list[str] | None,
        Option("--mod", metavar="NAME", help="Let a mod or game that the save needs run its code."),
    ] = None,
    safe: Safe = False,
) -> None:
    """Watch a saved game from its start."""
    catalog, save = open_catalog(context, safe), read_save_file(file)
    catalog.trust(*names_in(mods))
    if not verify:
        from game.window import run_window  # noqa: PLC0415 - verifying needs no graphics

        run_window(catalog, replay=file)
        return
    checked = open_replay(catalog, save)
    if checked.problem:
        raise InputError(f"{file.name}: {checked.problem}")
    commands = "1 command leads" if checked.length == 1 else f"{checked.length:,} commands lead"
    print(console.printable(f"{file.name} is verified: {commands} to the saved position."))
