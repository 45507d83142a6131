"""A character at the table, step by step."""

from collections.abc import Iterator

from ecs import Command, SeatView, Stream
from plugins.babel.bots import council, fortifying
from plugins.babel.bots.acting import Deliberation
from plugins.babel.bots.characters import Character
from plugins.babel.bots.danger import threats
from plugins.babel.bots.placing import placements
from plugins.babel.components import Turn, hand
from plugins.babel.rules.attack import Done
from plugins.babel.rules.marching import Heaven
from plugins.babel.rules.outlook import suggested_hits
from plugins.babel.rules.schemes import DrawScheme, FrenziedWorks
from plugins.babel.rules.turns import Continue
from plugins.babel.rules.walls import SecondWall
from plugins.babel.values import Values

_WORTH_A_FRENZY = 1.2


def play(character: Character, view: SeatView, dice: Stream) -> Iterator[Command]:
    """Take the first wish that is allowed. A mod may forbid them all, and then anything will do."""
    while True:
        for wish in _wishes(character, view):
            if view.refusal(wish) is None:
                yield wish
                break
        else:
            yield dice.choice(view.legal())


def _wishes(character: Character, view: SeatView) -> Iterator[Command]:
    match view.one(Turn).step:
        case "place":
            yield from placements(view, character)
        case "action":
            yield from filter(None, [council.modded_scheme(view)])
            deliberation = Deliberation(view, character)
            if view.values(Values).barter.free and (trade := deliberation.barter()):
                yield trade
            yield from (command for _, command in deliberation.wishes())
        case "wall":
            yield from (SecondWall(*edge) for edge in fortifying.edges_to_wall(view, threats(view)))
        case "hits":
            yield from suggested_hits(view)
            yield Done()
        case "bonus":
            if "frenzied-works" in hand(view, view.seat) and _has_more_to_do(character, view):
                yield FrenziedWorks()
            yield council.modded_scheme(view) or Continue()
        case "beacon":
            yield council.best_beacon(view)
        case "confusion":
            yield council.scheme_to_play(view) or Continue()
        case "heaven":
            yield from filter(None, [council.scheme_to_play(view)])
            yield from council.steers(view)
            yield Heaven()


def _has_more_to_do(character: Character, view: SeatView) -> bool:
    wishes = Deliberation(view, character).wishes()
    return any(worth >= _WORTH_A_FRENZY and wish != DrawScheme() for worth, wish in wishes)
