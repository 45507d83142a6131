"""Drawing the continent itself: sea, lands, borders, the river, the range and what grows there."""

import functools
import math

from ecs import Stream
from game.toolkit import Point, Scene, mix
from plugins.borderlines_conquest.continent.components import Land, Map, Owner, Terrain
from plugins.borderlines_conquest.view.shapes import ROCK, SEA, Edge, Shapes

SHALLOWS, CLIFFS, LAND, BORDERS, WATER, SCENERY, OUTLINES, MARKS, ARROWS = range(-2, 7)

INK = "#101b1f"
_COLOURS: dict[Owner, str] = {
    "player": "#b98630",
    "free": "#4d6f66",
    "raider": "#9c4a46",
    "builder": "#50639c",
    "besieger": "#7a4670",
}
_COLOUR_BLIND = _COLOURS | {"raider": "#54489c", "builder": "#3f7fb0", "besieger": "#39323f"}
_SOIL: dict[Terrain, tuple[str, float]] = {
    "plains": ("#f3e3a0", 0.08),
    "forest": ("#10301f", 0.16),
    "hills": ("#6d7375", 0.2),
}
#: A sprite, its size and how many stand on a land.
_GROWTH: dict[Terrain, tuple[str, float, int]] = {
    "plains": ("borderlines/wheat", 0.13, 3),
    "forest": ("borderlines/tree", 0.19, 7),
    "hills": ("borderlines-conquest/hills", 0.24, 4),
}
_STONE = "#4a565b"
_CLIFF = 0.075


def colour_of(owner: Owner, *, colour_blind: bool) -> str:
    return (_COLOUR_BLIND if colour_blind else _COLOURS)[owner]


def draw_ground(scene: Scene, chart: Map, shapes: Shapes, *, colour_blind: bool) -> None:
    tints = {land.number: colour_of(land.owner, colour_blind=colour_blind) for land in chart.lands}
    fills = {n: mix(tint, *_SOIL[chart.lands[n].terrain]) for n, tint in tints.items()}
    fills[ROCK] = _STONE
    for number, patch in shapes.patches.items():
        for corners in patch:
            scene.polygon(corners, fills[number], z=LAND)
    for land in chart.lands:
        at = shapes.centres[land.number]
        scene.sprite("ui/glow", at, 2.3, z=SHALLOWS, tint="#2a8a8a", opacity=0.5)
        scene.sprite("ui/glow", at, 0.95, z=LAND, tint="#fff3b8", opacity=0.16)
    for edge in shapes.edges:
        if edge.right == SEA:
            _draw_coast(scene, edge, fills[edge.left])
        if edge.left != ROCK:
            _draw_border(scene, chart, edge, tints[edge.left])
    for name, at, size in _scenery(shapes, tuple(land.terrain for land in chart.lands)):
        scene.sprite(name, at, size, z=SCENERY, offset=(0, size * 0.2))
    for land in chart.lands:
        for other, crossing in chart.atlas.borders[land.number].items():
            if crossing == "pass" and land.number < other:
                at = shapes.gate(land.number, other)
                scene.sprite(
                    "borderlines-conquest/pass", at, max(0.26, 18 * scene.pixel), z=SCENERY
                )


def outline(scene: Scene, shapes: Shapes, land: Land, colour: str, pixels: float) -> None:
    for edge in shapes.edges:
        if edge.left == land.number:
            scene.line(edge[:2], colour, pixels * scene.pixel, z=OUTLINES)


def _draw_coast(scene: Scene, edge: Edge, fill: str) -> None:
    if edge.start[0] < edge.end[0]:  # It faces south, so its cliff is seen.
        foot = [(x, y - _CLIFF) for x, y in (edge.end, edge.start)]
        shade = 0.48 + 0.14 * (edge.start[1] < edge.end[1])
        scene.polygon([edge.start, edge.end, *foot], mix(fill, "#000000", shade), z=CLIFFS)
        scene.line(foot, "#3f8c8a", 0.012, z=CLIFFS)
    scene.line(edge[:2], mix(fill, "#fff3b8", 0.3), 0.014, z=BORDERS)


def _draw_border(scene: Scene, chart: Map, edge: Edge, tint: str) -> None:
    """A realm has a pale line just inside its frontier."""
    owner, inland = chart.lands[edge.left].owner, edge.right >= 0
    if owner != "free" and inland and chart.lands[edge.right].owner != owner:
        scene.line(_inset(edge, 0.024), mix(tint, "#ffffff", 0.42), 0.022, z=LAND)
    if edge.left < edge.right and chart.atlas.borders[edge.left][edge.right] == "river":
        scene.line(edge[:2], "#123c4a", 0.075, z=BORDERS)
        scene.line(edge[:2], "#58b6d2", 0.045, z=WATER)
    elif edge.left < edge.right or edge.right == ROCK:
        scene.line(edge[:2], "#1b2a2b", 0.013, z=BORDERS)


def _inset(edge: Edge, depth: float) -> list[Point]:
    (x, y), (to_x, to_y) = edge.start, edge.end
    scale = depth / math.dist(edge.start, edge.end)
    dx, dy = (y - to_y) * scale, (to_x - x) * scale
    return [(x + dx, y + dy), (to_x + dx, to_y + dy)]


@functools.lru_cache(maxsize=4)
def _scenery(shapes: Shapes, terrains: tuple[Terrain, ...]) -> list[tuple[str, Point, float]]:
    """From the north down, so that the nearer hides the farther. It keeps clear of the marks."""
    dice = Stream(len(shapes.edges), "scenery")
    props = [("borderlines/peak", at, 0.36 + dice.fraction() * 0.14) for at in shapes.spots[ROCK]]
    for land, terrain in enumerate(terrains):
        (name, size, count), (x, y) = _GROWTH[terrain], shapes.centres[land]
        spots = [at for at in shapes.spots[land] if math.dist(at, (x, y)) > 0.24]
        dice.shuffle(spots)
        for far_x, far_y in spots[:count]:
            at = x + (far_x - x) * 0.92, y + (far_y - y) * 0.92
            props.append((name, at, size * (0.85 + dice.fraction() * 0.3)))
    return sorted(props, key=lambda prop: -prop[1][1])
