"""The shapes that the seed gives the lands and the sea."""

import functools
import math
from typing import NamedTuple

from ecs import Stream
from game.toolkit import Point
from plugins.borderlines.atlas import COLUMNS, NAMES, PITCH, ROWS, centre

MAP_SIZE = COLUMNS * PITCH[0], ROWS * PITCH[1]
MAP_CENTRE = (COLUMNS - 1) * PITCH[0] / 2, -(ROWS - 1) * PITCH[1] / 2

_HEXAGON = ((0.58, 0), (0.42, 0.45), (-0.42, 0.45), (-0.58, 0), (-0.42, -0.43), (0.42, -0.43))


class Shoal(NamedTuple):
    at: Point
    size: float
    depth: float

    @property
    def rim(self) -> list[Point]:
        (x, y), turns = self.at, (n / 20 * math.tau for n in range(20))
        return [
            (x + math.cos(turn) * self.size / 2, y + math.sin(turn) * self.size / 2)
            for turn in turns
        ]


@functools.lru_cache(maxsize=48)
def coast(seed: int, number: int) -> tuple[Point, ...]:
    """Six corners, anticlockwise. Each strays most in the direction where no neighbour is."""
    dice, (x, y) = Stream(seed, f"coast {number}"), centre(number)
    corners = []
    for across, up in _HEXAGON:
        wide, high = (0.075, 0.028) if up else (0.018, 0.14)
        corners.append((x + across + _stray(dice, wide), y + up + _stray(dice, high)))
    return tuple(corners)


def land_at(seed: int, point: Point) -> int | None:
    return next((n for n in range(len(NAMES)) if _inside(coast(seed, n), point)), None)


@functools.lru_cache(maxsize=4)
def shoals(seed: int) -> tuple[Shoal, ...]:
    """Soft patches of sea, in a ring round the lands."""
    dice, count, (x, y) = Stream(seed, "sea"), 16, MAP_CENTRE
    ring = []
    for n in range(count):
        angle, reach = (n + dice.fraction()) / count * math.tau, 0.52 + dice.fraction() * 0.2
        at = (
            x + math.cos(angle) * reach * MAP_SIZE[0],
            y + math.sin(angle) * reach * MAP_SIZE[1] * 1.1,
        )
        ring.append(Shoal(at, 0.45 + dice.fraction() * 0.75, 0.35 + dice.fraction() * 0.4))
    return tuple(ring)


def _stray(dice: Stream, most: float) -> float:
    return (dice.fraction() * 2 - 1) * most


def _inside(corners: tuple[Point, ...], point: Point) -> bool:
    edges = zip(corners, (*corners[1:], corners[0]), strict=True)
    return all(
        (b[0] - a[0]) * (point[1] - a[1]) >= (b[1] - a[1]) * (point[0] - a[0]) for a, b in edges
    )
