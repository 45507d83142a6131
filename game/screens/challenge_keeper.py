"""What follows from a challenge on screen: its medal, the day's attempt, and the ways on."""

import contextlib
from collections.abc import Callable, Sequence
from functools import partial

from ecs import InputError, Match, Outcome
from ecs.challenges.judging import challenge_of
from game.challenges import daily
from game.challenges.ladder import Rung, began_as, ladder, rung_of, rung_titled
from game.challenges.proofs import proof_of, result_line
from game.launch import from_the_start
from game.mods.catalog import Catalog
from game.play.session import Session
from game.screens.daily_page import share_box
from game.shell.shell import Shell
from game.storage.dailies import DAILIES, Attempt, note_attempt
from game.storage.medals import award
from game.ui.dialog import Answer
from game.ui.layout import Widget


class ChallengeKeeper:
    def __init__(self, app: Shell, catalog: Catalog, start: Callable[[Rung], object]) -> None:
        self._app, self._catalog, self._start = app, catalog, start
        self._match_id = ""

    def follow(self, session: Session, match_id: str) -> None:
        match, self._match_id = session.match, match_id
        if challenge_of(match.world) is None or match.world.progress.result:
            return

        def observe(_outcomes: Sequence[Outcome]) -> None:
            if match.world.progress.result:
                session.listeners.remove(observe)
                with self._app.explaining("The result is not stored"):
                    self._store_result(match)

        session.listeners.append(observe)
        with self._app.explaining("This attempt is not stored"):
            if self._begins_todays_game(match):
                note_attempt(Attempt(daily.today(), match.ruleset.id, match_id))

    def restarted(self, match: Match) -> Match:
        """A code made in the middle of a rung has lost its start, which the ladder still has."""
        rung = rung_titled(self._catalog, match) if match.log.start.steps else None
        return rung.start(self._catalog) if rung else from_the_start(match)

    def id_for_retry(self, match: Match) -> str | None:
        """Tries at a challenge share one autosave, but practice must not take a daily game's."""
        challenge = challenge_of(match.world)
        return self._match_id or None if challenge and not challenge.daily else None

    def ending(self, match: Match) -> tuple[Widget | None, Answer | None]:
        """What its end screen adds: a result to share, or the next rung."""
        if (challenge := challenge_of(match.world)) and challenge.daily:
            first = self._counted_attempt()
            line = first.line if first and first.line else f"{result_line(match)} | practice"
            return share_box(self._app, line, first.code if first else self._proof(match)), None
        if challenge and challenge.medal and (rung := rung_titled(self._catalog, match)):
            rungs = ladder(self._catalog, match.ruleset.id)
            for upcoming in rungs[rungs.index(rung) + 1 :]:
                return None, Answer("Next challenge", partial(self._start, upcoming), "primary")
        return None, None

    def _store_result(self, match: Match) -> None:
        challenge = challenge_of(match.world)
        if challenge and challenge.medal and (rung := rung_of(self._catalog, match)):
            award(rung.id, challenge.medal)
        elif first := self._counted_attempt():
            first.line, first.code = result_line(match), self._proof(match)
            stored = DAILIES.load()[0]
            stored.attempts.append(first)
            if (streak := stored.streak(first.day)) > 1:
                first.line += f" | {streak}-day streak"
            note_attempt(first)

    def _begins_todays_game(self, match: Match) -> bool:
        challenge, today = challenge_of(match.world), daily.today()
        if challenge is None or challenge.daily != today.isoformat() or len(match):
            return False
        return began_as(match, daily.daily_game(self._catalog, match.ruleset.id, today).start())

    def _counted_attempt(self) -> Attempt | None:
        attempts = DAILIES.load()[0].attempts
        return next((one for one in attempts if one.match_id == self._match_id), None)

    def _proof(self, match: Match) -> str:
        with contextlib.suppress(InputError):
            return proof_of(self._catalog, match)
        return ""
