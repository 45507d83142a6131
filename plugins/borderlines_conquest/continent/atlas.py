"""A continent's geography, made from its number by whole-number arithmetic alone.

Lands are patches of small hexes. A mountain range and a river cut the continent in three.
Stored games hold only the number, so what a number makes must never change.
"""

import functools
import heapq
import itertools
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, TypeVar

from ecs import Square, Stream

T = TypeVar("T", bound=Hashable)
Crossing = Literal["open", "river", "pass"]

FEWEST_LANDS, MOST_LANDS = 14, 30
#: From a hex to each that touches it, anticlockwise from the east. Hexes in a row are 2 apart.
SIDES = (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)

_PLOT = 8, 3
_SMALLEST_LAND = 6
_BEGINNINGS = """Ash Bram Brack Cold Corn Crow Dun Eld Elm Fal Fen Glen Gor Grey Hal Hart Haw Ire
Kel Lark Lin Mar Mor Nor Oak Orm Pen Rave Red Rook Sal Sel Stan Tam Thorn Ul Var Wen Wil Yar"""
_ENDINGS = "by bury combe dale den don field garth ham holm ley low mark mere rick stow ton wick"


@dataclass(frozen=True, eq=False)
class Atlas:
    """Lands are numbered in name order, and everything here is listed by that number."""

    names: tuple[str, ...]
    #: The land that each hex belongs to. Any other hex is rock or sea.
    cells: Mapping[Square, int]
    rock: frozenset[Square]
    #: The hex in the middle of each land, which stands for it as a square.
    hearts: tuple[Square, ...]
    #: Each land's neighbours, and what lies between.
    borders: tuple[Mapping[int, Crossing], ...]
    #: How many borders lie between any two lands.
    steps: tuple[Mapping[int, int], ...]


def touching(cell: Square) -> list[Square]:
    return [(cell[0] + dx, cell[1] + dy) for dx, dy in SIDES]


def spread(start: T, onward: Callable[[T], Iterable[T]]) -> dict[T, int]:
    """All that can be reached from `start`, nearest first, and in how many steps."""
    steps, queue = {start: 0}, [start]
    for here in queue:
        for other in onward(here):
            if other not in steps:
                steps[other] = steps[here] + 1
                queue.append(other)
    return steps


@functools.lru_cache(maxsize=16)
def atlas(number: int) -> Atlas:
    dice = Stream(number, "continent")
    count = dice.between(FEWEST_LANDS, MOST_LANDS)
    return next(filter(None, (_attempt(dice, count) for _ in itertools.count())))


def _attempt(dice: Stream, count: int) -> Atlas | None:
    """None if the mountains left a land too small, in pieces or out of reach."""
    cells = _raise_lands(dice, count)
    neighbours = _neighbours(cells, count)
    if len(spread(0, neighbours.__getitem__)) < count:
        return None
    region = _regions(dice, neighbours)
    rock = _raise_range(dice, cells, region)
    cells = {cell: land for cell, land in cells.items() if cell not in rock}
    neighbours = _neighbours(cells, count)
    patches = [[cell for cell in cells if cells[cell] == land] for land in range(count)]
    steps = tuple(spread(land, neighbours.__getitem__) for land in range(count))
    whole = all(len(p) >= _SMALLEST_LAND and _in_one_piece(p, touching) for p in patches)
    if not (whole and rock and len(steps[0]) == count):
        return None
    borders = tuple(
        {other: _crossing(region[land], region[other]) for other in neighbours[land]}
        for land in range(count)
    )
    if len({crossing for around in borders for crossing in around.values()}) < 3:
        return None
    return Atlas(_names(dice, count), cells, rock, tuple(map(_heart, patches)), borders, steps)


