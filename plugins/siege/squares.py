"""Geometry, and words for it. Distance is the larger of the x and y differences."""

import itertools
from collections.abc import Iterator

from ecs import Square, counted

_COMPASS = {-1: ("west", "south"), 0: ("", ""), 1: ("east", "north")}


def distance(first: Square, second: Square) -> int:
    return max(abs(first[0] - second[0]), abs(first[1] - second[1]))


def around(centre: Square, radius: int) -> Iterator[Square]:
    """Every square within `radius` of `centre`, itself included."""
    x, y = centre
    return itertools.product(range(x - radius, x + radius + 1), range(y - radius, y + radius + 1))


def around_only(centre: Square, radius: int, other: Square | None) -> Iterator[Square]:
    """The squares within `radius` of `centre`, but not of `other`."""
    if other is None or distance(centre, other) > 2 * radius:
        return around(centre, radius)
    own_columns, shared_columns = _split(centre[0], other[0], radius)
    own_rows, shared_rows = _split(centre[1], other[1], radius)
    return itertools.chain(
        itertools.product(own_columns, (*own_rows, *shared_rows)),
        itertools.product(shared_columns, own_rows),
    )


def _split(middle: int, other: int, radius: int) -> tuple[range, range]:
    """The numbers within `radius` of `middle`: those too far from `other`, and the rest."""
    low, high = middle - radius, middle + radius + 1
    if other > middle:
        return range(low, other - radius), range(other - radius, high)
    return range(other + radius + 1, high), range(low, other + radius + 1)


def outward(centre: Square) -> Iterator[Square]:
    """Every square there is, nearest to `centre` first."""
    x, y = centre
    yield centre
    for radius in itertools.count(1):
        for along in sorted(range(1 - radius, radius + 1), key=abs):
            yield x + radius, y + along
            yield x - along, y + radius
            yield x - radius, y - along
            yield x + along, y - radius


def spelled(square: Square) -> str:
    return f"{square[0]},{square[1]}"


def way(start: Square, to: Square) -> str:
    """Such as "3 squares north-east", or "2 north and 1 west"."""
    dx, dy = to[0] - start[0], to[1] - start[1]
    across, up = _COMPASS[(dx > 0) - (dx < 0)][0], _COMPASS[(dy > 0) - (dy < 0)][1]
    if dx and dy and abs(dx) != abs(dy):
        return f"{abs(dy)} {up} and {abs(dx)} {across}"
    return f"{counted(max(abs(dx), abs(dy)), 'square')} {'-'.join(filter(None, (up, across)))}"
