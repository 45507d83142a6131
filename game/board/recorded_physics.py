"""What `physics.py` gives, where there is no pymunk: its flights, as build/web recorded them."""

import cmath
import functools
import math
import random
from pathlib import Path

import msgspec

from game.board.camera import Point
from game.board.clips import Flight, Pose

_Recording = list[tuple[float, float, float]]


class Recordings(msgspec.Struct):
    #: To the right.
    knocked: list[_Recording]
    #: Of a block one square wide, by its drop.
    toppled: dict[float, list[_Recording]]
    #: Several throws of each number of dice.
    thrown: dict[int, list[list[_Recording]]]


def knocked(direction: Point, _seconds: float) -> Flight:
    turn = cmath.rect(1, math.atan2(direction[1], direction[0]))
    turned = ((complex(x, y) * turn, angle) for x, y, angle in random.choice(_all().knocked))
    return [Pose(at.real, at.imag, angle) for at, angle in turned]


def toppled(size: Point, drop: float, _seconds: float) -> Flight:
    nearest = min(_all().toppled, key=lambda recorded: abs(recorded - drop))
    flight = random.choice(_all().toppled[nearest])
    return [Pose(x * size[0], y * drop / nearest, angle) for x, y, angle in flight]


def thrown(count: int, _seconds: float) -> list[Flight]:
    """More dice than were ever recorded fall in further trays, one under another."""
    most, flights = max(_all().thrown), list[Flight]()
    for tray, first in enumerate(range(0, count, most)):
        throw = random.choice(_all().thrown[min(most, count - first)])
        flights += ([Pose(x, y - 3 * tray, angle) for x, y, angle in die] for die in throw)
    return flights


@functools.cache
def _all() -> Recordings:
    return msgspec.json.decode(Path(__file__).with_suffix(".json").read_bytes(), type=Recordings)
