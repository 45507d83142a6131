"""A match played a line at a time, with one reply to each, as `run` and scripts do."""

import re
from collections.abc import Sequence
from typing import Any

from ecs import Event, InputError, Match, Outcome, PluginFault, Reader, SeatView, unknown
from ecs.basics.errors import PLUGIN_FAILURES
from ecs.core.snapshot import check_that_it_loads
from ecs.core.standings import standings
from ecs.formats.codes import code_of
from ecs.matches.seats import MAX_NAME_LENGTH
from ecs.turns.referee import Referee, Senders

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


def play_line(referee: Referee, line: str, seats: Senders) -> list[Outcome]:
    """The outcome of a command or of `undo`, and then those of the bots' replies."""
    outcome = send_line(referee, line, seats)
    return [outcome, *referee.let_bots_play()] if outcome.ok else [outcome]


def send_line(referee: Referee, line: str, seats: Senders) -> Outcome:
    verb, *rest = line.lower().split(maxsplit=1)
    if verb in ("undo", "code") and rest:
        raise InputError(f"write it as: {verb}")
    return referee.undo(seats) if verb == "undo" else referee.send(line, seats)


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
            "waiting": referee.waiting(),
            "standings": [standing._asdict() for standing in standings(view)],
        }
    except PLUGIN_FAILURES as failure:
        raise ruleset.fault("describing the position", failure) from failure


class Conversation:
    """Shows only what `seat` may know, or everything if that is None."""

    def __init__(self, referee: Referee, seat: int | None) -> None:
        self.referee = referee
        self.seat = seat

    def begin(self) -> Reply:
        match, outcomes = self.referee.match, self.referee.let_bots_play()
        check_that_it_loads(match.world)
        return self.reply([*match.opening, *_events_of(outcomes)])

    def answer(self, line: str) -> Reply:
        """Apply a line and let the bots respond. If any of that fails, none of it happened."""
        referee, match = self.referee, self.referee.match
        try:
            sender, line = split_sender(match, line)
            if line.lower() == "code":
                return self.reply() | {"code": code_of(match)}
            with referee.all_or_nothing():
                outcomes = play_line(referee, line, self._senders(sender))
                check_that_it_loads(match.world)
                return self.reply(_events_of(outcomes), outcomes[0].error)
        except (InputError, PluginFault) as fault:
            return self.reply(error=str(fault))

    def board(self) -> str:
        match = self.referee.match
        try:
            return match.ruleset.text(match.view(self.seat))
        except PLUGIN_FAILURES as error:
            return str(match.ruleset.fault("writing the board", error))

    def reply(self, events: Sequence[Event] = (), error: str | None = None) -> Reply:
        view = self.referee.match.view(self.seat)
        return describe(self.referee, view, events, error)

    def _senders(self, named: int | None) -> Senders:
        if named is not None:
            return [named]
        # Trying a bot's hidden card would show a seat whether the bot holds it.
        return None if self.seat is None else self.referee.match.people() or None


def _events_of(outcomes: Sequence[Outcome]) -> list[Event]:
    return [event for outcome in outcomes for event in outcome.events]
