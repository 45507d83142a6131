"""The steps that Hosts can take, and how far each bank is from Babel."""

from typing import Self

from ecs import Index, Position, Reader, Square
from plugins.babel.components import Tile
from plugins.babel.grid import BABEL, FOUNDATION, Spot, around, banks, crossings
from plugins.babel.values import Values


class Routes(Index):
    def __init__(self, world: Reader) -> None:
        self._dry_banks = world.values(Values).dry_banks
        #: The river of each square that a Host may stand on.
        self.walkable: dict[Square, str] = {BABEL: ""}
        self.steps: dict[Spot, list[Spot]] = {FOUNDATION: []}
        #: Steps to Babel, from each bank that has a route.
        self.distance: dict[Spot, int] = {FOUNDATION: 0}
        self._onward: dict[Spot, list[Spot]] = {}
        for _, tile, position in world.pairs(Tile, Position):
            self._join(position.at, tile)
        self._spread(FOUNDATION)

    def forked(self, world: Reader) -> Self:
        return self.with_own_tables()

    def lay(self, at: Square, tile: Tile) -> None:
        distance = self.distance
        self._onward.clear()
        for bank, steps in self._join(at, tile).items():
            known = [distance[step] for step in steps if step in distance]
            if known:
                distance[at, bank] = own = min(known) + 1
                # Most banks are a short cut to nowhere.
                if len(known) < len(steps) or max(known) > own + 1:
                    self._spread((at, bank))

    def onward(self, spot: Spot) -> list[Spot]:
        """The steps from `spot` that lie on a shortest route."""
        ways = self._onward.get(spot)
        if ways is None:
            distance, nearer = self.distance, self.distance.get(spot, 0) - 1
            ways = self._onward[spot] = [
                to for to in self.steps[spot] if distance.get(to) == nearer
            ]
        return ways

    def _join(self, at: Square, tile: Tile) -> dict[str, list[Spot]]:
        """Returns the steps from each of its banks."""
        river, steps, walkable = tile.river, self.steps, self.walkable
        if tile.terrain == "lake" or (river and not self._dry_banks):
            return {}
        walkable[at] = river
        own: dict[str, list[Spot]] = {}
        for bank in banks(river):
            steps[at, bank] = own[bank] = []
        for side, there in around(at):
            if (next_river := walkable.get(there)) is not None:
                for mine, its in crossings(river, side, next_river):
                    own[mine].append(far := (there, its))
                    steps[far] = [*steps[far], (at, mine)]  # A fork shares the old.
        return own

    def _spread(self, start: Spot) -> None:
        """Tiles are never taken away, so distances only ever shrink."""
        distance, waiting = self.distance, [start]
        for spot in waiting:
            further = distance[spot] + 1
            for step in self.steps[spot]:
                if further < distance.get(step, further + 1):
                    distance[step] = further
                    waiting.append(step)
