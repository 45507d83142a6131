"""One screen's place at a table: the seats that it plays, and whose eyes it uses."""

from collections.abc import Callable, Iterator, Sequence

from ecs import Command, Event, InputError, Match, Outcome, PluginFault, SeatView, Tone, listed
from ecs.basics.errors import PLUGIN_FAILURES
from ecs.turns.bots import hint_bot, think
from ecs.turns.referee import Listener, Referee
from game.table.notes import WATCHERS, LogLine
from game.table.pacing import Attention, Visitor
from game.table.seen_match import MatchAsSeen, Seatless, SeenMatch
from game.table.storage import NotStoredError, for_guests
from game.table.table import Table


class Session(Visitor):
    """It is at its table for as long as anything listens. A bare match gets a table to itself.

    With `seats`, it is a guest's: it plays those seats and knows only what they know, or with
    none it watches. Without, it is the owner's, and plays whichever seats the owner has.
    """

    on_screen = True

    def __init__(
        self, table: Table | Match, seats: Sequence[int] | None = None, *, curtains: bool = True
    ) -> None:
        self.table = table if isinstance(table, Table) else Table(table)
        self._given_seats, self.is_owner = seats, seats is None
        self._listeners: list[Listener] = []
        #: A screen puts its own in place of these two, for the table to ask.
        self.following: Callable[[], Attention] = Attention
        self.automatic: Callable[[], Command | None] = lambda: None
        #: The person whom the device must be passed to, and whether the screen is hidden yet.
        self.curtain: int | None = None
        self.curtain_drawn = False
        ruleset = self.match.ruleset
        self._curtains = curtains and bool(ruleset.concealers) and not ruleset.table.hides_hands
        self._viewer, self._seatless = WATCHERS, Seatless(self.match.world)
        self._fault: BaseException | None = None
        self._turn_to_whoever_decides()

    def listen(self, listener: Listener) -> None:
        if not self._listeners:
            self.table.arrive(self)
        self._listeners.append(listener)

    def stop_listening(self, listener: Listener) -> None:
        self._listeners.remove(listener)
        if not self._listeners and self in self.table.visitors:
            self.table.leave(self)

    # What this screen knows

    @property
    def referee(self) -> Referee:
        return self.table.referee

    @property
    def match(self) -> Match:
        return self.table.match

    @property
    def has_everybody(self) -> bool:
        """Whether there is nobody elsewhere to keep the match's secrets for."""
        return self.is_owner and not self.table.has_friends

    @property
    def has_no_secrets(self) -> bool:
        """Whether a replay, or the game's statistics, would give nothing away."""
        return self.has_everybody or self.match.world.progress.over

    @property
    def held(self) -> Sequence[int]:
        return self.table.owners_seats if self._given_seats is None else self._given_seats

    @property
    def seats(self) -> list[int]:
        """The people at this screen."""
        held = self.held
        return [seat for seat in self.match.people() if seat in held]

    @property
    def is_watching(self) -> bool:
        return self._viewer == WATCHERS

    @property
    def view(self) -> SeatView:
        """The world as the person at the screen may see it."""
        return self._seatless if self.is_watching else self.referee.views[self._viewer]

    @property
    def match_for_views(self) -> MatchAsSeen:
        if self.has_everybody:
            return self.match
        return SeenMatch(self.referee, self.seats, lambda: self.view)

    @property
    def log(self) -> Sequence[LogLine]:
        return self.table.log(self._viewer)

    def note(self, text: str, tone: Tone = "hint") -> None:
        """Watchers share one log, so none of them writes in it."""
        if not self.is_watching:
            self.table.note(self._viewer, LogLine(text, tone))

    def seen(self, outcomes: Sequence[Outcome]) -> list[Event]:
        return self.view.events(event for outcome in outcomes for event in outcome.events)

    def lift_curtain(self) -> None:
        if self.curtain is not None:
            self._viewer, self.curtain, self.curtain_drawn = self.curtain, None, False
            self.hear([])
            self.raise_any_fault()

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
        awaited = listed(names[seat] for seat in self.referee.waiting(self.view))
        return f"Waiting for {awaited}." if awaited else "It is not your turn yet."

    @property
    def undo_refusal(self) -> str | None:
        reason = self.referee.undo_refusal(self._senders(alone=self._curtains))
        return reason or self.table.lessons.undo_refusal

    def refusal(self, command: Command) -> str | None:
        reason = self.referee.refusal(command, self._senders(alone=True))
        return reason or self.table.lessons.refusal(command)

    def is_final(self, command: Command | str) -> bool:
        """Whether it would pass, end the turn or be past undoing. It is tried on a copy."""
        trial = self.match.fork()
        try:
            command = trial.parse(command, self.view.seat) if isinstance(command, str) else command
            if self.referee.order.is_a_pass(command):
                return True
            if not trial.play(command).ok:
                return False
        except (InputError, PluginFault):
            return True
        now, then = self.match.world.progress, trial.world.progress
        return not trial.undoable or (now.active, now.round) != (then.active, then.round)

    def play(self, command: Command | str) -> Outcome:
        if not self.persons_turn:
            return Outcome(None, error=self.why_not_now)
        return self._asking(lambda: self.table.send(command, self._senders()))

    def undo(self) -> Outcome:
        return self._asking(lambda: self.table.undo(self._senders(alone=self._curtains)))

    def resign(self, seats: Sequence[int]) -> Outcome:
        return self._asking(lambda: self.table.resign([s for s in seats if s in self.seats]))

    def show(self, outcomes: Sequence[Outcome]) -> None:
        """Of commands that were played on the match itself, as a replay's are."""
        self.table.carry_out(lambda: self.referee.publish(outcomes))
        self.raise_any_fault()

    def hint(self) -> Iterator[Command | None]:
        """Think as the game's default bot would in this seat, a slice at a time."""
        bot = hint_bot(self.match.ruleset)
        try:
            for command in think(self.match, self.view, bot):
                if command is not None:
                    self.table.note_hint(self.view.seat)
                yield self._public(command) if command is not None else None
        except PLUGIN_FAILURES as error:
            raise self.match.ruleset.fault(f"running the bot {bot!r}", error) from error

    def raise_any_fault(self) -> None:
        """Of this screen's views, or of the table's own play if nobody else is playing."""
        fault, self._fault = self._fault, None
        if self.table.fault and self.has_everybody:
            fault = self.table.fault
            self.table.try_again()
        if fault:
            raise fault

    # What the table asks

    def hear(self, outcomes: Sequence[Outcome]) -> None:
        """A view's error must not reach whoever sent the command, who may be somebody else."""
        try:
            self._turn_to_whoever_decides()
            for listener in list(self._listeners):
                listener(outcomes)
        except PLUGIN_FAILURES as error:
            self._fault = error

    def attention(self) -> Attention:
        attention = self.following()
        return attention._replace(paused=attention.paused and self.has_everybody)

    def unasked(self) -> tuple[Command, Sequence[int]] | None:
        command = self.automatic() if self.persons_turn else None
        return None if command is None else (command, self._senders())

    def _asking(self, ask: Callable[[], Outcome]) -> Outcome:
        try:
            outcome = ask()
        except (InputError, PluginFault) as error:
            if self.has_everybody and not isinstance(error, NotStoredError):
                raise
            self.table.report(error)
            return Outcome(None, error=f"{for_guests(error)} Nothing was played.")
        self.raise_any_fault()
        return outcome

    def _public(self, command: Command) -> Command:
        """While people at one screen decide together, a hint must not give away a card."""
        view = self.view
        if view.progress.shared and len(self.seats) > 1 and view.ruleset.table.hides_hands:
            open_to_all = (c for c in (command, *view.legal()) if c.private_to(view) is None)
            return next(open_to_all, command)
        return command

    def _senders(self, *, alone: bool = False) -> list[int]:
        """The people here act as one, except where each must pass in turn."""
        ruleset, seats = self.match.ruleset, self.seats if self.curtain is None else []
        in_turn = ruleset.table_steps and not ruleset.table.hides_hands
        return [seat for seat in seats if seat == self._viewer] if alone or in_turn else seats

    def _turn_to_whoever_decides(self) -> None:
        """Whoever has just played sees what came of it, until the screen draws the curtain."""
        seats, now = self.seats, self._viewer if self.curtain is None else self.curtain
        if len(seats) < 2:
            coming = next(iter((*seats, *self.held)), 0 if self.has_everybody else WATCHERS)
        else:
            asked = list(filter(self.referee.may_answer, seats))
            wishes = self.match.world.progress.active, now, *asked
            coming = next((s for s in wishes if s in asked), now if now in seats else seats[0])
        passing = coming != self._viewer or self.curtain_drawn
        playing = not self.match.world.progress.over
        if seats[1:] and self._curtains and passing and playing and self._views_differ():
            self.curtain = coming
            if self._viewer not in seats:
                self._viewer, self.curtain_drawn = coming, True
        else:
            self._viewer, self.curtain, self.curtain_drawn = coming, None, False
        self.table.keep_logs([self._viewer, *seats])  # So that none misses a line meanwhile.

    def _views_differ(self) -> bool:
        first, *others = (self.referee.views[seat] for seat in self.seats)
        kinds = self.match.ruleset.concealers
        return any(other.each(kind) != first.each(kind) for other in others for kind in kinds)
