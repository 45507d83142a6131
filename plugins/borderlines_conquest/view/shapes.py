"""A continent's outlines: its hexes, with their corners eased into winding coasts and borders."""

import functools
import math
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ecs import Square, Stream
from game.toolkit import Point
from plugins.borderlines_conquest.continent.atlas import atlas, touching

#: What is no land. The sea is the shallows, one hex wide, and the deep is not drawn.
ROCK, SEA, DEEP = -1, -2, -3

#: From the middle of a hex to a corner, in squares.
_RADIUS = 0.14
#: Side n of a hex runs from corner n to the next. They are whole numbers, so that hexes share them.
_CORNERS = (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2)
_EASING = 0.42
_ROUGHNESS = 0.022


class Edge(NamedTuple):
    """A stretch of border, with `left` on its left. Each is there once from either side."""

    start: Point
    end: Point
    left: int
    right: int


class Shapes:
    def __init__(self, number: int) -> None:
        self.atlas = chart = atlas(number)
        dice = Stream(number, "outlines")
        ground = {**chart.cells, **dict.fromkeys(sorted(chart.rock), ROCK)}
        ground = {other: SEA for cell in ground for other in touching(cell)} | ground
        corners = {(x, y): [(x + dx, 3 * y + dy) for dx, dy in _CORNERS] for x, y in ground}
        sides = [
            (corners[cell][n], corners[cell][(n + 1) % 6], land, ground.get(other, DEEP))
            for cell, land in ground.items()
            for n, other in enumerate(touching(cell))
            if ground.get(other) != land
        ]
        eased = _eased([(start, end) for start, end, _, _ in sides], dice)
        self.edges = [Edge(eased[start], eased[end], *lands) for start, end, *lands in sides]
        #: The polygons of each land, and of the rock and the shallows.
        self.patches: dict[int, list[list[Point]]] = defaultdict(list)
        for cell, land in ground.items():
            self.patches[land].append([eased.get(c) or _place(c) for c in corners[cell]])
        self.spots = {land: list(map(mean, patch)) for land, patch in self.patches.items()}
        self.centres = [mean(self.spots[land]) for land in range(len(chart.names))]
        across, up = zip(*(edge.start for edge in self.edges if edge.left != SEA), strict=True)
        self.middle = (min(across) + max(across)) / 2, (min(up) + max(up)) / 2
        self.size = max(across) - min(across), max(up) - min(up)
        self.outlines: dict[int, list[Edge]] = defaultdict(list)
        for edge in self.edges:
            self.outlines[edge.left].append(edge)
        for land in range(len(chart.names)):
            if whole := _in_one_piece(self.outlines[land]):
                self.patches[land] = [whole]

    def gate(self, land: int, other: int) -> Point:
        """Where roads and armies cross from one land to the other."""
        halfway = mean([self.centres[land], self.centres[other]])
        crossings = (mean(edge[:2]) for edge in self.outlines[land] if edge.right == other)
        return min(crossings, key=lambda point: math.dist(point, halfway))

    def land_at(self, point: Point) -> int | None:
        """The land whose outline is crossed an odd number of times on the way east."""
        x, y = point
        inside: set[int] = set()
        for (x1, y1), (x2, y2), land, _ in self.edges:
            if (y1 > y) != (y2 > y) and x < x1 + (y - y1) / (y2 - y1) * (x2 - x1):
                inside ^= {land}
        return next((land for land in inside if land >= 0), None)


@functools.lru_cache(maxsize=4)
def shapes(number: int) -> Shapes:
    return Shapes(number)


def _in_one_piece(outline: list[Edge]) -> list[Point] | None:
    """One polygon is far cheaper to draw than its hexes, but its centre must see every corner."""
    onward, corners = {edge.start: edge.end for edge in outline}, [outline[0].start]
    while len(corners) < len(outline):
        corners.append(onward[corners[-1]])
    x, y = mean(corners)
    seen = all((x1 - x) * (y2 - y) > (x2 - x) * (y1 - y) for (x1, y1), (x2, y2), _, _ in outline)
    return corners if seen and len(set(corners)) == len(outline) else None


def _eased(sides: list[tuple[Square, Square]], dice: Stream) -> dict[Square, Point]:
    """Each corner on a border moves toward those beside it, and strays a little."""
    beside: dict[Square, set[Square]] = defaultdict(set)
    for start, end in sides:
        beside[start].add(end)
        beside[end].add(start)
    eased = {}
    for corner, others in beside.items():
        (x, y), (to_x, to_y) = _place(corner), mean(map(_place, sorted(others)))
        dx, dy = ((dice.fraction() * 2 - 1) * _ROUGHNESS for _ in range(2))
        eased[corner] = x + (to_x - x) * _EASING + dx, y + (to_y - y) * _EASING + dy
    return eased


def _place(corner: Square) -> Point:
    return corner[0] * _RADIUS * math.sqrt(3) / 2, corner[1] * _RADIUS / 2


def mean(points: Iterable[Point]) -> Point:
    across, up = zip(*points, strict=True)
    return sum(across) / len(across), sum(up) / len(up)
