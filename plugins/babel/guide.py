"""Teaching the game: the tutorial and the achievements. The rules screen is in `rulebook.py`."""

from ecs import Achievement, Event, Lesson, Option, Reader, Tutorial
from plugins.babel.components import Babel, leader
from plugins.babel.rules.actions import Mustered
from plugins.babel.rules.ascent import RaiseBabel
from plugins.babel.rules.attack import Attack, Hit
from plugins.babel.rules.barter import Barter
from plugins.babel.rules.ending import BabelFinished
from plugins.babel.rules.payouts import Paid
from plugins.babel.rules.prestige import scores
from plugins.babel.rules.river import RiverLengthened
from plugins.babel.rules.schemes import FrenziedWorks
from plugins.babel.rules.tiles import Place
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

_FIRST_TURN = {
    "first": 0,
    "confusion": None,
    "drawn": {"terrain": "forest"},
    # Enough wood for the Barter and the piece, wherever the tile goes.
    "leaders": [{"food": 1, "wood": 4, "army": 3, "schemes": ["frenzied-works"]}, {"army": 2}],
    "tiles": [
        {"at": [0, 1], "terrain": "farmland", "river": "ns"},
        *({"at": [0, y], "terrain": "desert", "river": "ns"} for y in (-1, -2, -3)),
        {"at": [0, -4], "terrain": "mountain", "river": "n"},
        {"at": [1, 0], "terrain": "forest"},
        {"at": [2, 0], "terrain": "forest"},
        {"at": [2, 1], "terrain": "forest"},
    ],
    "hosts": [{"at": [0, -2]}],
}

TUTORIAL = Tutorial(
    (
        Lesson(
            "Finish Babel and everyone lives, and the most Prestige takes the glory. Heaven's "
            "Hosts knock it down, and if two reach the bare Foundation, everyone loses."
        ),
        Lesson(
            "A turn starts with a tile. It pays 1, and 1 more for each like tile beside it. "
            "Put this forest in the corner of the wood.",
            Place,
            "place 1,1",
        ),
        Lesson(
            "Babel needs brick too. Barter is free once a turn: give 4 wood for 1 brick.",
            Barter,
            "barter wood brick",
        ),
        Lesson("Now take your one action. Add a piece to Babel.", RaiseBabel, "babel"),
        Lesson(
            "You hold a Scheme, which the others cannot see. Play Frenzied Works to act again.",
            FrenziedWorks,
            "play frenzied-works",
        ),
        Lesson(
            "A Host is marching up the river. If it reaches Babel, it knocks your piece off. "
            "Attack it.",
            Attack,
            "attack",
        ),
        Lesson(
            "A Host wears the number to roll. Give it a die that shows as much, or more.",
            Hit,
        ),
        Lesson(
            "Your action can also build a harvester. It pays you whenever another Leader adds to "
            "its feature, so build them early."
        ),
        Lesson(
            "Each round has a Confusion card, and each new Stage brings worse Hosts. With wrath, "
            "Omens make them worse still, until the Flood. Point at anything to learn what it is."
        ),
    ),
    scenario=_FIRST_TURN,
    bots=("human", "industrialist"),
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
