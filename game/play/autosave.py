"""Saving a match by itself soon after every command, and by name when asked."""

from collections.abc import Callable, Sequence
from typing import Any

from ecs import Outcome
from game.play.session import Session
from game.storage.library import Autosaver, new_match_id, save_slot

Notify = Callable[[str, str, str], None]

_SAVED_LOG_LINES = 40
# Long enough to gather a run of bots' commands, and to be on disk within a second all the same.
_SECONDS_BEFORE_SAVING = 0.5


class Autosave:
    def __init__(self, session: Session, match_id: str | None, plain: bool, notify: Notify) -> None:
        self._session, self._notify = session, notify
        #: Whether it began as an ordinary new game, and so counts for scores and achievements.
        self.plain = plain
        self._autosaver = Autosaver(match_id or new_match_id())
        #: For how long something has been waiting to be saved.
        self._waited: float | None = 0 if match_id is None else None
        self._problem: str | None = None
        session.listeners.append(self._observe)

    @property
    def match_id(self) -> str:
        return self._autosaver.match_id

    def save_as(self, name: str) -> None:
        save_slot(name, self._session.match, self.match_id, self._notes())
        self._problem = None

    def update(self, seconds: float) -> bool:
        """Returns whether a save is still to come."""
        self._hear_of_errors()
        if self._waited is not None:
            self._waited += seconds
            if self._waited >= _SECONDS_BEFORE_SAVING:
                self._save()
        return self._waited is not None

    def finish(self) -> str | None:
        """Have the match on disk now, or return why it is not."""
        self._autosaver.flush()
        self._hear_of_errors()
        if self._waited is not None or self._problem:
            self._save()
            self._autosaver.flush()
            if not self._hear_of_errors():
                self._problem = None
        return self._problem

    def _save(self) -> None:
        self._waited = None
        self._autosaver.save(self._session.match, self._notes())

    def _hear_of_errors(self) -> bool:
        """A full disk is announced once, not after every command."""
        if error := self._autosaver.take_error():
            if not self._problem:
                self._notify(f"Autosave failed: {error}", "ui/warning", "bad")
            self._problem = error
        return error is not None

    def _observe(self, _outcomes: Sequence[Outcome]) -> None:
        self._waited = self._waited or 0

    def _notes(self) -> dict[str, Any]:
        lines = list(self._session.log)[-_SAVED_LOG_LINES:]
        return {"plain": self.plain, "log": [list(line) for line in lines]}
