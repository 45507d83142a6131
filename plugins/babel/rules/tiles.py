"""Drawing a tile, and where it may go."""

import bisect
import itertools
from collections.abc import Iterable
from typing import Self, cast

from ecs import Event, Position, Reader, Square, World, from_values, listed
from plugins.babel.components import Draw, Tile, Turn
from plugins.babel.grid import BABEL, ROTATIONS, SIDE_NAMES, SIDES, River
from plugins.babel.indexes.board import FITS, Board, clashes
from plugins.babel.indexes.features import Features
from plugins.babel.indexes.routes import Routes
from plugins.babel.indexes.water import Water
from plugins.babel.rules.steps import StepCommand, enter
from plugins.babel.terms import square_text
from plugins.babel.values import Values

# A modded bag may hold nothing that fits, and the turn must still go on.
_MOST_DRAWS = 200


class Place(StepCommand, frozen=True):
    form = "place {at} {edges}"
    steps = ("place",)
    at: Square
    edges: str = ""

    def objection(self, world: Reader) -> str | None:
        board, shape = world.index(Board), drawn_tile(world).river
        needs = board.frontier.get(self.at)
        if needs is None:
            if self.at == BABEL or self.at in board.tiles:
                return f"{square_text(self.at)} is not empty."
            return "A tile must share a side with another, or with Babel."
        if self.edges in FITS[shape][needs]:
            return None
        if shape == "none" and self.edges:
            return "This tile has no river, so give only its square."
        if self.edges not in ROTATIONS[shape]:
            return f"Give the edges of this tile's river: {', '.join(ROTATIONS[shape])}."
        side = SIDE_NAMES[clashes(needs, self.edges)[0]]
        return f"The {side} edge does not match: river meets river, and dry meets dry."

    @classmethod
    def options(cls, world: Reader) -> Iterable[Self]:
        board, shape = world.index(Board), drawn_tile(world).river
        if shape == "none":
            return map(cls, board.dry_frontier)
        fits = FITS[shape]
        return [cls(at, river) for at, needs in board.frontier.items() for river in fits[needs]]

    def respelled(self, world: Reader) -> Self:
        return type(self)(self.at, "".join(sorted(self.edges, key=SIDES.find)))


class TileDrawn(Event, frozen=True):
    seat: int
    tile: Draw
    #: False if it fitted nowhere, and went back in the bag.
    fits: bool

    def describe(self, world: Reader) -> str:
        if self.fits:
            return ""
        tile = tile_text(self.tile)
        return f"{world.names[self.seat]} draws {tile}, which fits nowhere, and draws again."


class TilePlaced(Event, frozen=True):
    sound = "place"
    seat: int
    at: Square
    terrain: str
    river: str

    def describe(self, world: Reader) -> str:
        tile = f"{self.terrain} at {square_text(self.at)}{river_text(self.river)}"
        return f"{world.names[self.seat]} places {tile}."

    def describe_on_board(self, world: Reader) -> str:
        river = " with a river" if self.river else ""
        return f"{world.names[self.seat]} places {self.terrain}{river}."


def river_text(river: str) -> str:
    """How a tile is turned, to follow its name in a sentence."""
    return river and f", its river {listed(SIDE_NAMES[side] for side in river)}"


def tile_text(tile: Draw) -> str:
    river = {"straight": "straight river", "tee": "river fork"}.get(
        tile.river, f"river {tile.river}"
    )
    return tile.terrain if tile.river == "none" else f"{tile.terrain} with a {river}"


def drawn_tile(world: Reader) -> Draw:
    """The tile in hand. Ask only in the `place` step."""
    drawn = world.one(Turn).drawn
    assert drawn is not None
    return drawn


def placements(world: Reader) -> dict[Square, tuple[River, ...]]:
    """Each square that the drawn tile fits, with the ways that its river can lie there."""
    drawn = world.one(Turn).drawn
    if drawn is None:
        return {}
    fits = FITS[drawn.river]
    return {at: fits[needs] for at, needs in world.index(Board).frontier.items() if fits[needs]}


def fits_somewhere(world: Reader, tile: Draw) -> bool:
    board = world.index(Board)
    if tile.river == "none":
        return bool(board.dry_frontier)
    return any(map(FITS[tile.river].__getitem__, board.frontier.values()))


def draw_tile(world: World, _signal: object) -> None:
    (tiles, marks), chance = _bag(world), world.stream("tiles")
    for _ in range(_MOST_DRAWS):
        if offer_tile(world, tiles[bisect.bisect(marks, chance.below(marks[-1]))]):
            return
    enter(world, "action")


def offer_tile(world: World, tile: Draw) -> bool:
    """Hand the active Leader a tile to place, unless it fits nowhere."""
    fits = fits_somewhere(world, tile)
    world.emit(TileDrawn(world.progress.active, tile, fits))
    if fits:
        world.one(Turn).drawn = tile
        enter(world, "place")
    return fits


@from_values
def _bag(world: Reader) -> tuple[list[Draw], list[int]]:
    """Every kind of tile, and the running sum of its terrain's weight times its river's share."""
    weights: dict[Draw, int] = {}
    for terrain, odds in world.values(Values).terrain.items():
        weights[Draw(terrain)] = odds.weight * (100 - sum(odds.rivers.values()))
        for shape, percent in odds.rivers.items():
            weights[Draw(terrain, shape)] = odds.weight * percent
    return list(weights), list(itertools.accumulate(weights.values()))


def place(world: World, command: Place) -> None:
    tile = Tile(drawn_tile(world).terrain, cast("River", command.edges))
    world.one(Turn).drawn = None
    lay_tile(world, command.at, tile)
    world.emit(TilePlaced(world.progress.active, command.at, tile.terrain, tile.river))


def lay_tile(world: World, at: Square, tile: Tile) -> None:
    """Put a tile on the board, and keep the indexes true."""
    world.index(Board).lay(at, tile)
    world.index(Features).lay(at, tile)
    world.index(Routes).lay(at, tile)
    world.index(Water).lay(at, tile)
    world.spawn(tile, Position(at))
