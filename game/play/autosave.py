"""Saving a match by itself on every turn, and by name when asked."""

from collections.abc import Callable, Sequence
from typing import Any

from ecs import Outcome
from game.play.session import Session
from game.storage.library import Autosaver, new_match_id, save_slot

Notify = Callable[[str, str, str], None]

_SAVED_LOG_LINES = 40


class Autosave:
    def __init__(self, session: Session, match_id: str | None, plain: bool, notify: Notify) -> None:
        self._session, self._notify = session, notify
        #: Whether it began as an ordinary new game, and so counts for scores and achievements.
        self._plain = plain
        self._autosaver = Autosaver(match_id or new_match_id())
        self._unsaved = match_id is None
        self._turn = self._turn_now()
        self._warned = False
        session.listeners.append(self._observe)

    @property
    def match_id(self) -> str:
        return self._autosaver.match_id

    def save_as(self, name: str) -> None:
        save_slot(name, self._session.match, self.match_id, self._notes())

    def _save(self) -> None:
        if self._unsaved:
            self._autosaver.save(self._session.match, self._notes())
            self._unsaved = False

    def finish(self) -> None:
        self._save()
        self._autosaver.flush()
        self.report_errors()

    def report_errors(self) -> None:
        """A full disk is mentioned once, not on every turn."""
        error = self._autosaver.take_error()
        self._unsaved |= error is not None
        if error and not self._warned:
            self._warned = True
            self._notify(f"Autosave failed: {error}", "ui/warning", "bad")

    def _observe(self, _outcomes: Sequence[Outcome]) -> None:
        self._unsaved = True
        if self._turn != self._turn_now():
            self._turn = self._turn_now()
            if not self._session.enemys_turn:
                self._save()

    def _turn_now(self) -> tuple[object, ...]:
        progress = self._session.match.world.progress
        return progress.round, progress.active, progress.result

    def _notes(self) -> dict[str, Any]:
        lines = list(self._session.log)[-_SAVED_LOG_LINES:]
        return {"plain": self._plain, "log": [list(line) for line in lines]}
