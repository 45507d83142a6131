"""A match while someone sits at it: its log, its bots, and whose eyes the screen uses."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ecs import Command, Event, Match, Outcome, SeatView, Tone
from ecs.bots import bot_turns, think
from ecs.errors import PLUGIN_FAILURES
from ecs.events import seen_by

_LOG_LINES = 120
THINKING_SECONDS_A_FRAME = 0.007


class LogLine(NamedTuple):
    text: str
    tone: Tone


class Session:
    def __init__(self, match: Match, log: Sequence[LogLine] = ()) -> None:
        #: Oldest first.
        self.log = deque(log, maxlen=_LOG_LINES)
        #: Called with each batch of accepted commands; an undo or a jump is an empty batch.
        self.listeners: list[Callable[[Sequence[Outcome]], None]] = []
        self._viewer = 0
        self._bots: Iterator[Outcome | None] | None = None
        self._enemy_moves: list[Outcome] = []
        self.switch_to(match)
        if not log:
            self.rewrite_log()
        if not self.log:
            round_name, now = match.ruleset.table.round_name, match.world.progress.round
            self.note(f"The game stands at {round_name} {now}.", "plain")

    def rewrite_log(self) -> None:
        self.log.clear()
        for outcome in (Outcome(None, self.match.opening), *self.match.outcomes[-_LOG_LINES * 5 :]):
            self._write(outcome)

    def switch_to(self, match: Match) -> None:
        self.match = match
        self._views = [SeatView(match.world, seat) for seat in range(len(match.seats))]
        self._viewer = self._viewer if self._viewer in match.people() else (*match.people(), 0)[0]
        self._changed([])

    @property
    def view(self) -> SeatView:
        """The world as the person at the screen may see it."""
        return self._views[self._viewer]

    @property
    def persons_turn(self) -> bool:
        progress, people = self.match.world.progress, self.match.people()
        return not progress.over and (
            progress.active in people or (progress.shared and bool(people))
        )

    @property
    def why_not_now(self) -> str:
        """Why no person can act, while `persons_turn` is false."""
        over = self.match.world.progress.over
        return "The game is over." if over else "It is not your turn yet."

    @property
    def enemys_turn(self) -> bool:
        progress = self.match.world.progress
        return not progress.over and progress.active >= len(self.match.setup.seats)

    @property
    def bots_pending(self) -> bool:
        return self._bots is not None

    def note(self, text: str, tone: Tone = "hint") -> None:
        self.log.append(LogLine(text, tone))

    def seen(self, outcomes: Sequence[Outcome]) -> list[Event]:
        return [event for outcome in outcomes for event in seen_by(outcome.events, self._viewer)]

    def play(self, command: Command | str) -> Outcome:
        if not self.persons_turn:
            return Outcome(None, error=self.why_not_now)
        outcome = self.match.play(command)
        if outcome.ok:
            self.publish([outcome])
        return outcome

    def undo(self) -> Outcome:
        outcome = self.match.undo()
        if outcome.ok:
            self._changed([])
        return outcome

    def publish(self, outcomes: Sequence[Outcome]) -> None:
        for outcome in outcomes:
            self._write(outcome)
        self._changed(outcomes)

    def run_bots(self) -> None:
        """Give the bots one frame's slice. An enemy's moves are held back, to be shown together."""
        deadline = time.perf_counter() + THINKING_SECONDS_A_FRAME
        while self._bots is not None:
            enemy, bots = self.enemys_turn, self._bots
            try:
                outcome = next(bots)
            except StopIteration:
                self._bots = None
                self._explain_a_halt()
                return
            if outcome is not None:
                self._enemy_moves.append(outcome)
                if not (enemy and self.enemys_turn):
                    outcomes, self._enemy_moves = self._enemy_moves, []
                    self.publish(outcomes)
                    self._bots = bots
                    return
            if time.perf_counter() > deadline:
                return

    def hint(self) -> Iterator[Command | None]:
        """Think as the game's default bot would in this seat, a slice at a time."""
        bot = self.match.ruleset.table.bots[0]
        try:
            for command in think(self.match, self.view, bot):
                yield self._public(command) if command is not None else None
        except PLUGIN_FAILURES as error:
            raise self.match.ruleset.fault(f"running the bot {bot!r}", error) from error

    def _explain_a_halt(self) -> None:
        progress = self.match.world.progress
        if not (self.persons_turn or progress.result or progress.over):
            self.note("The bots have reached this game's limit, and leave it unfinished.")
            self._tell_listeners([])

    def _public(self, command: Command) -> Command:
        """While several people decide together, a hint must not give away one of their cards."""
        view = self.view
        if view.progress.shared and len(self.match.people()) > 1:
            open_to_all = (c for c in (command, *view.legal()) if c.private_to(view) is None)
            return next(open_to_all, command)
        return command

    def _write(self, outcome: Outcome) -> None:
        for event in self.seen([outcome]):
            if text := event.describe(self.view):
                self.note(text, event.tone)

    def _changed(self, outcomes: Sequence[Outcome]) -> None:
        if (active := self.match.world.progress.active) in self.match.people():
            self._viewer = active
        self._bots = bot_turns(self.match)
        self._tell_listeners(outcomes)

    def _tell_listeners(self, outcomes: Sequence[Outcome]) -> None:
        for listener in self.listeners:
            listener(outcomes)
