"""What the game's page and its ending show: the Wrath option, the chart and the achievements."""

from ecs import Achievement, Event, Option, Reader
from plugins.babel.components import Babel, leader
from plugins.babel.rules.actions import Mustered
from plugins.babel.rules.ending import BabelFinished
from plugins.babel.rules.payouts import Paid
from plugins.babel.rules.prestige import scores
from plugins.babel.rules.river import RiverLengthened
from plugins.babel.rules.wounds import HostKilled
from plugins.babel.values import Values, Wrath

WRATH = Option(
    "wrath",
    "Wrath of Heaven",
    "God sends Omens, the sooner the higher His wrath, and at last the Flood.",
    choices=(0, 1, 2, 3),
    labels=("0 Asleep", "1 Irked", "2 Angry", "3 Biblical"),
    sprites=("babel/god-asleep", "babel/god-watching", "babel/god-furious", "babel/thunderbolts"),
    notes=(
        "The published game, with no Omens and no Flood.",
        "Omens fall, and at last the Flood. A good table wins three games in four.",
        "The Omens fall sooner. A good table wins half its games.",
        "There is no time to spare. A good table wins one game in five.",
    ),
)


def fortunes(world: Reader) -> dict[str, float]:
    """Each Leader's Prestige, and the tower's height, for the chart at the end."""
    glory = dict(zip(world.names, scores(world), strict=True))
    return {**glory, "Pieces of Babel": len(world.one(Babel).pieces)}


def _finished_by_round_30(world: Reader, event: Event) -> bool:
    return isinstance(event, BabelFinished) and world.progress.round <= 30


def _finished_unscathed(world: Reader, event: Event) -> bool:
    if not isinstance(event, BabelFinished):
        return False
    babel, awards = world.one(Babel), world.values(Values).prestige.piece
    earned = sum(
        leader(world, seat).prestige_by_source.get("babel", 0) for seat in set(babel.pieces)
    )
    return earned == sum(awards) * len(babel.pieces) // len(awards)


ACHIEVEMENTS = (
    Achievement(
        "heaven-reached",
        "Heaven reached",
        "Finish Babel.",
        lambda _world, event: isinstance(event, BabelFinished),
        "babel/crown",
    ),
    Achievement(
        "wrath-defied",
        "Wrath defied",
        "Finish Babel at wrath 3.",
        lambda world, event: isinstance(event, BabelFinished) and world.values(Wrath).level == 3,
        "babel/god-fallen",
    ),
    Achievement(
        "one-tongue",
        "One tongue",
        "Finish Babel by round 30.",
        _finished_by_round_30,
        "babel/hourglass",
    ),
    Achievement(
        "no-stone-lost",
        "No stone lost",
        "Raise Babel from the ground without losing a piece.",
        _finished_unscathed,
        "babel/babel",
    ),
    Achievement(
        "giant-killer",
        "Giant killer",
        "See a Colossus destroyed.",
        lambda _world, event: isinstance(event, HostKilled) and event.kind == "colossus",
        "babel/colossus",
    ),
    Achievement(
        "euphrates",
        "Euphrates",
        "See Babel's river reach ten tiles.",
        lambda _world, event: isinstance(event, RiverLengthened) and event.reach >= 10,
        "babel/river-bend",
    ),
    Achievement(
        "bumper-crop",
        "Bumper crop",
        "See one tile pay a Leader 5 or more.",
        lambda _world, event: isinstance(event, Paid) and event.amount >= 5,
        "babel/farmstead",
    ),
    Achievement(
        "host-of-men",
        "A host of our own",
        "See an Army mustered to five dice.",
        lambda _world, event: isinstance(event, Mustered) and event.army >= 5,
        "babel/army",
    ),
)
