"""The list of commands."""

from typing import Annotated

import typer

from game import __version__
from game.cli import console, mods
from game.cli.bench import bench
from game.cli.daily import daily
from game.cli.edit import edit
from game.cli.export import export
from game.cli.options import Safe
from game.cli.play import play
from game.cli.replay import replay
from game.cli.report import report
from game.cli.run import run
from game.cli.serve import serve
from game.cli.sim import sim
from game.standalone import command_name, standalone

app = typer.Typer(add_completion=False, context_settings={"help_option_names": ["-h", "--help"]})
for each in (play, edit, run, serve, sim, report, replay, daily, export, bench):
    app.command()(each)
app.add_typer(mods.app, name="mods")


def _print_version(asked: bool) -> None:
    if asked:
        ours, own = f"tilewright {__version__}", standalone()
        print(f"{own.id} {own.version} ({ours})" if own else ours)
        raise typer.Exit


@app.callback()
def tilewright(
    safe: Safe = False,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Moddable strategy games. With no command, the main menu opens."""


def invoke(arguments: list[str]) -> int:
    """Run one command. Typer's own loop would swallow Ctrl+C, and box its errors in many lines."""
    command = typer.main.get_command(app)
    if own := standalone():
        command.help = f"The game {own.id}. With no command, its title screen opens."
    try:
        with command.make_context(command_name(), arguments) as context:
            command.invoke(context)
    except typer.Exit as stop:
        return stop.exit_code
    except (typer.Abort, EOFError):
        raise KeyboardInterrupt from None
    except typer.TyperException as error:
        return console.fail(error.format_message(), console.MISUSED)
    return 0
