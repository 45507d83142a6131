"""One screen's place at a table: the seats that it plays, whose eyes it uses, and its log."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from ecs import Command, Event, Match, Outcome, SeatView, Square, Tone
from ecs.basics.errors import PLUGIN_FAILURES
from ecs.turns.bots import hint_bot, think
from ecs.turns.referee import Listener, Referee
from game.play.seen_match import SeenMatch

_LOG_LINES = 120
THINKING_SECONDS_A_FRAME = 0.007


class LogLine(NamedTuple):
    text: str
    tone: Tone
    #: Where it happened.
    squares: tuple[Square, ...] = ()


class Session:
    """Any number can share one referee. A bare match gets a referee to itself.

    With `seats`, the screen is one of several: it plays those seats and knows only what they
    know, or with none it watches. Without, all the people are at this screen.
    """

    #: Whether a table plays the bots and the automatic commands, so that the screen need not.
    is_hosted = False

    def __init__(
        self,
        table: Referee | Match,
        log: Sequence[LogLine] = (),
        *,
        seats: Sequence[int] | None = None,
        curtains: bool = True,
    ) -> None:
        self.referee = table if isinstance(table, Referee) else Referee(table)
        self.listeners: list[Listener] = []
        #: The person whom the device must be passed to. Until then, nobody's secrets show.
        self.curtain: int | None = None
        self._given_seats = seats
        ruleset = self.match.ruleset
        self._curtains = curtains and bool(ruleset.concealers) and not ruleset.table.hides_hands
        #: None is an onlooker.
        self._viewer: int | None = None
        self._logs: dict[int | None, deque[LogLine]] = {}
        self._turn_to_whoever_decides()
        self.rewrite_log()
        if log:  # It was written for whoever was to play, and may hold their secrets.
            readers = list(self._logs) if self.curtain is None else [self.curtain]
            self._logs |= {reader: deque(log, _LOG_LINES) for reader in readers}
        round_name, now = ruleset.table.round_name, self.match.world.progress.round
        for lines in self._logs.values():
            if not lines:
                lines.append(LogLine(f"The game stands at {round_name} {now}.", "plain"))
        self.referee.listeners.append(self._changed)

    def leave(self) -> None:
        self.referee.listeners.remove(self._changed)

    # What this screen knows

    @property
    def match(self) -> Match:
        return self.referee.match

    @property
    def has_everybody(self) -> bool:
        """Whether there is nobody elsewhere to keep the match's secrets for."""
        return self._given_seats is None

    @property
    def has_no_secrets(self) -> bool:
        """Whether a replay, or the game's statistics, would give nothing away."""
        return self.has_everybody or self.match.world.progress.over

    @property
    def seats(self) -> list[int]:
        """The people at this screen."""
        given = self._given_seats
        return [seat for seat in self.match.people() if given is None or seat in given]

    @property
    def view(self) -> SeatView:
        """The world as the person at the screen may see it."""
        return self._view_of(self._viewer)

    @property
    def match_for_views(self) -> Match:
        if self.has_everybody:
            return self.match
        return cast("Match", SeenMatch(self.referee, self.seats, lambda: self.view))

    def seen(self, outcomes: Sequence[Outcome]) -> list[Event]:
        return self.view.events(event for outcome in outcomes for event in outcome.events)

    def lift_curtain(self) -> None:
        if self.curtain is not None:
            self._viewer, self.curtain = self.curtain, None
            self._tell_listeners([])

    # The log

    @property
    def log(self) -> deque[LogLine]:
        """Oldest first."""
        return self._logs.setdefault(self._viewer, deque(maxlen=_LOG_LINES))

    def note(self, text: str, tone: Tone = "hint") -> None:
        for lines in [self.log] if self._curtains else self._logs.values():
            lines.append(LogLine(text, tone))

    def rewrite_log(self) -> None:
        readers = dict.fromkeys((self._viewer, *self.seats))
        self._logs = {reader: deque(maxlen=_LOG_LINES) for reader in readers}
        self._write([Outcome(None, self.match.opening), *self.match.outcomes[-_LOG_LINES * 5 :]])

    # Playing

    @property
    def persons_turn(self) -> bool:
        return self.curtain is None and any(map(self.referee.may_answer, self.seats))

    @property
    def why_not_now(self) -> str:
        """Why no person here can act, while `persons_turn` is false."""
        names = self.match.world.names
        if self.match.world.progress.over:
            return "The game is over."
        if self.curtain is not None:
            return f"Pass the device to {names[self.curtain]}."
        awaited = " and ".join(names[seat] for seat in self.referee.waiting())
        return f"Waiting for {awaited}." if awaited else "It is not your turn yet."

    @property
    def enemys_turn(self) -> bool:
        return self.referee.enemys_turn

    @property
    def bots_pending(self) -> bool:
        return self.referee.bots_pending

    @property
    def undo_refusal(self) -> str | None:
        return self.referee.undo_refusal(self._senders(alone=self._curtains))

    def refusal(self, command: Command) -> str | None:
        return self.referee.refusal(command, self._senders(alone=True))

    def play(self, command: Command | str) -> Outcome:
        if not self.persons_turn:
            return Outcome(None, error=self.why_not_now)
        return self.referee.send(command, self._senders())

    def go_on_unasked(self, command: Command) -> Outcome:
        return self.referee.go_on_unasked(command, self._senders())

    def undo(self) -> Outcome:
        return self.referee.undo(self._senders(alone=self._curtains))

    def run_bots(self) -> None:
        """Give the bots one frame's slice."""
        referee, progress = self.referee, self.match.world.progress
        referee.run_bots(THINKING_SECONDS_A_FRAME)
        if not (referee.bots_pending or referee.waiting() or progress.result or progress.over):
            self.note("The bots have reached this game's limit, and leave it unfinished.")
            self._tell_listeners([])

    def hint(self) -> Iterator[Command | None]:
        """Think as the game's default bot would in this seat, a slice at a time."""
        bot = hint_bot(self.match.ruleset)
        try:
            for command in think(self.match, self.view, bot):
                yield self._public(command) if command is not None else None
        except PLUGIN_FAILURES as error:
            raise self.match.ruleset.fault(f"running the bot {bot!r}", error) from error

    def _public(self, command: Command) -> Command:
        """While people at one screen decide together, a hint must not give away a card."""
        view = self.view
        if view.progress.shared and len(self.seats) > 1 and view.ruleset.table.hides_hands:
            open_to_all = (c for c in (command, *view.legal()) if c.private_to(view) is None)
            return next(open_to_all, command)
        return command

    def _senders(self, *, alone: bool = False) -> list[int]:
        """The people here act as one, except where each must pass in turn."""
        ruleset, seats = self.match.ruleset, self.seats
        in_turn = ruleset.table_steps and not ruleset.table.hides_hands
        return [seat for seat in seats if seat == self._viewer] if alone or in_turn else seats

    def _view_of(self, viewer: int | None) -> SeatView:
        return self.referee.onlooker if viewer is None else self.referee.views[viewer]

    def _write(self, outcomes: Sequence[Outcome]) -> None:
        events = [event for outcome in outcomes for event in outcome.events]
        for reader, lines in self._logs.items():
            view = self._view_of(reader)
            for event in view.events(events):
                if text := event.describe_on_board(view):
                    lines.append(LogLine(text, event.tone, tuple(event.marked_squares())))

    def _turn_to_whoever_decides(self) -> None:
        seats, now = self.seats, self._viewer if self.curtain is None else self.curtain
        if len(seats) < 2:
            own = self._given_seats if self._given_seats is not None else [0]
            self._viewer, self.curtain = next(iter((*seats, *own)), None), None
            return
        asked = list(filter(self.referee.may_answer, seats))
        wishes = self.match.world.progress.active, now, *asked
        coming = next((seat for seat in wishes if seat in asked), now if now in seats else seats[0])
        if self._curtains and coming != self._viewer and self._views_differ():
            self._viewer, self.curtain = None, coming
            self._logs.setdefault(None, deque(maxlen=_LOG_LINES))
        else:
            self._viewer, self.curtain = coming, None

    def _views_differ(self) -> bool:
        first, *others = (self.referee.views[seat] for seat in self.seats)
        kinds = self.match.ruleset.concealers
        return any(other.each(kind) != first.each(kind) for other in others for kind in kinds)

    def _changed(self, outcomes: Sequence[Outcome]) -> None:
        self._turn_to_whoever_decides()
        self._write(outcomes)
        self._tell_listeners(outcomes)

    def _tell_listeners(self, outcomes: Sequence[Outcome]) -> None:
        for listener in list(self.listeners):
            listener(outcomes)
