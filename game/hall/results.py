"""What a match adds to the player's files: a record, achievements, a medal, the day's attempt."""

from ecs import Match
from ecs.challenges.judging import challenge_of
from game.challenges import daily
from game.challenges.ladder import began_as, rung_of
from game.challenges.proofs import Manner, proof_if_any, result_line
from game.mods.catalog import Catalog
from game.storage.dailies import Attempt, note_attempt, note_ending
from game.storage.medals import award
from game.storage.records import record_game, unlock
from game.table.earning import why_no_record
from game.table.hints import Help
from game.table.notes import Notes
from game.table.storage import Storage


class Results(Storage):
    """Each can be recorded twice with no harm, as it is after a kill before the table noted it."""

    def __init__(self, catalog: Catalog, table_id: str) -> None:
        self._catalog, self._id = catalog, table_id

    def record(self, owed: str, match: Match, notes: Notes, seats: list[int]) -> bool:
        match owed.split(" ", 1):
            case ["start"] if self._is_todays_game(match):
                note_attempt(Attempt(daily.today(), match.ruleset.mode.id, self._id))
            case ["achievement", name]:
                return unlock(match.ruleset.id, name)
            case ["result"]:
                match_id = notes.match_id or self._id
                self._record_challenge(match_id, match, notes.hints.help)
                record_game(match_id, match, not why_no_record(match, notes), seats)
        return False

    def _record_challenge(self, match_id: str, match: Match, helped: Help) -> None:
        if (challenge := challenge_of(match.world)) is None:
            return
        if challenge.medal and (rung := rung_of(self._catalog, match)):
            award(rung.id, challenge.medal)
        elif challenge.daily:
            manner = Manner(helped)
            note_ending(
                match_id, result_line(match, manner), proof_if_any(self._catalog, match, manner)
            )

    def _is_todays_game(self, match: Match) -> bool:
        challenge, today = challenge_of(match.world), daily.today()
        if challenge is None or challenge.daily != today.isoformat():
            return False
        name = match.ruleset.mode.id
        if name not in (mod.id for mod in daily.line_up(self._catalog, today)):
            return False
        return began_as(match, daily.daily_game(self._catalog, name, today).start())
