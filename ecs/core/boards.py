"""Bounded boards of squares and of hexes: where their edges are, and what lies next to what."""

import functools
from collections.abc import Iterator, Mapping

from ecs.basics.errors import InputError
from ecs.basics.limits import Square

MOST_ACROSS = 101

_STRAIGHT = (1, 0), (0, 1), (-1, 0), (0, -1)
_DIAGONAL = (1, 1), (-1, 1), (-1, -1), (1, -1)
_SIX_WAYS = (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)

Steps = tuple[tuple[int, int], ...]


class BoundedBoard:
    """A shape, which holds no pieces. Loop over its squares, or ask whether one is `in` it."""

    #: The steps (dx, dy) that lead to a neighbour.
    directions: Steps
    _neighbours: Mapping[Square, tuple[Square, ...]]
    #: How many letters further right each row of a diagram starts than the row below.
    _slant = 0

    def __iter__(self) -> Iterator[Square]:
        return iter(self._neighbours)

    def __len__(self) -> int:
        return len(self._neighbours)

    def __contains__(self, square: object) -> bool:
        return square in self._neighbours

    def neighbours(self, square: Square) -> tuple[Square, ...]:
        """Those one step away that are on the board. A square off the board has none."""
        return self._neighbours.get(square, ())

    def ray(self, square: Square, direction: tuple[int, int]) -> list[Square]:
        """The squares from beside `square` to the edge, in one direction, nearest first."""
        (x, y), (dx, dy), line = square, direction, []
        while (dx or dy) and (x := x + dx, y := y + dy) in self._neighbours:
            line.append((x, y))
        return line

    def diagram(self, marks: Mapping[Square, str]) -> str:
        """The board for `Plugin.text`, with a letter or two a square. Rows name their first."""
        rows: dict[int, list[Square]] = {}
        for square in self:
            rows.setdefault(square[1], []).append(square)
        starts = {y: 4 * row[0][0] + self._slant * y for y, row in rows.items()}
        lines = [
            f"{f'{row[0][0]},{y}':>7}  {' ' * (starts[y] - min(starts.values()))}"
            + "".join(f"{marks.get(square, '.'):<4}" for square in row).rstrip()
            for y, row in reversed(rows.items())
        ]
        return "\n".join(lines)


class SquareBoard(BoundedBoard):
    """Squares from (0, 0), at the bottom left. Each has four neighbours, or eight with `diagonals`.

    >>> board = SquareBoard(3, 2)
    >>> board.neighbours((0, 0)), (3, 0) in board, len(board)
    (((1, 0), (0, 1)), False, 6)
    """

    def __init__(self, width: int, height: int, *, diagonals: bool = False) -> None:
        self.directions = _STRAIGHT + _DIAGONAL if diagonals else _STRAIGHT
        self._neighbours = _lay_out(range(width), range(height), self.directions)

    def distance(self, one: Square, other: Square) -> int:
        """The fewest steps from one to the other."""
        across, up = abs(one[0] - other[0]), abs(one[1] - other[1])
        return across + up if self.directions is _STRAIGHT else max(across, up)


class HexBoard(BoundedBoard):
    """A hexagon of hexes with `side` along each edge and (0, 0) in the middle, or with `rows`, a
    rhombus with (0, 0) at the bottom left. A hex is a `Square`: x grows east, and y north-east.

    >>> board = HexBoard(2)
    >>> board.ray((-1, 0), (1, 0))
    [(0, 0), (1, 0)]
    >>> print(board.diagram({(0, 1): "X"}))
       -1,1    .   X
       -1,0  .   .   .
       0,-1    .   .
    """

    _slant = 2

    def __init__(self, side: int, rows: int | None = None) -> None:
        self.directions = _SIX_WAYS
        if rows is None:
            span = range(1 - side, side)
            self._neighbours = _lay_out(span, span, _SIX_WAYS, span)
        else:
            self._neighbours = _lay_out(range(side), range(rows), _SIX_WAYS)

    def distance(self, one: Square, other: Square) -> int:
        """The fewest steps from one to the other."""
        dx, dy = one[0] - other[0], one[1] - other[1]
        return max(abs(dx), abs(dy), abs(dx + dy))


# Rules make their board afresh whenever they need it, so that must cost next to nothing.
@functools.lru_cache(maxsize=32)
def _lay_out(
    columns: range, rows: range, steps: Steps, sums: range | None = None
) -> dict[Square, tuple[Square, ...]]:
    if not all(axis and not axis[MOST_ACROSS:] for axis in (columns, rows)):
        raise InputError(f"a board is from 1 to {MOST_ACROSS} squares across")
    squares = dict.fromkeys((x, y) for y in rows for x in columns if sums is None or x + y in sums)
    return {
        (x, y): tuple(near for dx, dy in steps if (near := (x + dx, y + dy)) in squares)
        for x, y in squares
    }
