"""The siege ends with the last King, and is scored."""

from collections.abc import Iterable
from typing import NamedTuple

from ecs import Event, Figure, Reader, World, rule
from plugins.siege.board import Board
from plugins.siege.commanders import called, in_the_fight
from plugins.siege.components import Tally
from plugins.siege.rules.captures import Destroyed, PieceLost
from plugins.siege.rules.waves import wave_number
from plugins.siege.values import KING, Values


class SiegeEnded(Event, frozen=True):
    tone = "bad"
    sound = "lose"
    story_weight = 9
    round: int
    wave: int
    score: int

    def describe(self, world: Reader) -> str:
        return f"Your last King falls in round {self.round}. Score: {self.score}."

    def figures(self) -> Iterable[Figure]:
        return (Figure("Wave that ended the siege", f"wave {self.wave}"),)


class CommanderFell(Event, frozen=True):
    tone = "bad"
    sound = "lose"
    story_weight = 8
    commander: int

    def describe(self, world: Reader) -> str:
        name = called(world, self.commander)
        return f"{name} has fallen. That army stands still until an ally buys it a new King."


class ScorePart(NamedTuple):
    label: str
    amount: int
    points: int


@rule
def score_parts(world: Reader) -> list[ScorePart]:
    rates, tally = world.values(Values).score, world.one(Tally)
    parts = (
        ("Rounds survived", world.progress.round - 1, rates.per_round),
        ("Enemies defeated", tally.defeated, rates.per_enemy),
        ("Best streak", tally.best_streak, rates.per_streak),
    )
    return [ScorePart(label, amount, amount * rate) for label, amount, rate in parts]


def score(world: Reader) -> int:
    return sum(part.points for part in score_parts(world))


def fortunes(world: Reader) -> dict[str, float]:
    """What each side's pieces are worth, Kings apart."""
    kinds, armies = world.values(Values).pieces, world.index(Board).armies
    return {
        name: sum(kinds[piece.kind].worth for piece in army.values() if piece.kind != KING)
        for name, army in (("Your army", armies["white"]), ("The enemy", armies["red"]))
    }


def end_without_king(world: World, loss: PieceLost | Destroyed) -> None:
    lost, seat = loss.victim if isinstance(loss, PieceLost) else loss.kind, loss.commander or 0
    if lost == KING and (standing := in_the_fight(world)) and seat not in standing:
        world.emit(CommanderFell(seat))
    if not world.index(Board).kings and not world.progress.over:
        world.progress.finish("lost")
        world.emit(SiegeEnded(world.progress.round, wave_number(world), score(world)))
