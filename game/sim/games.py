"""What is kept of one game for counting, whether bots or people played it."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

import msgspec

from ecs import Cast, Match, Result
from ecs.core.standings import player_seats, standings
from game.sim.figures import Tally
from game.sim.holdings import Holdings


class GameResult(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """All that is kept of a game once it has been counted."""

    seed: int
    outcome: Literal["won", "lost", "drawn", "unfinished"]
    rounds: int
    score: int
    commands: int
    bots: tuple[str, ...]
    #: The seats that won.
    winners: tuple[int, ...]
    #: Why it crashed, if it did.
    error: str | None = None
    #: The seat whose turn came first.
    first: int = 0
    #: The winners' lead in points, where rivals keep scores of their own.
    margin: int | None = None
    #: The save that it was read from.
    file: str = ""


class SeatResult(NamedTuple):
    name: str
    result: Result | None
    score: int
    #: The lowest seat of its team, or else its own.
    side: int


class Game(NamedTuple):
    row: GameResult
    #: Empty after a crash.
    seats: Sequence[SeatResult] = ()
    #: Whether its seats play against each other. None if only its end would have shown that.
    rivalry: bool | None = False
    #: None if not all of its commands are known.
    tally: Tally | None = None
    holdings: Mapping[str, Holdings] = {}
    #: The moves that were timed, and their seconds, by seat.
    thinking: Mapping[int, tuple[int, float]] = {}
    seconds: float = 0
    #: The save of a game that crashed.
    crash_save: bytes | None = None

    def for_its_seats(self) -> "Game":
        """Without what is too bulky to keep until a row is written for each seat."""
        had = {kind: Holdings(one.had, [], [], {}) for kind, one in self.holdings.items()}
        return self._replace(holdings=had, crash_save=None)


def game_of(match: Match, row: GameResult) -> Game:
    """`row`, with all that the match's present position tells."""
    world, ruleset, result = match.world, match.ruleset, match.world.progress.result
    teams = next((cast.teams for cast in world.all(Cast)), [""] * len(player_seats(world)))
    seats = [
        SeatResult(world.names[n], own, int(score), teams.index(teams[n]) if teams[n] else n)
        for n, own, score in standings(world)
    ]
    winners = tuple(n for n, seat in enumerate(seats) if seat.result == "won")
    rivalry: bool | None = len(seats) > 1
    if rivalry and result is None:
        rivalry = None if ruleset.scores or len({*teams}) > 1 else False
    elif rivalry and not 0 < len(winners) < len(seats):
        tied = result == "drawn" and not ruleset.table.enemies
        rivalry = tied or bool(ruleset.named_winners(world))
    played_out = rivalry and ruleset.scores and not world.progress.resigned
    row = msgspec.structs.replace(
        row,
        outcome=result or "unfinished",
        score=int(ruleset.score(world)),
        winners=winners,
        margin=_margin(seats, winners) if played_out else None,
    )
    return Game(row, seats, rivalry)


def turn_order(row: GameResult) -> list[int]:
    """The players' seats, from the one whose turn came first."""
    return sorted(range(len(row.bots)), key=lambda seat: seat < row.first)


def _margin(seats: Sequence[SeatResult], winners: Sequence[int]) -> int:
    """The best winning side's score less the best other side's. A team's is its seats' sum."""
    sums = dict.fromkeys((seat.side for seat in seats), 0)
    for seat in seats:
        sums[seat.side] += seat.score
    if not winners or len(sums) < 2:
        return 0
    best = sums.pop(max((seats[n].side for n in winners), key=sums.__getitem__))
    return best - max(sums.values())
