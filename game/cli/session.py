"""A match that is played a line at a time, with one reply to each."""

from collections.abc import Sequence
from typing import Any

from ecs import Event, InputError, Match, Outcome, PluginFault, let_bots_play
from ecs.errors import PLUGIN_FAILURES
from ecs.events import seen_by
from ecs.formats.codes import code_of
from ecs.formats.saves import load_save, save_of
from ecs.formats.snapshot import check_that_it_loads
from ecs.seat_view import NOT_YOURS_TO_DECIDE
from game.launch import play_line

#: The object that `run --json` prints.
Reply = dict[str, Any]


class Session:
    """Shows only what `seat` may know, or everything if that is None."""

    def __init__(self, match: Match, seat: int | None, max_rounds: int | None = None) -> None:
        self.match = match
        self._seat = seat
        self._max_rounds = max_rounds

    def begin(self) -> Reply:
        outcomes = let_bots_play(self.match, self._max_rounds)
        check_that_it_loads(self.match.world)
        return self._reply([*self.match.opening, *_events_of(outcomes)])

    def answer(self, line: str) -> Reply:
        """Apply a line and let the bots respond. If any of that fails, none of it happened."""
        match = self.match
        verb, *rest = line.lower().split()
        if verb in ("undo", "code") and rest:
            return self._reply(error=f"write it as: {verb}")
        if verb == "code":
            return self._reply() | {"code": code_of(match)}
        if self._is_for_a_bot(line):
            return self._reply(error=NOT_YOURS_TO_DECIDE)
        before = save_of(match)
        try:
            outcomes = play_line(match, line, self._max_rounds)
            check_that_it_loads(match.world)
            return self._reply(_events_of(outcomes), outcomes[0].error)
        except (InputError, PluginFault) as fault:
            self.match = load_save(match.ruleset, before)
            return self._reply(error=str(fault))

    def board(self) -> str:
        try:
            return self.match.ruleset.text(self.match.view(self._seat))
        except PLUGIN_FAILURES as error:
            return str(self.match.ruleset.fault("writing the board", error))

    def _is_for_a_bot(self, line: str) -> bool:
        """Trying a bot's hidden card would show a seat whether the bot holds it."""
        try:
            owner = self.match.parse(line).private_to(self.match.world)
        except PLUGIN_FAILURES:
            return False  # Playing the line says what is wrong with it.
        return self._seat is not None and owner not in (None, self._seat, *self.match.people())

    def _reply(self, events: Sequence[Event] = (), error: str | None = None) -> Reply:
        match, seat = self.match, self._seat
        view = match.view(seat)
        try:
            return {
                "ok": error is None,
                "error": error,
                "state": match.state(seat),
                "legal": list(dict.fromkeys(map(str, match.legal(seat)))),
                "events": [event.as_json(view) for event in seen_by(events, seat)],
            }
        except PLUGIN_FAILURES as failure:
            raise match.ruleset.fault("describing the position", failure) from failure


def _events_of(outcomes: Sequence[Outcome]) -> list[Event]:
    return [event for outcome in outcomes for event in outcome.events]
