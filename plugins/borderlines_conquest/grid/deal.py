"""Dealing a map from the seed. Every deal is of the same twelve lands, so none is hopeless."""

from collections import Counter
from typing import Literal

from ecs import Stream, World
from plugins.borderlines.api import NAMES, Lands, Realm, Route, neighbours
from plugins.borderlines_conquest.grid.components import Frontier

#: Terrain, and the fewest and most people.
Kind = tuple[Literal["plains", "forest", "mountain"], int, int]

_CAPITAL: Kind = "plains", 9, 11
_HOMELAND: Kind = "plains", 7, 10
_CITADEL: Kind = "plains", 7, 9
_OTHERS: dict[Kind, int] = {("plains", 6, 11): 3, ("forest", 4, 8): 4, ("mountain", 3, 6): 2}
_LEAST_STEPS_TO_CITADEL = 4


def steps_from(*starts: int) -> dict[int, int]:
    """How many borders lie between each land and the nearest of `starts`."""
    steps, queue = dict.fromkeys(starts, 0), list(starts)
    for number in queue:
        for other in neighbours(number):
            if other not in steps:
                steps[other] = steps[number] + 1
                queue.append(other)
    return steps


def deal(world: World) -> None:
    dice, lands = world.stream("map"), world.index(Lands)
    capital, homeland, citadel, outpost = _starting_lands(dice)
    others = list(Counter(_OTHERS).elements())
    dice.shuffle(others)
    fixed = {capital: _CAPITAL, homeland: _HOMELAND, citadel: _CITADEL}
    for land, built in zip(lands.territories, lands.buildings, strict=True):
        terrain, fewest, most = fixed.get(land.number) or others.pop()
        land.terrain, land.population = terrain, dice.between(fewest, most)
        land.owner = "neutral"
        built.farms = built.barracks = int(land.number == capital)
    lands.territories[capital].owner = lands.territories[homeland].owner = "player"
    lands.territories[citadel].owner = lands.territories[outpost].owner = "enemy"
    world.one(Realm).selected = capital
    world.spawn(Frontier(capital, citadel))
    world.spawn(Route(*sorted((capital, homeland))))


def _starting_lands(dice: Stream) -> tuple[int, int, int, int]:
    """Two lands for each side, with free land between them."""
    return dice.choice(
        [
            (capital, homeland, citadel, outpost)
            for capital in range(len(NAMES))
            for citadel, steps in sorted(steps_from(capital).items())
            if steps >= _LEAST_STEPS_TO_CITADEL
            for homeland in neighbours(capital)
            for outpost in neighbours(citadel)
            if steps_from(capital, homeland)[outpost] > 1
        ]
    )
