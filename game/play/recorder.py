"""Adding a match to the player's records: its result, and the achievements that it earns."""

from collections.abc import Sequence

from ecs import Achievement, InputError, Outcome
from game.play.autosave import Notify
from game.play.session import Session
from game.storage.records import load_records, record_game, unlock


class Recorder:
    def __init__(self, session: Session, match_id: str, plain: bool, notify: Notify) -> None:
        self._session, self._match_id, self._notify = session, match_id, notify
        #: Whether it began as an ordinary new game, and so counts for scores and achievements.
        self._plain = plain
        self._recorded = session.match.world.progress.result is not None
        self._locked = self._locked_achievements()
        session.listeners.append(self._observe)

    def _observe(self, outcomes: Sequence[Outcome]) -> None:
        match = self._session.match
        if not (seats := self._session.seats):
            return
        try:
            self._award(outcomes)
            if match.world.progress.result and not self._recorded:
                self._recorded = True
                mode = match.ruleset.mode
                unmodded = all(mod.id in (mode.id, *mode.needs) for mod in match.ruleset.mods)
                record_game(self._match_id, match, self._plain and unmodded, seats)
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
            if self._plain and f"{ruleset.id}/{achievement.id}" not in records.achievements
        ]
