"""Babel's river, and how far along the water each of its tiles lies."""

from collections import deque
from typing import Self

from ecs import Index, Position, Reader, Square
from plugins.babel.components import Tile
from plugins.babel.grid import BABEL, OPPOSITE, SIDES, around, beyond
from plugins.babel.values import Values

_HEAD = (0, 1)


class Water(Index):
    def __init__(self, world: Reader) -> None:
        #: The squares where the river can start, each with the edges that make it do so.
        self._heads: dict[Square, str] = {_HEAD: SIDES}
        if world.values(Values).river_any_side:
            self._heads = {at: OPPOSITE[side] for side, at in around(BABEL)}
        self._rivers: dict[Square, str] = {
            position.at: tile.river for _, tile, position in world.pairs(Tile, Position)
        }
        self.distance: dict[Square, int] = {}
        for at in self._heads:
            self.distance |= self.flow(at, self._rivers.get(at, ""))

    def forked(self, world: Reader) -> Self:
        return self.with_own_tables()

    @property
    def reach(self) -> int:
        return max(self.distance.values(), default=0)

    def lay(self, at: Square, tile: Tile) -> None:
        if tile.river:
            self.distance |= self.flow(at, tile.river)
            self._rivers[at] = tile.river

    def flow(self, at: Square, river: str) -> dict[Square, int]:
        """The distances that a river laid on `at` would set or shorten."""
        known = self.distance
        upstream = [known[there] for side, there in around(at) if side in river and there in known]
        if any(side in river for side in self._heads.get(at, "")):
            upstream.append(0)
        if not upstream:
            return {}
        changed, waiting = {at: min(upstream) + 1}, deque([(at, river)])
        while waiting:
            here, edges = waiting.popleft()
            further = changed[here] + 1
            for side in edges:
                there = beyond(here, side)
                fresh = there in self._rivers and there not in changed
                if fresh and further < known.get(there, further + 1):
                    changed[there] = further
                    waiting.append((there, self._rivers[there]))
        return changed
