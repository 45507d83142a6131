"""`tilewright run`: a game with no window."""

import json
import sys
from io import BufferedIOBase
from pathlib import Path
from typing import Annotated, TextIO, cast

from typer import Option

from ecs import Challenge
from ecs.challenges.wording import goal_line
from ecs.formats.saves import encode_save, save_of
from game.cli import console
from game.cli.options import MaxRounds, with_match_options
from game.cli.stdin import read_lines
from game.launch import MatchOptions, start_match
from game.lines import Conversation, Reply, command_in
from game.mods.catalog import Catalog
from game.table.table import Table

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
        seat = None if view is None else match.seat_named(view)
        conversation = Conversation(Table(match, max_rounds=max_rounds), seat)
        if not as_json:
            usages = ", ".join(kind.usage() for kind in match.ruleset.commands)
            heading = f"{match.ruleset.title}\nCommands: {usages}, undo, resign, code\n"
            print(console.printable(heading), file=output)
        _converse(conversation, output, as_json, save)


def _converse(conversation: Conversation, output: TextIO, as_json: bool, save: Path | None) -> None:
    def say(reply: Reply) -> None:
        text = json.dumps(reply) if as_json else console.printable(_as_text(reply, conversation))
        print(text, file=output, flush=True)

    reply = conversation.begin()
    try:
        say(reply)
        for line in read_lines(cast("BufferedIOBase", sys.stdin.buffer)):
            if command := command_in(line):
                say(conversation.answer(command))
    finally:  # Ctrl+C and a closed pipe end the input too. A line that was cut short is taken back.
        if save is not None:
            console.write_file(save, encode_save(save_of(conversation.table.match)))


def _as_text(reply: Reply, conversation: Conversation) -> str:
    if not reply["ok"]:
        return f"Refused: {reply['error']}"
    if "code" in reply:
        return str(reply["code"])
    story = [event["text"] for event in reply["events"] if event["text"]]
    lines = [*story, *[""] * bool(story), conversation.board(), ""]
    match = conversation.table.match
    if match.world.each(Challenge):
        lines.append(goal_line(match.view(conversation.seat)))
    if result := reply["state"]["result"]:
        scored = match.ruleset.keeps_score
        if {standing["result"] for standing in reply["standings"]} != {result}:
            lines.append("The game is over." if match.world.progress.over else "It is decided.")
        else:
            lines.append(f"The game is {result}." + f" Score: {reply['state']['score']}." * scored)
        if len(reply["standings"]) > 1:
            each = "{name} {result}" + " with {score}" * scored
            named = (s | {"name": match.seats[s["seat"]].name} for s in reply["standings"])
            lines.append(f"{'; '.join(each.format_map(standing) for standing in named)}.")
    if len(match.people()) > 1 and reply["waiting"]:
        lines.append(f"Waiting for {', '.join(match.seats[s].name for s in reply['waiting'])}.")
    if legal := reply["legal"]:
        unshown = len(legal) - _MOST_COMMANDS_SHOWN
        more = f" | and {unshown} more" if unshown > 0 else ""
        lines.append(f"You can: {' | '.join(legal[:_MOST_COMMANDS_SHOWN])}{more}")
    return "\n".join([*lines, ""])
