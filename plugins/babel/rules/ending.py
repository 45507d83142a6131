"""The end of the game."""

from collections.abc import Iterable

from ecs import Event, Figure, Reader, Result, World, listed
from plugins.babel.components import Leader
from plugins.babel.rules.prestige import winners
from plugins.babel.rules.steps import enter
from plugins.babel.terms import Goods


class GameEnded(Event, frozen=True):
    story_weight = 9
    #: What each Leader still held.
    unspent: tuple[Goods, ...]

    def figures(self) -> Iterable[Figure]:
        return [
            Figure("Resources unspent", name, amount, seat)
            for seat, goods in enumerate(self.unspent)
            for name, amount in goods.items()
        ]


class BabelFinished(GameEnded, frozen=True):
    tone = "good"
    sound = "win"
    winners: tuple[int, ...]
    prestige: int

    def describe(self, world: Reader) -> str:
        names = listed(world.names[seat] for seat in self.winners)
        verb = "takes" if len(self.winners) == 1 else "share"
        return f"Babel reaches Heaven! {names} {verb} the glory with {self.prestige} Prestige."


class FoundationBreached(GameEnded, frozen=True):
    tone = "bad"
    sound = "lose"

    def describe(self, world: Reader) -> str:
        return "A second Host reaches the Foundation. Humanity has lost."


class Flooded(GameEnded, frozen=True):
    tone = "bad"
    sound = "lose"

    def describe(self, world: Reader) -> str:
        return "No time is left to finish Babel, and the Flood closes over it. Humanity has lost."


def end_game(world: World, result: Result, defeat: type[GameEnded] = FoundationBreached) -> None:
    enter(world, "over")
    world.progress.finish(result)
    leaders = world.all(Leader)
    unspent = tuple(dict(one.goods) for one in leaders)
    if best := winners(world):
        world.emit(BabelFinished(unspent, tuple(best), leaders[best[0]].prestige))
    else:
        world.emit(defeat(unspent))
