"""Squares, their edges, and the rivers and banks within a tile."""

import functools
from collections.abc import Mapping
from typing import Literal

from ecs import Square

Shape = Literal["none", "source", "straight", "bend", "tee"]
#: The edges that a river reaches, in `nesw` order.
River = Literal[
    "", "n", "e", "s", "w", "ns", "ew", "ne", "es", "sw", "nw", "nes", "esw", "nsw", "new"
]
Bank = Literal["nw", "ne", "se", "sw"]
#: Where a Host can stand: a square and one of its banks.
Spot = tuple[Square, str]
#: The line between two squares, as the `n` or `e` edge of one of them.
Edge = tuple[Square, str]

BABEL: Square = (0, 0)
FOUNDATION: Spot = (BABEL, "nw")
SIDES = "nesw"
SIDE_NAMES = {"n": "north", "e": "east", "s": "south", "w": "west"}
OPPOSITE = {"n": "s", "e": "w", "s": "n", "w": "e"}
QUARTERS = ("nw", "ne", "se", "sw")
#: Each way that a shape can lie, turning clockwise.
ROTATIONS: Mapping[Shape, tuple[River, ...]] = {
    "none": ("",),
    "source": ("n", "e", "s", "w"),
    "straight": ("ns", "ew"),
    "bend": ("ne", "es", "sw", "nw"),
    "tee": ("nes", "esw", "nsw", "new"),
}
SHAPES: Mapping[str, Shape] = {
    river: shape for shape, rivers in ROTATIONS.items() for river in rivers
}

# The quarters that lie side by side across each edge: this tile's, then the next one's.
_FACING = {
    "n": (("nw", "sw"), ("ne", "se")),
    "e": (("ne", "nw"), ("se", "sw")),
    "s": (("sw", "nw"), ("se", "ne")),
    "w": (("nw", "ne"), ("sw", "se")),
}


@functools.lru_cache(maxsize=4096)
def around(at: Square) -> tuple[tuple[str, Square], ...]:
    """Each side of a square, with the square beyond it."""
    x, y = at
    return ("n", (x, y + 1)), ("e", (x + 1, y)), ("s", (x, y - 1)), ("w", (x - 1, y))


def beyond(at: Square, side: str) -> Square:
    return around(at)[SIDES.index(side)][1]


def edge_between(first: Square, second: Square) -> Edge:
    return first if first < second else second, "n" if first[0] == second[0] else "e"


@functools.cache
def banks(river: str) -> Mapping[str, tuple[str, ...]]:
    """Each bank of a tile by name, with its quarters.

    >>> banks("ne")
    {'nw': ('nw', 'se', 'sw'), 'ne': ('ne',)}
    """
    # Going clockwise from `nw`, a new bank starts at each arm of the river.
    runs = [["nw"]]
    for side, quarter in zip("nes", QUARTERS[1:], strict=True):
        if side in river:
            runs.append([])
        runs[-1].append(quarter)
    if "w" not in river and len(runs) > 1:
        last = runs.pop()
        runs[0] += last
    return {run[0]: tuple(run) for run in runs}


@functools.cache
def crossings(river: str, side: str, next_river: str) -> tuple[tuple[str, str], ...]:
    """The pairs of banks that meet where a tile's `side` touches the next tile."""
    pairs = ((_bank_of(river, mine), _bank_of(next_river, its)) for mine, its in _FACING[side])
    return tuple(dict.fromkeys(pairs))


def _bank_of(river: str, quarter: str) -> str:
    return next(bank for bank, quarters in banks(river).items() if quarter in quarters)
