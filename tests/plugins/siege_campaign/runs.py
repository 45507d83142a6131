"""Positions for the Campaign's tests, written as for Siege's."""

from functools import cache

from ecs.opening import new_match
from game.testing import start
from plugins.siege import api
from tests.plugins.siege.positions import pieces

#: Enough enemies, far away, that the wave goes on whatever is taken.
RESERVE = {(60, 60): "p", (62, 60): "p"}


@cache
def ruleset():
    return start("siege", mods=["siege-campaign"]).ruleset


def run(**options):
    return new_match(ruleset(), **options)


def fight(layout, *relics, boss=None, points=0, campaign=None, reserve=RESERVE, **options):
    """In the first round of wave 1, or with a `boss` of wave 3."""
    state = {"age": 1, "relics": list(relics), **({"wave": 3, "bosses": [boss]} if boss else {})}
    scenario = {"pieces": pieces(layout | reserve), "points": points}
    return run(scenario=scenario | {"campaign": state | (campaign or {})}, **options)


def campaign(match):
    return match.state()["campaign"]


def prey(match, at):
    """What the piece on `at` may capture now."""
    taken = match.world.index(api.Board).pieces
    return {to for to in api.legal_moves(match.world, at) if to in taken}
