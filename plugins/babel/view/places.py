"""Where things stand within a square, measured from its centre."""

import math
from collections import defaultdict
from collections.abc import Sequence

from ecs import Reader, Square
from game.toolkit import Point
from plugins.babel.api import Board, Spot, banks

SIDES: dict[str, Point] = {"n": (0, 0.5), "e": (0.5, 0), "s": (0, -0.5), "w": (-0.5, 0)}
_CORNERS = {"nw": (-1, 1), "ne": (1, 1), "se": (1, -1), "sw": (-1, -1)}


def plus(point: Square | Point, by: Point, times: float = 1) -> Point:
    return point[0] + by[0] * times, point[1] + by[1] * times


def bank_centre(river: str, bank: str) -> Point:
    quarters = banks(river)[bank]
    x, y = (sum(_CORNERS[quarter][axis] for quarter in quarters) for axis in (0, 1))
    reach = {1: 0.28, 2: 0.15, 3: 0.19, 4: 0}[len(quarters)]
    return x * reach, y * reach


def river_at(world: Reader, at: Square) -> str:
    tile = world.index(Board).tiles.get(at)
    return tile.river if tile else ""


def offset_of(world: Reader, spot: Spot) -> Point:
    return bank_centre(river_at(world, spot[0]), spot[1])


def point_of(world: Reader, spot: Spot) -> Point:
    return plus(spot[0], offset_of(world, spot))


def spread(world: Reader, spots: Sequence[Spot]) -> list[tuple[Point, float]]:
    """An offset and a size for a piece on each spot, so that those that share one all show."""
    sharing = defaultdict(list)
    for n, spot in enumerate(spots):
        sharing[spot].append(n)
    places = {}
    for (at, bank), numbers in sharing.items():
        river = river_at(world, at)
        size = (0.6 if len(banks(river)) > 1 else 0.74) * max(0.55, len(numbers) ** -0.35)
        for n, offset in zip(numbers, _slots(river, bank, len(numbers)), strict=True):
            places[n] = offset, size
    return [places[n] for n in range(len(spots))]


def _slots(river: str, bank: str, count: int) -> list[Point]:
    centre, quarters = bank_centre(river, bank), len(banks(river)[bank])
    if count == 1:
        return [centre]
    if quarters == 2:
        along = (0, -1) if centre[0] else (1, 0)
        length = min(0.76, 0.48 * (count - 1))
        return [plus(centre, along, length * (n / (count - 1) - 0.5)) for n in range(count)]
    radius = {1: 0.14, 3: 0.2, 4: 0.29}[quarters]
    angles = (math.tau * (0.375 - n / count) for n in range(count))
    return [plus(centre, (math.cos(angle), math.sin(angle)), radius) for angle in angles]
