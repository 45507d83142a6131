"""`tilewright run`: a game with no window."""

import json
import sys
from io import BufferedIOBase
from pathlib import Path
from typing import Annotated, TextIO, cast

from typer import Option

from ecs.formats.saves import encode_save, save_of
from game.cli import console
from game.cli.lines import read_lines
from game.cli.options import MaxRounds, with_match_options
from game.cli.session import Reply, Session
from game.launch import MatchOptions, command_in, start_match
from game.mods.catalog import Catalog

_MOST_COMMANDS_SHOWN = 12


@with_match_options
def run(
    catalog: Catalog,
    options: MatchOptions,
    as_json: Annotated[bool, Option("--json", help="Reply with one JSON object a line.")] = False,
    view: Annotated[
        str | None, Option(metavar="SEAT", help="Show only what this seat may know.")
    ] = None,
    save: Annotated[
        Path | None, Option(metavar="FILE", help="Save the game when the input ends.")
    ] = None,
    max_rounds: MaxRounds = None,
) -> None:
    """Play with no window: commands from standard input, the board as text."""
    console.check_writable(save)
    with console.reserved_output() as output:
        match = start_match(catalog, options)
        session = Session(match, None if view is None else match.seat_named(view), max_rounds)
        if not as_json:
            usages = ", ".join(kind.usage() for kind in match.ruleset.commands)
            heading = f"{match.ruleset.title}\nCommands: {usages}, undo, code\n"
            print(console.printable(heading), file=output)
        _converse(session, output, as_json, save)


def _converse(session: Session, output: TextIO, as_json: bool, save: Path | None) -> None:
    def say(reply: Reply) -> None:
        text = json.dumps(reply) if as_json else console.printable(_as_text(reply, session))
        print(text, file=output, flush=True)

    reply, settled = session.begin(), True
    try:
        say(reply)
        for line in read_lines(cast("BufferedIOBase", sys.stdin.buffer)):
            if command := command_in(line):
                settled = False
                reply = session.answer(command)
                settled = True
                say(reply)
    finally:
        # Ctrl+C and a closed pipe end the input too, but a half-applied command is never saved.
        if save is not None and settled:
            console.write_file(save, encode_save(save_of(session.match)))


def _as_text(reply: Reply, session: Session) -> str:
    if not reply["ok"]:
        return f"Refused: {reply['error']}"
    if "code" in reply:
        return str(reply["code"])
    story = [event["text"] for event in reply["events"] if event["text"]]
    lines = [*story, *[""] * bool(story), session.board(), ""]
    if result := reply["state"]["result"]:
        lines.append(f"The game is {result}. Score: {reply['state']['score']}.")
    if legal := reply["legal"]:
        unshown = len(legal) - _MOST_COMMANDS_SHOWN
        more = f" | and {unshown} more" if unshown > 0 else ""
        lines.append(f"You can: {' | '.join(legal[:_MOST_COMMANDS_SHOWN])}{more}")
    return "\n".join([*lines, ""])
