"""A table: one match, and all that must outlast the screens and sockets that show it."""

import contextlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from ecs import Command, InputError, Match, Outcome, SeatView, Square
from ecs.basics.errors import PLUGIN_FAILURES, summary_of
from ecs.core.standings import result_for
from ecs.turns.referee import Referee, Senders
from game.table import earning, logs, pacing
from game.table.hints import Hints
from game.table.lessons import Lessons
from game.table.notes import WATCHERS, Invitations, LogLine, Notes
from game.table.pacing import Timer, Visitor
from game.table.storage import NotStoredError, Storage

T = TypeVar("T")

_SECONDS_BETWEEN_TRIES = 1.0, 16.0
_MOST_REPORTS = 5


class Ping(NamedTuple):
    number: int
    seat: int | None
    name: str
    square: Square


class Notice(NamedTuple):
    text: str
    icon: str = "ui/warning"
    colour: str = "bad"


class Table:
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
        self.id, self.storage, notes = table_id, storage or Storage(), notes or Notes()
        if notes.hints == Hints():  # Whatever was played before the count began was unaided.
            notes = replace(notes, hints=Hints(unaided=len(match)))
        readers = range(WATCHERS, len(match.setup.seats))
        self.notes = replace(notes, logs={n: notes.logs[n] for n in readers if n in notes.logs})
        self.invitations = invitations or Invitations.to(len(match.setup.seats), match.people())
        self.referee = Referee(match, max_rounds)
        self.referee.passed.update(self.notes.passed)
        self.visitors: list[Visitor] = []
        #: Gives a visitor to go on unasked for a seat whose person is away.
        self.stand_in: Callable[[int], Visitor] = lambda _seat: Visitor()
        self.timer = Timer()
        self.when_deserted: Callable[[], object] = lambda: None
        self.pings: deque[Ping] = deque(maxlen=8)
        #: For the owner, who may be away when they come up.
        self.notices: deque[Notice] = deque(maxlen=8)
        #: Goes up at every change of any kind.
        self.version = 0
        #: Why the table has stopped playing by itself.
        self.trouble: BaseException | None = None
        #: Whether its hall has let it go, so that nothing more of it is kept.
        self.closed = False
        self._untold: list[Sequence[Outcome]] = []
        self._stored, self._settled = self.notes, False
        self._since_move = self._since_try = 0.0
        self._patience = _SECONDS_BETWEEN_TRIES[0]
        self._reports: dict[str, Path | None] = {}
        self._complaint = ""
        self._to_earn = {f"achievement {feat.id}": feat for feat in match.ruleset.achievements}
        self.referee.listeners.append(self._untold.append)

    @property
    def match(self) -> Match:
        return self.referee.match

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

    def announce(self) -> None:
        """Screens look again when the version has changed."""
        self.version += 1
        self.stir()

    def _tell(self, outcomes: Sequence[Outcome]) -> None:
        if outcomes:
            self._since_move = 0
        for visitor in list(self.visitors):
            visitor.hear(outcomes)

    def _take_note(self, outcomes: Sequence[Outcome], was_decided: bool) -> None:
        match, notes = self.match, self.notes
        for reader in notes.logs:
            self._add_to_log(reader, logs.lines_of(self.view_of(reader), outcomes))
        owed = list(notes.owed)
        if earning.earns_achievements(notes) and {*self.owners_seats} & {*match.people()}:
            events = [event for outcome in outcomes for event in outcome.events]
            for name, feat in self._to_earn.items():
                owed += [name] * any(feat.earned(match.world, event) for event in events)
        owed += ["result"] * (self._is_decided() and not was_decided)
        passed = tuple(sorted(self.referee.passed))
        self.notes = replace(self.notes, owed=(*dict.fromkeys(owed),), passed=passed)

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

    def stir(self) -> None:
        """Have `update` look again for something to play."""
        self._settled = False

    def try_again(self) -> None:
        self.trouble = None
        self.announce()

    @property
    def fault(self) -> BaseException | None:
        """The `trouble`, unless waiting may mend it."""
        return None if isinstance(self.trouble, NotStoredError) else self.trouble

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
            for reader in self.notes.logs:
                self.note(reader, LogLine(words, "hint"))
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

    # Storage

    def begin(self) -> None:
        """Store a new table, or raise."""
        self._save()
        self._pay_what_is_owed()

    def flush(self) -> str | None:
        """Have everything on disk now, or return what is not, and why."""
        self.timer.take_note()
        self._catch_up()
        return self.storage.flush() or (self._complaint if self.notes.owed else None)

    def report(self, error: BaseException) -> Path | None:
        """Once for each kind of error, so that repeating one fills no disk."""
        if isinstance(error, NotStoredError):
            self._complain(f"Not saved: {error}")
        words = summary_of(error)
        if words not in self._reports and len(self._reports) < _MOST_REPORTS:
            self._reports[words] = self.storage.report(error, self.match, self.notes)
        return self._reports.get(words)

    def _save(self) -> None:
        self.timer.take_note()
        self.storage.save(self.match, self.notes, self.invitations)
        self._stored = self.notes

    def _keep_trying(self, seconds: float) -> bool:
        """Returns whether anything is still to be stored."""
        stopped = isinstance(self.trouble, NotStoredError)
        behind = stopped or bool(self.notes.owed) or self.notes is not self._stored
        self._since_try += seconds
        if not behind:
            self._since_try, self._patience, self._complaint = 0, _SECONDS_BETWEEN_TRIES[0], ""
        elif self._since_try >= self._patience:
            self._since_try, self._patience = 0, min(2 * self._patience, _SECONDS_BETWEEN_TRIES[1])
            self._catch_up()
            if stopped:
                self.try_again()
        try:
            return self.storage.update(seconds) or behind
        except NotStoredError as error:
            self._complain(str(error))
            return behind

    def _catch_up(self) -> None:
        """With what the disk refused, and with notes that were worth no write of their own."""
        self._pay_what_is_owed()
        if self.notes is not self._stored:
            with contextlib.suppress(InputError):
                self._save()

    def _pay_what_is_owed(self) -> None:
        for owed in self.notes.owed:
            try:
                news = self.storage.record(owed, self.match, self.notes, self.owners_seats)
            except NotStoredError as error:
                self._complain(f"Your records are not up to date: {error}")
                return
            except PLUGIN_FAILURES as error:
                self._complain(f"This game could not be recorded: {error}")
                news = False
            self.notes = replace(self.notes, owed=self.notes.owed[1:])
            if (feat := self._to_earn.pop(owed, None)) and news:
                self.notices.append(Notice(f"Achievement: {feat.title}", feat.sprite, "accent"))
                self.notes = replace(self.notes, earned=(*self.notes.earned, feat.id))
            self.announce()

    def _complain(self, words: str) -> None:
        """A full disk is announced once, not at every try."""
        if words != self._complaint:
            self._complaint = words
            self.notices.append(Notice(words))
            self.announce()

    def _is_decided(self) -> bool:
        """For the owner, who may have given up while others play on."""
        return all(result_for(self.match.world, seat) for seat in self.owners_seats)

    # Logs and lessons

    def view_of(self, reader: int) -> SeatView:
        return self.referee.onlooker if reader == WATCHERS else self.referee.views[reader]

    def log(self, reader: int) -> Sequence[LogLine]:
        """Oldest first."""
        self.keep_logs([reader])
        return self.notes.logs[reader]

    def keep_logs(self, readers: Iterable[int]) -> None:
        """A reader who has none yet is told the game so far."""
        if new := set(readers) - self.notes.logs.keys():
            stored = self.notes is self._stored
            self._begin_logs(new, logs.story_so_far(self.match))
            self._stored = self.notes if stored else self._stored

    def note(self, reader: int, line: LogLine) -> None:
        self.keep_logs([reader])
        self._add_to_log(reader, [line])

    def jump_to(self, match: Match) -> None:
        """Show another moment of a replay."""

        def jump() -> None:
            readers, self.notes = self.notes.logs, Notes()
            self.referee.take_over(match)
            self._begin_logs(readers, match.outcomes)

        self.carry_out(jump)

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

    def _begin_logs(self, readers: Iterable[int], story: Sequence[Outcome]) -> None:
        for reader in readers:
            self._add_to_log(reader, logs.first_log(self.view_of(reader), story))

    def _add_to_log(self, reader: int, lines: Sequence[LogLine]) -> None:
        log = (*self.notes.logs.get(reader, ()), *lines)[-logs.KEPT_LINES :]
        self.notes = replace(self.notes, logs=self.notes.logs | {reader: log})

    # Who is here

    @property
    def owners_seats(self) -> list[int]:
        return [seat for seat, place in enumerate(self.invitations.places) if place.here]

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
