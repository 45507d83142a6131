"""The first attempt at each daily game, and the streak that they make."""

import itertools
from datetime import date

import msgspec

from game.storage.documents import Document


class Attempt(msgspec.Struct, omit_defaults=True):
    day: date
    game: str
    match_id: str
    #: The line for a chat, and the code that proves it. Both are empty until the game ends.
    line: str = ""
    code: str = ""


class Dailies(msgspec.Struct):
    attempts: list[Attempt] = []

    def attempt(self, game: str, day: date) -> Attempt | None:
        return next((one for one in self.attempts if (one.game, one.day) == (game, day)), None)

    def attempt_in(self, match_id: str) -> Attempt | None:
        return next((one for one in self.attempts if one.match_id == match_id), None)

    def streak(self, today: date) -> int:
        """Days running with a finished game. Today does not break it until it has passed."""
        days = {one.day.toordinal() for one in self.attempts if one.line}
        last = today.toordinal() - (today.toordinal() not in days)
        return next(count for count in itertools.count() if last - count not in days)


DAILIES = Document("daily.json", Dailies)


def note_attempt(attempt: Attempt) -> None:
    """Only a day's first match is kept."""

    def add(stored: Dailies) -> Dailies:
        if stored.attempt(attempt.game, attempt.day) is None:
            stored.attempts.append(attempt)
        return stored

    DAILIES.update(add)


def note_ending(match_id: str, line: str, code: str) -> None:
    """Only that of a day's first match is kept, and only its first."""

    def add(stored: Dailies) -> Dailies:
        if (first := stored.attempt_in(match_id)) and not first.line:
            first.line, first.code = line, code
            if (streak := stored.streak(first.day)) > 1:
                first.line += f" | {streak}-day streak"
        return stored

    DAILIES.update(add)
