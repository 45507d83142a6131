"""Drawing the land: tiles, rivers, and what is built on them."""

from collections.abc import Collection, Sequence

from ecs import Square
from game.toolkit import Point, Scene
from plugins.babel.api import BABEL, PAYS, ROTATIONS, SHAPES, Board, Edge, around, banks
from plugins.babel.view.places import SIDES, bank_centre, offset_of, plus
from plugins.babel.view.situation import Situation
from plugins.babel.view.style import (
    INK,
    LAND,
    MARKS,
    PIECES,
    ROUTES,
    SHADOW,
    WATER,
    Livery,
    art,
    legible,
)

_VARIANTS = 3
_TILES_A_PART = 32


def terrain_art(terrain: str, at: Square = BABEL) -> str:
    variant = 0 if terrain == "lake" else (at[0] * 7 + at[1] * 5 + at[0] * at[1]) % _VARIANTS
    return art(f"{terrain}-{variant + 1}")


def river_art(river: str) -> tuple[str, float]:
    """Its sprite, and how far that is turned."""
    shape = SHAPES[river]
    return art(f"river-{shape}"), 90 * list[str](ROTATIONS[shape]).index(river)


def draw_land(scene: Scene, now: Situation, liveries: Sequence[Livery]) -> None:
    board, holds = now.world.index(Board), scene.area.holds
    _draw_tiles(scene, board)
    for feature in now.occupied:
        if feature.terrain in PAYS:
            _draw_occupation(scene, feature.squares)
    for at in filter(holds, board.beacons):
        draw_beacon(scene, at, offset_of(now.world, (at, board.beacons[at])))
    for edge in board.walls:
        if holds(edge[0]):
            draw_wall(scene, edge)
    for at in filter(holds, board.buildings):
        building = board.buildings[at]
        draw_building(scene, board, at, building.kind, liveries[building.owner])


def _draw_tiles(scene: Scene, board: Board) -> None:
    tiles, (left, bottom, right, top) = board.tiles, scene.area
    newest = next(reversed(tiles), None)
    scene.sprite(art("ground"), BABEL, z=LAND)
    _draw_side(scene, BABEL)
    laid = [
        (at, tile.terrain, tile.river, (at[0], at[1] - 1) in tiles, at if at == newest else None)
        for at, tile in tiles.items()
        if left <= at[0] <= right and bottom <= at[1] <= top
    ]
    for first in range(0, len(laid), _TILES_A_PART):
        scene.part(_draw_laid, *laid[first : first + _TILES_A_PART])


def _draw_laid(scene: Scene, *laid: tuple[Square, str, str, bool, Square | None]) -> None:
    for at, terrain, river, side_hidden, key in laid:
        if not side_hidden:
            _draw_side(scene, at)
        scene.sprite(terrain_art(terrain, at), at, z=LAND, key=key, entrance="drop")
        if river:
            sprite, angle = river_art(river)
            scene.sprite(sprite, at, z=WATER, angle=angle, key=key and (key, "~"), entrance="drop")


def _draw_occupation(scene: Scene, squares: Collection[Square]) -> None:
    """A cordon round a feature that has stopped paying."""
    width = legible(scene, 0.07, 4)
    for at, side in _borders(scene, squares):
        offset, angle = plus((0, 0), side, 1 - width), 90 if side[0] else 0
        scene.sprite(art("cordon"), at, (1, width), z=MARKS, offset=offset, angle=angle)


def _draw_side(scene: Scene, at: Square) -> None:
    """The cardboard edge of a tile, and its shadow."""
    scene.sprite("ui/square", at, (1, 0.16), z=SHADOW, offset=(0.03, -0.57), tint="#00000048")
    scene.sprite("ui/square", at, (1, 0.12), z=SHADOW, offset=(0, -0.52), tint="#94703f")


def draw_tile(
    scene: Scene, at: Square, terrain: str, river: str, z: float, *, size: float, opacity: float
) -> None:
    """A tile in the hand, held over a square."""
    scene.sprite(terrain_art(terrain, at), at, size, z=z, opacity=opacity)
    if river:
        sprite, angle = river_art(river)
        scene.sprite(sprite, at, size, z=z, angle=angle, opacity=opacity)


def draw_building(
    scene: Scene, board: Board, at: Square, kind: str, owner: Livery, z: float = PIECES
) -> None:
    river = board.tiles[at].river
    roomiest = max(reversed(list(banks(river))), key=lambda bank: len(banks(river)[bank]))
    offset = plus((0, 0.02), bank_centre(river, roomiest), 0.7)
    size = min(0.8, legible(scene, 0.56 if river else 0.66, 30))
    if at in board.beacons:
        offset, size = (0.27, -0.22), size * 0.7
    scene.sprite(art(kind), at, size, z=z, offset=offset, key=(at, kind), entrance="drop")
    scene.sprite(
        owner.emblem,
        at,
        legible(scene, 0.26, 15),
        z=z,
        offset=(min(0.32, offset[0] + 0.27), max(-0.3, offset[1] - 0.27)),
        tint=owner.colour,
        key=(at, owner),
        entrance="drop",
    )


def draw_wall(scene: Scene, edge: Edge, z: float = PIECES) -> None:
    at, side = edge
    angle = 0 if side in "ns" else 90
    scene.sprite(
        art("wall"), at, 0.98, z=z, offset=SIDES[side], angle=angle, key=edge, entrance="drop"
    )


def draw_beacon(scene: Scene, at: Square, offset: Point, z: float = ROUTES) -> None:
    size = min(1.2, legible(scene, 0.95, 48))
    scene.sprite("ui/glow", at, size * 1.5, z=z, offset=offset, tint="#fff2b0", opacity=0.7)
    raised = plus(offset, (0, 0.2), size)
    scene.sprite(art("beacon"), at, size, z=z, offset=raised, key=(at, "beacon"), entrance="grow")


def _borders(scene: Scene, squares: Collection[Square]) -> list[tuple[Square, Point]]:
    """Each outer side of a group of squares, as its square and the middle of that side."""
    inside = set(squares)
    return [
        (at, SIDES[side])
        for at in filter(scene.area.holds, squares)
        for side, there in around(at)
        if there not in inside
    ]


def outline(scene: Scene, squares: Collection[Square], colour: str) -> None:
    """A line round a group of squares, on a dark one so that it shows on any terrain."""
    borders, width = _borders(scene, squares), legible(scene, 0.045, 2.2)
    for tint, thickness in ((INK, width * 2), (colour, width)):
        for at, (x, y) in borders:
            size = (thickness, 1 + thickness) if x else (1 + thickness, thickness)
            scene.sprite("ui/square", at, size, z=ROUTES, offset=(x, y), tint=tint)
