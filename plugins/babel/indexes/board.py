"""What stands where, and the frontier of squares that can take a tile."""

import functools
from typing import Self

from ecs import Index, Position, Reader, Square
from plugins.babel.components import Beacon, Building, Tile, Wall
from plugins.babel.grid import BABEL, OPPOSITE, ROTATIONS, SIDES, Edge, River, Shape, around

#: What an empty square's neighbours ask of its edges, in `nesw` order: `~` river, `.` none and
#: `?` either.
Needs = str
_FREE = "????"


class Board(Index):
    """Every mapping here is in order of age."""

    def __init__(self, world: Reader) -> None:
        self.tiles: dict[Square, Tile] = {}
        self.frontier: dict[Square, Needs] = {at: _FREE for _, at in around(BABEL)}
        #: Those of its squares that no river runs into.
        self.dry_frontier = dict.fromkeys(self.frontier)
        #: The edges between two land tiles, and whether each is still without a Wall.
        self.edges: dict[Edge, bool] = {}
        for _, tile, position in world.pairs(Tile, Position):
            self.lay(position.at, tile)
        self.buildings = {p.at: building for _, building, p in world.pairs(Building, Position)}
        self.beacons = {p.at: beacon.bank for _, beacon, p in world.pairs(Beacon, Position)}
        #: Each Wall's entity.
        self.walls: dict[Edge, int] = {
            (position.at, wall.edge): entity
            for entity, wall, position in world.pairs(Wall, Position)
        }
        self.edges |= dict.fromkeys(self.walls, False)

    def forked(self, world: Reader) -> Self:
        twin = self.with_own_tables()
        twin.tiles = dict(zip(self.tiles, world.all(Tile), strict=True))
        twin.buildings = {p.at: building for _, building, p in world.pairs(Building, Position)}
        twin.walls = {(p.at, wall.edge): entity for entity, wall, p in world.pairs(Wall, Position)}
        return twin

    def lay(self, at: Square, tile: Tile) -> None:
        tiles, frontier, dry = self.tiles, self.frontier, self.dry_frontier
        tiles[at] = tile
        frontier.pop(at, None)
        dry.pop(at, None)
        for side, there in around(at):
            if (beside := tiles.get(there)) is not None:
                if tile.terrain != "lake" and beside.terrain != "lake":
                    self.edges[(at, side) if side in "ne" else (there, OPPOSITE[side])] = True
            elif there != BABEL:
                needs = frontier.get(there)
                frontier[there] = _asking(needs or _FREE, side, side in tile.river)
                if side in tile.river:
                    dry.pop(there, None)
                elif needs is None:
                    dry[there] = None

    def raise_wall(self, edge: Edge, entity: int) -> None:
        self.walls[edge], self.edges[edge] = entity, False

    def fell_wall(self, edge: Edge) -> int:
        self.edges[edge] = True
        return self.walls.pop(edge)


class _Fits(dict[Needs, tuple[River, ...]]):
    def __init__(self, shape: Shape) -> None:
        self._rotations = ROTATIONS[shape]

    def __missing__(self, needs: Needs) -> tuple[River, ...]:
        self[needs] = tuple(river for river in self._rotations if not clashes(needs, river))
        return self[needs]


#: `FITS[shape][needs]` is each way that the shape can lie on such a square.
FITS = {shape: _Fits(shape) for shape in ROTATIONS}


def clashes(needs: Needs, river: str) -> list[str]:
    """The sides on which a river disagrees with its neighbours."""
    wrong = {side: "." if side in river else "~" for side in SIDES}
    return [side for side, need in zip(SIDES, needs, strict=True) if need == wrong[side]]


@functools.cache
def _asking(needs: Needs, from_side: str, wet: bool) -> Needs:
    place = SIDES.index(OPPOSITE[from_side])
    return needs[:place] + ("~" if wet else ".") + needs[place + 1 :]
