"""Where Towers and Walls would do most good."""

from collections import Counter
from collections.abc import Iterator

from ecs import Reader, Square
from plugins.babel.bots.danger import Threat
from plugins.babel.grid import Edge, Spot, edge_between
from plugins.babel.indexes.board import Board
from plugins.babel.indexes.features import Feature, Features
from plugins.babel.indexes.routes import Routes

# How far along a road is worth looking.
_MOST_STEPS = 30


def road(view: Reader, start: Spot) -> list[Square]:
    """The tiles of one shortest route, without Babel."""
    routes, here, squares = view.index(Routes), start, list[Square]()
    while (ways := routes.onward(here)) and len(squares) < _MOST_STEPS:
        squares.append(here[0])
        here = ways[0]
    return squares


def unguarded(view: Reader) -> list[tuple[Feature, int]]:
    """Features with no Tower, by how many tiles of the Beacons' roads they hold, most first."""
    found, beacons = view.index(Features).at, view.index(Board).beacons
    passed = Counter(found[at] for spot in beacons.items() for at in road(view, spot))
    return [(feature, tiles) for feature, tiles in passed.most_common() if not feature.towers]


def edges_to_wall(view: Reader, coming: list[Threat]) -> Iterator[Edge]:
    """Unwalled edges ahead of the soonest Hosts, and then on the Beacons' roads."""
    board = view.index(Board)
    for start in (*(threat.invader.spot for threat in coming), *board.beacons.items()):
        squares = road(view, start)
        edges = map(edge_between, squares, squares[1:])
        yield from (edge for edge in edges if edge not in board.walls)
