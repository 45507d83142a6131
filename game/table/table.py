"""A table: one match, and all that must outlast the screens and sockets that show it."""

import contextlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from ecs import Command, InputError, Match, Outcome, SeatView, Square
from ecs.basics.errors import PLUGIN_FAILURES
from ecs.turns.referee import Referee, Senders
from game.table import earning, logs, pacing
from game.table.allowance import Allowance
from game.table.hints import Hints
from game.table.keeper import Keeper, Notice
from game.table.lessons import Lessons
from game.table.notes import WATCHERS, Invitations, LogLine, Notes
from game.table.pacing import Visitor
from game.table.storage import Storage

T = TypeVar("T")


class Ping(NamedTuple):
    number: int
    seat: int | None
    name: str
    square: Square


class Table(Keeper):
    """With no `invitations`, all the people are the owner's. Time passes only in `update`."""

    def __init__(
        self,
        match: Match,
        storage: Storage | None = None,
        notes: Notes | None = None,
        invitations: Invitations | None = None,
        *,
        table_id: str = "",
        max_rounds: int | None = None,
    ) -> None:
        notes = notes or Notes()
        if notes.hints == Hints():  # Whatever was played before the count began was unaided.
            notes = replace(notes, hints=Hints(unaided=len(match)))
        readers = range(WATCHERS, len(match.setup.seats))
        notes = replace(notes, logs={n: notes.logs[n] for n in readers if n in notes.logs})
        invitations = invitations or Invitations.to(len(match.setup.seats), match.people())
        super().__init__(Referee(match, max_rounds), storage or Storage(), notes, invitations)
        self.id = table_id
        self.referee.passed.update(self.notes.passed)
        self.visitors: list[Visitor] = []
        #: Gives a visitor to go on unasked for a seat whose person is away.
        self.stand_in: Callable[[int], Visitor] = lambda _seat: Visitor()
        self.when_deserted: Callable[[], object] = lambda: None
        self.pings: deque[Ping] = deque(maxlen=8)
        #: By link and not by connection, or to reconnect would be to start afresh.
        self.remarks: dict[object, Allowance] = {}
        #: Whether its hall has let it go, so that nothing more of it is kept.
        self.closed = False
        self._untold: list[Sequence[Outcome]] = []
        self._settled, self._since_move = False, 0.0
        self.referee.listeners.append(self._untold.append)

    # The path of a command

    def carry_out(self, act: Callable[[], T]) -> T:
        """Every change goes this way. If a step before the last raises, nothing has happened."""
        with self.all_or_nothing():
            before = self.notes, self.invitations, self._is_decided()
            # 1 to 3. The referee authorises the sender, checks the command and applies it.
            result = act()
            if not self._untold and before[:2] == (self.notes, self.invitations):
                return result
            # 4. All that follows from it is noted, and stored with the match.
            try:
                self._take_note([one for batch in self._untold for one in batch], before[2])
            except PLUGIN_FAILURES as error:
                raise self.match.ruleset.fault("telling what happened", error) from error
            self._save()
        # 5. Only now is each seat told.
        batches, self._untold[:] = list(self._untold), []
        self.trouble = None
        self._pay_what_is_owed()
        self.announce()
        for outcomes in batches:
            self._tell(outcomes)
        return result

    def send(self, command: Command | str, seats: Senders = None) -> Outcome:
        def send() -> Outcome:
            place = len(self.match)
            outcome = self._as_taught(command, lambda: self.referee.send(command, seats))
            if len(self.match) > place and outcome.seat in self.owners_seats:
                self.notes = replace(self.notes, hints=self.notes.hints.after_move(place))
            if len(self.match) > place:
                self.timer.note_move(outcome.seat)
            return outcome

        return self.carry_out(send)

    def undo(self, seats: Senders = None) -> Outcome:
        def undo() -> Outcome:
            if reason := self.lessons.undo_refusal:
                return Outcome(None, error=reason)
            place, outcome = len(self.match), self.referee.undo(seats)
            if len(self.match) < place and (seats is None or {*seats} & {*self.owners_seats}):
                self.notes = replace(self.notes, hints=self.notes.hints.after_undo(len(self.match)))
            return outcome

        return self.carry_out(undo)

    def note_hint(self, seat: int | None) -> None:
        """Before it is shown. A full disk refuses no hint: the count is stored when it can be."""
        if seat in self.owners_seats and not self.match.world.progress.over:
            before = self.notes
            self.notes = replace(before, hints=before.hints.after_hint(len(self.match)))
            if words := earning.warning_after_hint(self.match, before, self.notes):
                self.notices.append(Notice(words, "ui/hint", "hint"))
            self._catch_up()
            self.announce()

    def resign(self, seats: Senders = None) -> Outcome:
        return self.carry_out(lambda: self.referee.resign(seats))

    def change_invitations(self, **changes: Any) -> None:
        self.carry_out(lambda: setattr(self, "invitations", replace(self.invitations, **changes)))

    @contextlib.contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        kept = self.notes, self.invitations
        try:
            with self.referee.all_or_nothing():
                yield
        except BaseException:
            self.notes, self.invitations = kept
            self._untold.clear()
            self.announce()
            self._tell([])
            raise

    def _tell(self, outcomes: Sequence[Outcome]) -> None:
        if outcomes:
            self._since_move = 0
        for visitor in list(self.visitors):
            visitor.hear(outcomes)

    def _take_note(self, outcomes: Sequence[Outcome], was_decided: bool) -> None:
        self._add_to_logs(self.notes.logs, lambda view: logs.lines_of(view, outcomes))
        self._note_what_is_owed(outcomes, was_decided)
        self.notes = replace(self.notes, passed=tuple(sorted(self.referee.passed)))

    # Playing by itself

    def update(self, seconds: float) -> float | None:
        """One slice of work. Returns in how many seconds there is more, if there is any."""
        self._since_move += seconds
        unfinished, ticking = self._keep_trying(seconds), None
        try:
            ticking = self.timer.update()
            wait = None if self.trouble or self._settled else self._play_on()
        except PLUGIN_FAILURES as error:
            self.report(error)
            self.trouble, wait = error, 0
            self.announce()
        if wait is None:
            return pacing.SECONDS_BETWEEN_MOVES if unfinished else ticking
        return wait

    def announce(self) -> None:
        super().announce()
        self.stir()

    def stir(self) -> None:
        """Have `update` look again for something to play."""
        self._settled = False

    @property
    def is_settled(self) -> bool:
        """Whether it has nothing to play by itself."""
        return self._settled

    @property
    def bots_pending(self) -> bool:
        return self.referee.bots_pending and not self.trouble

    def _play_on(self) -> float | None:
        referee, attending = self.referee, [visitor.attention() for visitor in self.visitors]
        if attending and all(one.paused for one in attending):
            return None
        ready = pacing.have_followed(attending, self._since_move)
        if referee.bots_pending:
            if not (ready or referee.enemys_turn or referee.waiting()):
                return pacing.SECONDS_BETWEEN_MOVES / 4
            self.carry_out(lambda: referee.run_bots(pacing.THINKING_SECONDS_A_FRAME))
            if not referee.bots_pending:
                self._bots_have_finished()
            return 0
        for command, seats in self._unasked():
            if not ready:
                return pacing.SECONDS_BETWEEN_MOVES / 4
            go_on = partial(referee.go_on_unasked, command, seats)
            if self.carry_out(partial(self._as_taught, command, go_on)).ok:
                return 0
        if self.timer.has_run_out:
            if not ready:
                return pacing.SECONDS_BETWEEN_MOVES / 4
            self.timer.play_on()
            return 0
        self._settled = True
        return None

    def _bots_have_finished(self) -> None:
        progress = self.match.world.progress
        if not (self.referee.waiting() or progress.result or progress.over):
            words = "The bots have reached this game's limit, and leave it unfinished."
            self.note_for_all(lambda _view: words)
            self._tell([])
        self.announce()

    def _unasked(self) -> Iterator[tuple[Command, Sequence[int]]]:
        """A program says everything itself, as it does under `run`."""
        present, places = self.present(), self.invitations.places
        away = (seat for seat in self.match.people() if seat not in present)
        stood_for = (seat for seat in away if places[seat].on_screen)
        stand_ins = map(self.stand_in, filter(self.referee.may_answer, stood_for))
        try:
            yield from filter(None, (each.unasked() for each in (*self.visitors, *stand_ins)))
        except PLUGIN_FAILURES as error:
            raise self.match.ruleset.fault("going on unasked", error) from error

    # Logs

    def log(self, reader: int) -> Sequence[LogLine]:
        """Oldest first."""
        self.keep_logs([reader])
        return self.notes.logs[reader]

    def keep_logs(self, readers: Iterable[int]) -> None:
        """A reader who has none yet is told the game so far."""
        if new := set(readers) - self.notes.logs.keys():
            stored = self.notes is self._stored
            self._add_to_logs(new, partial(logs.first_log, outcomes=logs.story_so_far(self.match)))
            self._stored = self.notes if stored else self._stored

    def note(self, reader: int, line: LogLine) -> None:
        self.keep_logs([reader])
        self._add_to_logs([reader], lambda _view: [line])

    def note_for_all(self, words: Callable[[SeatView], str]) -> None:
        """Each reader is told it as they may know it."""
        self._add_to_logs(self.notes.logs, lambda view: [LogLine(words(view), "hint")])

    def jump_to(self, match: Match) -> None:
        """Show another moment of a replay."""

        def jump() -> None:
            readers, self.notes = self.notes.logs, Notes()
            self.referee.take_over(match)
            self._add_to_logs(readers, partial(logs.first_log, outcomes=match.outcomes))

        self.carry_out(jump)

    def _add_to_logs(self, readers: Iterable[int], lines: logs.Lines) -> None:
        longer = logs.extended(self.notes.logs, self.referee, readers, lines)
        self.notes = replace(self.notes, logs=longer)

    # Lessons

    @property
    def lessons(self) -> Lessons:
        return Lessons(self.referee, self.notes.lesson)

    def _as_taught(self, command: Command | str, play: Callable[[], Outcome]) -> Outcome:
        lessons = self.lessons
        if reason := lessons.refusal(command):
            return Outcome(None, error=reason)
        ends, outcome = lessons.ends(command), play()
        if ends and outcome.ok:
            self.notes = replace(self.notes, lesson=(lessons.done or 0) + 1)
        return outcome

    def turn_to_lesson(self, number: int) -> None:
        self.notes = replace(self.notes, lesson=number)
        self.announce()

    # Who is here

    @property
    def has_friends(self) -> bool:
        """An owner who has kept no seat shows the board to others, whoever plays now."""
        sent = self.invitations
        elsewhere = sent.friends(self.match.people()) or sent.bench
        return bool(elsewhere or (sent.port and not self.owners_seats))

    def present(self) -> set[int]:
        return {seat for visitor in self.visitors for seat in visitor.held}

    def arrive(self, visitor: Visitor) -> None:
        places = [
            replace(place, on_screen=visitor.on_screen) if seat in visitor.held else place
            for seat, place in enumerate(self.invitations.places)
        ]
        if places != self.invitations.places:
            with contextlib.suppress(InputError):
                self.change_invitations(places=places)
        self.visitors.append(visitor)
        self.announce()

    def leave(self, visitor: Visitor) -> None:
        self.visitors.remove(visitor)
        self.announce()
        if not self.visitors:
            self.when_deserted()
