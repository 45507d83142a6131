"""Finished games and achievements."""

from collections.abc import Collection
from datetime import UTC, datetime

import msgspec

from ecs import Match, Result
from ecs.core.standings import best_standing
from game.storage.documents import Document
from game.storage.summaries import Moment


class GameRecord(msgspec.Struct, frozen=True, omit_defaults=True):
    match_id: str
    ruleset: str
    preset: str
    mods: list[str]
    #: These two are of the person at the screen, or the best of those who shared it.
    result: Result | None
    score: int
    rounds: int
    finished_at: Moment
    #: Played with no scenario, no rule values but its options, and no mod but its mode.
    plain: bool
    #: The whole table's result, if it was another than theirs.
    table_result: Result | None = None


class Records(msgspec.Struct):
    #: Oldest first.
    games: list[GameRecord] = []
    #: When each was earned, by "ruleset/id".
    achievements: dict[str, Moment] = {}

    def best_score(self, ruleset: str, mode: str | None = None) -> int | None:
        """The highest score of a plain game, classic or of a mode, or None if none scored."""
        # A plain game has no mods but its mode, which loads last, and those that the mode needs.
        plain = (game for game in self.games if game.ruleset == ruleset and game.plain)
        scores = (game.score for game in plain if [ruleset, *game.mods][-1] == (mode or ruleset))
        return max(scores, default=0) or None


RECORDS = Document("records.json", Records)


def load_records() -> tuple[Records, str | None]:
    """The records, and a notice for the player if the file could not be used."""
    return RECORDS.load()


def record_game(match_id: str, match: Match, plain: bool, seats: Collection[int] = ()) -> None:
    """A match has one record. If it is played on past its result, its best score stands."""
    ruleset, progress = match.ruleset, match.world.progress
    _, result, score = best_standing(match.world, seats or range(len(match.seats)))
    runs_every_seat = match.setup.players < len(match.setup.seats)
    record = GameRecord(
        match_id=match_id,
        ruleset=ruleset.id,
        preset=match.setup.preset,
        mods=[mod.id for mod in ruleset.mods],
        result=result,
        score=ruleset.score(match.world) if runs_every_seat else score,
        rounds=progress.round,
        finished_at=datetime.now(UTC),
        plain=plain,
        table_result=None if result == progress.result else progress.result,
    )

    def add(records: Records) -> Records:
        earlier = next((game for game in records.games if game.match_id == match_id), None)
        if earlier is None:
            records.games.append(record)
        elif _merit(record) > _merit(earlier):
            records.games[records.games.index(earlier)] = record
        return records

    RECORDS.update(add)


def unlock(ruleset_id: str, achievement_id: str) -> bool:
    """Note an achievement, and say whether it is new."""
    if (key := f"{ruleset_id}/{achievement_id}") in load_records()[0].achievements:
        return False

    def add(records: Records) -> Records:
        records.achievements.setdefault(key, datetime.now(UTC))
        return records

    RECORDS.update(add)
    return True


def _merit(game: GameRecord) -> tuple[bool, int]:
    return game.result == "won", game.score
