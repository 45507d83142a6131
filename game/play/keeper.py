"""Keeping what a session achieves: autosaves, the record of the game, and achievements."""

from collections.abc import Callable, Sequence
from typing import Any

from ecs import Achievement, InputError, Outcome
from game.play.session import Session
from game.storage.library import Autosaver, new_match_id, save_slot
from game.storage.records import load_records, record_game, unlock

Notify = Callable[[str, str, str], None]

_SAVED_LOG_LINES = 40


class Keeper:
    def __init__(self, session: Session, match_id: str | None, plain: bool, notify: Notify) -> None:
        self._session, self._notify = session, notify
        #: Whether it began as an ordinary new game, and so counts for scores and achievements.
        self.plain = plain
        self._autosaver = Autosaver(match_id or new_match_id())
        self._unsaved = match_id is None
        self._turn = self._turn_now()
        self._recorded = session.match.world.progress.result is not None
        self._warned = False
        self._locked = self._locked_achievements()
        session.listeners.append(self._observe)

    @property
    def match_id(self) -> str:
        return self._autosaver.match_id

    def save_as(self, name: str) -> None:
        save_slot(name, self._session.match, self.match_id, self._notes())

    def autosave(self) -> None:
        if self._unsaved:
            self._autosaver.save(self._session.match, self._notes())
            self._unsaved = False

    def finish(self) -> None:
        self.autosave()
        self._autosaver.flush()
        self.report_errors()

    def report_errors(self) -> None:
        """A full disk is mentioned once, not on every turn."""
        error = self._autosaver.take_error()
        self._unsaved |= error is not None
        if error and not self._warned:
            self._warned = True
            self._notify(f"Autosave failed: {error}", "ui/warning", "bad")

    def _observe(self, outcomes: Sequence[Outcome]) -> None:
        match = self._session.match
        self._unsaved = True
        if self._turn != self._turn_now():
            self._turn = self._turn_now()
            if not self._session.enemys_turn:
                self.autosave()
        if not match.people():
            return
        try:
            self._award(outcomes)
            if match.world.progress.result and not self._recorded:
                self._recorded = True
                record_game(self.match_id, match, self.plain and not match.ruleset.mods)
        except InputError as error:
            self._notify(str(error), "ui/warning", "bad")

    def _award(self, outcomes: Sequence[Outcome]) -> None:
        match = self._session.match
        events = [event for outcome in outcomes for event in outcome.events]
        for achievement in list(self._locked):
            if any(achievement.earned(match.world, event) for event in events):
                self._locked.remove(achievement)
                self._notify(f"Achievement: {achievement.title}", achievement.sprite, "accent")
                unlock(match.ruleset.id, achievement.id)

    def _locked_achievements(self) -> list[Achievement]:
        records, notice = load_records()
        if notice:
            self._notify(notice, "ui/warning", "hint")
        ruleset = self._session.match.ruleset
        return [
            achievement
            for achievement in ruleset.achievements
            if self.plain and f"{ruleset.id}/{achievement.id}" not in records.achievements
        ]

    def _turn_now(self) -> tuple[object, ...]:
        progress = self._session.match.world.progress
        return progress.round, progress.active, progress.result

    def _notes(self) -> dict[str, Any]:
        lines = list(self._session.log)[-_SAVED_LOG_LINES:]
        return {"plain": self.plain, "log": [list(line) for line in lines]}