def _raise_lands(dice: Stream, count: int) -> dict[Square, int]:
    """Every plot, wet or dry, grows from a seed over uneven ground until it meets the others."""
    columns = 4 if count < 16 else 5 if count < 23 else 6
    plots = [(2 * x + y % 2, y) for x in range(-1, columns + 1) for y in range(-1, columns + 2)]
    dry = [(x, y) for x, y in plots if 0 <= x < 2 * columns and 0 <= y <= columns]
    while len(dry) > count:
        # The sea takes the most exposed plots first, but now and then cuts a bay or a lake.
        exposure = {plot: 1 + 4 * sum(p not in dry for p in touching(plot)) for plot in dry}
        sunk = dice.weighted(exposure)
        if _in_one_piece(rest := [plot for plot in dry if plot != sunk], touching):
            dry = rest
    dice.shuffle(dry)

    edge = []
    for plot in plots:
        x, y = plot[0] * _PLOT[0] // 2 + dice.between(-2, 1), plot[1] * _PLOT[1]
        edge.append((0, (x + (x + y) % 2, y), plot))
    heapq.heapify(edge)
    grown: dict[Square, Square] = {}
    while edge:
        effort, cell, plot = heapq.heappop(edge)
        if cell not in grown and effort < 40:
            grown[cell], effort = plot, effort + dice.between(6, 14)
            for other in touching(cell):
                if other not in grown:
                    heapq.heappush(edge, (effort, other, plot))
    return {cell: dry.index(plot) for cell, plot in sorted(grown.items()) if plot in dry}


def _regions(dice: Stream, neighbours: list[list[int]]) -> list[int]:
    """Which of three far-flung lands each land is nearest to."""
    lands = range(len(neighbours))
    reach = [spread(dice.choice(lands), neighbours.__getitem__)]
    for _ in range(3):
        farthest = max(lands, key=lambda land: min(steps[land] for steps in reach[-2:]))
        reach.append(spread(farthest, neighbours.__getitem__))
    return [min(range(3), key=lambda region: reach[1 + region][land]) for land in lands]


def _crossing(region: int, other: int) -> Crossing:
    return "open" if region == other else "river" if 2 in (region, other) else "pass"


def _raise_range(dice: Stream, cells: dict[Square, int], region: list[int]) -> frozenset[Square]:
    """Rock fills all the borders between two regions but one, which is the pass."""
    contacts = list(_contacts(cells, region))
    if not contacts:
        return frozenset()
    gap = dice.choice([(cells[cell], cells[other]) for cell, other in contacts])
    return frozenset(cell for cell, other in contacts if (cells[cell], cells[other]) != gap)


def _contacts(cells: dict[Square, int], region: list[int]) -> Iterator[tuple[Square, Square]]:
    for cell, land in cells.items():
        for other in touching(cell) if region[land] == 0 else ():
            if other in cells and region[cells[other]] == 1:
                yield cell, other


def _neighbours(cells: dict[Square, int], count: int) -> list[list[int]]:
    found: list[set[int]] = [set() for _ in range(count)]
    for cell, land in cells.items():
        found[land].update(cells.get(other, land) for other in touching(cell))
    return [sorted(others - {land}) for land, others in enumerate(found)]


def _in_one_piece(parts: Collection[T], onward: Callable[[T], Iterable[T]]) -> bool:
    joined = spread(next(iter(parts)), lambda part: (p for p in onward(part) if p in parts))
    return len(joined) == len(parts)


def _heart(patch: list[Square]) -> Square:
    return min(patch, key=lambda c: sum((c[0] - x) ** 2 + 3 * (c[1] - y) ** 2 for x, y in patch))


def _names(dice: Stream, count: int) -> tuple[str, ...]:
    """No two begin alike, so that they are easy to tell apart."""
    beginnings, endings = _BEGINNINGS.split(), _ENDINGS.split()
    dice.shuffle(beginnings)
    return tuple(
        start + dice.choice([ending for ending in endings if ending[0] != start[-1]])
        for start in sorted(beginnings[:count])
    )
