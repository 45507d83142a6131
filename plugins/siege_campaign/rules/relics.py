"""After each wave you choose one relic, and keep it for the rest of the run."""

from collections.abc import Iterable
from typing import Self

from ecs import Command, Event, Figure, Reader, World, unknown
from plugins.siege import api as siege
from plugins.siege_campaign.journey.values import on_the_map
from plugins.siege_campaign.run import Kit, Run, enlist
from plugins.siege_campaign.values import Relic, Values

# Weights in the draw, so that a run tends to grow a character.
_USUAL, _FOR_EACH_OF_A_SET, _FOR_A_MISSING_PIECE = 4, 3, 1


class Choose(Command, frozen=True):
    form = "choose {relic}"
    relic: str

    def refusal(self, world: Reader) -> str | None:
        if on_the_map(world):
            return "On the map, choices are made with `pick`."
        offer = world.one(Run).offer
        if not offer:
            return "Relics are offered after each wave."
        return None if self.relic in offer else unknown("relic on offer", self.relic, offer)

    @classmethod
    def candidates(cls, world: Reader) -> Iterable[Self]:
        return () if on_the_map(world) else map(cls, world.one(Run).offer)

    def respelled(self, world: Reader) -> Self:
        return type(self)(spelling(world, self.relic))


class RelicChosen(Event, frozen=True):
    tone = "good"
    sound = "card"
    story_weight = 3
    relic: str

    def describe(self, world: Reader) -> str:
        relic = world.values(Values).relics[self.relic]
        return f"You take a relic: {relic.name}."

    def figures(self) -> Iterable[Figure]:
        return (Figure("Relics chosen", self.relic),)


def spelling(world: Reader, typed: str) -> str:
    """A relic may be typed as its card has it."""
    names = {relic.name.lower(): key for key, relic in world.values(Values).relics.items()}
    return names.get(typed, typed.replace(" ", "-"))


def partners(world: Reader, relic: Relic) -> list[Relic]:
    """The relics held that work on the same kind of piece."""
    held = world.index(Kit).held.values()
    return [other for other in held if other is not relic and other.piece == relic.piece != ""]


def make_offer(world: World) -> None:
    values, run, dice = world.values(Values), world.one(Run), world.stream("relics")

    def weight(relic: Relic) -> int:
        if relic.piece and not siege.count(world, relic.piece):
            return _FOR_A_MISSING_PIECE
        return _USUAL + _FOR_EACH_OF_A_SET * len(partners(world, relic))

    lots = {name: weight(relic) for name, relic in values.relics.items() if name not in run.relics}
    run.offer = []
    while lots and len(run.offer) < values.campaign.choices:
        run.offer.append(dice.weighted(lots))
        del lots[run.offer[-1]]


def choice_first(world: Reader, _end: siege.End) -> str | None:
    return "Choose a relic first." if world.one(Run).offer else None


def choose(world: World, command: Choose) -> None:
    run, relic = world.one(Run), world.values(Values).relics[command.relic]
    run.relics.append(command.relic)
    run.offer = []
    world.index(Kit).pack(world)
    world.emit(RelicChosen(command.relic))
    if relic.effect in ("levy", "recruit"):
        enlist(world, relic.piece)
