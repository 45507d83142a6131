"""How each seat has fared."""

from collections.abc import Collection
from typing import NamedTuple

from ecs.core.components import Result
from ecs.core.reader import Reader


class Standing(NamedTuple):
    seat: int
    #: None until the game has a result, or the seat gives up.
    result: Result | None
    score: int


def standings(world: Reader) -> list[Standing]:
    """One for each player's seat. A result that names no winners belongs to them all."""
    ruleset, seats = world.ruleset, player_seats(world)
    scores = ruleset.scores(world) if ruleset.scores else [ruleset.score(world)] * len(seats)
    return [Standing(seat, result_for(world, seat), scores[seat]) for seat in seats]


def best_standing(world: Reader, seats: Collection[int]) -> Standing:
    """Of these seats, the one that did best."""
    ours = [one for one in standings(world) if one.seat in seats]
    return max(ours, key=lambda one: (one.result == "won", one.result == "drawn", one.score))


def result_for(world: Reader, seat: int) -> Result | None:
    return "lost" if seat in (world.progress.resigned or ()) else result_of_play(world, seat)


def result_of_play(world: Reader, seat: int) -> Result | None:
    """What was achieved from a seat, even by the bot that took it from one who gave up."""
    progress = world.progress
    result = progress.result
    if result is None:
        return None
    awarded = progress.unfinished and progress.unfinished.result is None
    named = progress.winners if awarded else world.ruleset.named_winners(world)
    if not named:
        return result
    if seat not in named:
        return "lost"
    return "drawn" if result == "drawn" else "won"


def winners(world: Reader) -> list[int]:
    """The players' seats that have won."""
    return [seat for seat in player_seats(world) if result_for(world, seat) == "won"]


def player_seats(world: Reader) -> range:
    """Every seat but the enemies'."""
    return range(len(world.names) - len(world.ruleset.table.enemies))
