"""A match played a line at a time, with one reply to each, as `run` and scripts do."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ecs import Event, InputError, Match, Outcome, PluginFault, Reader, SeatView, unknown
from ecs.basics.errors import PLUGIN_FAILURES
from ecs.core.snapshot import check_that_it_loads
from ecs.core.standings import standings
from ecs.formats.codes import code_of
from ecs.matches.seats import MAX_NAME_LENGTH
from ecs.reading.files import read_text
from ecs.turns.referee import Referee, Senders
from game.table.table import Table

#: The object that `run --json` prints.
Reply = dict[str, Any]


def command_in(line: str) -> str:
    """A line of a script without its comment, its byte-order mark and the spaces around it."""
    return re.split(r"(?:^|\s)#", line.replace("\ufeff", ""), maxsplit=1)[0].strip()


def split_sender(match: Match, line: str) -> tuple[int | None, str]:
    """The seat that `@SEAT LINE` names, if any, and the rest of the line."""
    if not line.startswith("@"):
        return None, line
    known = match.seat_names()
    words = line[1:].split(maxsplit=MAX_NAME_LENGTH)
    # A name may have several words, and one name may begin another.
    for count in range(min(len(words), MAX_NAME_LENGTH), 0, -1):
        if (seat := known.get(" ".join(words[:count]).lower())) is not None:
            if seat not in match.people():
                raise InputError(f"{match.seats[seat].name} is played by a bot")
            if words[count:]:
                return seat, " ".join(words[count:])
            break
    else:
        if words:
            raise InputError(unknown("seat", words[0].lower(), known))
    raise InputError("write it as: @SEAT LINE")


def send_line(table: Table, line: str, seats: Senders) -> Outcome:
    """A command, `undo` or `resign`. A game's own command of that last name comes first."""
    verb, *rest = line.lower().split(maxsplit=1)
    if verb == "resign" and any(kind.keyword() == verb for kind in table.match.ruleset.commands):
        verb = ""
    if verb in ("undo", "resign", "code") and rest:
        return Outcome(None, error=f"write it as: {verb}")
    if verb == "resign":
        return table.resign(seats)
    return table.undo(seats) if verb == "undo" else table.send(line, seats)


def run_script(match: Match, path: Path) -> None:
    """Play a file of commands as `tilewright run` would, but stop at the first that is refused."""
    lines, conversation = read_text(path).split("\n"), Conversation(Table(match), None)
    conversation.begin()
    for number, line in enumerate(map(command_in, lines), start=1):
        if line and (error := conversation.answer(line)["error"]):
            raise InputError(f"{path.name}, line {number}: {line[:60]!r} was refused: {error}")


def describe(referee: Referee, view: Reader, events: Sequence[Event], error: str | None) -> Reply:
    """The position and the events, as far as `view` may know them."""
    ruleset = referee.match.ruleset
    try:
        seen = view.events(events) if isinstance(view, SeatView) else events
        return {
            "ok": error is None,
            "error": error,
            "state": ruleset.state(view),
            "legal": list(dict.fromkeys(map(str, view.legal()))),
            "events": [event.as_json(view) for event in seen],
            "waiting": referee.waiting(view if isinstance(view, SeatView) else None),
            "standings": [standing._asdict() for standing in standings(view)],
        }
    except PLUGIN_FAILURES as failure:
        raise ruleset.fault("describing the position", failure) from failure


class Conversation:
    """Shows only what `seat` may know, or everything if that is None."""

    def __init__(self, table: Table, seat: int | None) -> None:
        self.table, self.seat = table, seat

    def begin(self) -> Reply:
        return self.reply([*self.table.match.opening, *self._let_bots_play()])

    def answer(self, line: str) -> Reply:
        """Apply a line and let the bots respond. If any of that fails, none of it happened."""
        table = self.table
        try:
            sender, line = split_sender(table.match, line)
            if line.lower() == "code":
                return self.reply() | {"code": code_of(table.match)}
            with table.all_or_nothing():
                outcome = send_line(table, line, self._senders(sender, line))
                replies = self._let_bots_play() if outcome.ok else ()
                return self.reply([*outcome.events, *replies], outcome.error)
        except (InputError, PluginFault) as fault:
            return self.reply(error=str(fault))

    def board(self) -> str:
        match = self.table.match
        try:
            return match.ruleset.text(match.view(self.seat))
        except PLUGIN_FAILURES as error:
            return str(match.ruleset.fault("writing the board", error))

    def reply(self, events: Sequence[Event] = (), error: str | None = None) -> Reply:
        return describe(self.table.referee, self.table.match.view(self.seat), events, error)

    def _let_bots_play(self) -> list[Event]:
        outcomes = self.table.carry_out(self.table.referee.let_bots_play)
        check_that_it_loads(self.table.match.world)
        return [event for outcome in outcomes for event in outcome.events]

    def _senders(self, named: int | None, line: str) -> Senders:
        people = self.table.match.people()
        if named is not None:
            return [named]
        if self.seat is None:
            return None
        # Trying a bot's hidden card would show a seat whether the bot holds it.
        return [self.seat] if line.lower() == "resign" else people or None
