"""What a table has to keep: storing it, and catching up with a disk that refused."""

import contextlib
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ecs import InputError, Match, Outcome
from ecs.basics.errors import PLUGIN_FAILURES, summary_of
from ecs.core.standings import result_for
from ecs.turns.referee import Referee
from game.table import earning
from game.table.notes import Invitations, Notes
from game.table.pacing import Timer
from game.table.storage import NotStoredError, Storage

_SECONDS_BETWEEN_TRIES = 1.0, 16.0
_MOST_REPORTS = 5


class Notice(NamedTuple):
    text: str
    icon: str = "ui/warning"
    colour: str = "bad"


class Keeper:
    """The part of a `Table` that faces its storage. It plays nothing, and knows no visitor."""

    def __init__(
        self, referee: Referee, storage: Storage, notes: Notes, invitations: Invitations
    ) -> None:
        self.referee, self.storage = referee, storage
        self.notes, self.invitations = notes, invitations
        self.timer = Timer()
        #: For the owner, who may be away when they come up.
        self.notices: deque[Notice] = deque(maxlen=8)
        #: Goes up at every change of any kind.
        self.version = 0
        #: Why the table has stopped playing by itself.
        self.trouble: BaseException | None = None
        self._stored = notes
        self._since_try, self._patience = 0.0, _SECONDS_BETWEEN_TRIES[0]
        self._reports: dict[str, Path | None] = {}
        self._complaint = ""
        self._to_earn = {f"achievement {one.id}": one for one in self.match.ruleset.achievements}

    @property
    def match(self) -> Match:
        return self.referee.match

    @property
    def owners_seats(self) -> list[int]:
        return [seat for seat, place in enumerate(self.invitations.places) if place.here]

    def announce(self) -> None:
        """Screens look again when the version has changed."""
        self.version += 1

    def try_again(self) -> None:
        self.trouble = None
        self.announce()

    @property
    def fault(self) -> BaseException | None:
        """The `trouble`, unless waiting may mend it."""
        return None if isinstance(self.trouble, NotStoredError) else self.trouble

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

    def _is_decided(self) -> bool:
        """For the owner, who may have given up while others play on."""
        return all(result_for(self.match.world, seat) for seat in self.owners_seats)

    def _note_what_is_owed(self, outcomes: Sequence[Outcome], was_decided: bool) -> None:
        match, owed = self.match, list(self.notes.owed)
        if earning.earns_achievements(self.notes) and {*self.owners_seats} & {*match.people()}:
            events = [event for outcome in outcomes for event in outcome.events]
            for name, feat in self._to_earn.items():
                owed += [name] * any(feat.earned(match.world, event) for event in events)
        owed += ["result"] * (self._is_decided() and not was_decided)
        self.notes = replace(self.notes, owed=(*dict.fromkeys(owed),))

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
