"""The day's par, which is what the game's own bot scores, and the medals against it."""

from msgspec.structs import replace

from ecs.challenges.goal import Medal
from ecs.turns.bots import hint_bot
from ecs.turns.referee import Referee
from game.challenges.daily import Daily
from game.challenges.proofs import Work, score_of

_PER_CENT_SHORT: dict[Medal, int] = {"gold": 0, "silver": 10, "bronze": 30}


def finding_par(game: Daily) -> Work[int | None]:
    """Bots take their chance from the day's seed, so everybody finds the same."""
    if not game.ruleset.keeps_score:
        return None
    match = game.start()
    people = list(match.people())
    for seat in people:
        match.reseat(seat, replace(match.seats[seat], player=hint_bot(game.ruleset)))
    for _ in Referee(match).bot_turns():
        yield
    return score_of(match, people)


def marks(par: int) -> dict[Medal, int]:
    """The least score for each medal, best first."""
    return {medal: par - abs(par) * short // 100 for medal, short in _PER_CENT_SHORT.items()}
