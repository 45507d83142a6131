"""One screen's place at a table: the seats that it plays, whose eyes it uses, and its log."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ecs import Command, Event, Match, Outcome, SeatView, Square, Tone
from ecs.bots import think
from ecs.errors import PLUGIN_FAILURES
from ecs.referee import Listener, Referee

_LOG_LINES = 120
THINKING_SECONDS_A_FRAME = 0.007


class LogLine(NamedTuple):
    text: str
    tone: Tone
    #: Where it happened.
    squares: tuple[Square, ...] = ()


class Session:
    def __init__(self, match: Match, log: Sequence[LogLine] = ()) -> None:
        self.referee = Referee(match)
        #: Oldest first.
        self.log = deque(log, maxlen=_LOG_LINES)
        self.listeners: list[Listener] = []
        self._viewer = (*match.people(), 0)[0]
        self._changed([])
        self.referee.listeners.append(self._changed)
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
        self.referee.take_over(match)

    @property
    def match(self) -> Match:
        return self.referee.match

    @property
    def view(self) -> SeatView:
        """The world as the person at the screen may see it."""
        return self.referee.views[self._viewer]

    @property
    def persons_turn(self) -> bool:
        return bool(self.referee.waiting())

    @property
    def why_not_now(self) -> str:
        """Why no person can act, while `persons_turn` is false."""
        over = self.match.world.progress.over
        return "The game is over." if over else "It is not your turn yet."

    @property
    def enemys_turn(self) -> bool:
        return self.referee.enemys_turn

    @property
    def bots_pending(self) -> bool:
        return self.referee.bots_pending

    def note(self, text: str, tone: Tone = "hint") -> None:
        self.log.append(LogLine(text, tone))

    def seen(self, outcomes: Sequence[Outcome]) -> list[Event]:
        return self.view.events(event for outcome in outcomes for event in outcome.events)

    def play(self, command: Command | str) -> Outcome:
        if not self.persons_turn:
            return Outcome(None, error=self.why_not_now)
        return self.referee.send(command, self.match.people())

    def undo(self) -> Outcome:
        return self.referee.undo(self.match.people())

    def publish(self, outcomes: Sequence[Outcome]) -> None:
        self.referee.publish(outcomes)

    def run_bots(self) -> None:
        """Give the bots one frame's slice."""
        self.referee.run_bots(THINKING_SECONDS_A_FRAME)
        progress = self.match.world.progress
        if not (self.bots_pending or self.persons_turn or progress.result or progress.over):
            self.note("The bots have reached this game's limit, and leave it unfinished.")
            self._changed([])

    def hint(self) -> Iterator[Command | None]:
        """Think as the game's default bot would in this seat, a slice at a time."""
        bot = self.match.ruleset.table.bots[0]
        try:
            for command in think(self.match, self.view, bot):
                yield self._public(command) if command is not None else None
        except PLUGIN_FAILURES as error:
            raise self.match.ruleset.fault(f"running the bot {bot!r}", error) from error

    def _public(self, command: Command) -> Command:
        """While several people decide together, a hint must not give away one of their cards."""
        view = self.view
        if view.progress.shared and len(self.match.people()) > 1:
            open_to_all = (c for c in (command, *view.legal()) if c.private_to(view) is None)
            return next(open_to_all, command)
        return command

    def _write(self, outcome: Outcome) -> None:
        for event in self.seen([outcome]):
            if text := event.describe_on_board(self.view):
                self.log.append(LogLine(text, event.tone, tuple(event.marked_squares())))

    def _changed(self, outcomes: Sequence[Outcome]) -> None:
        for outcome in outcomes:
            self._write(outcome)
        if (active := self.match.world.progress.active) in self.match.people():
            self._viewer = active
        for listener in self.listeners:
            listener(outcomes)
