"""Drawing the continent itself: sea, lands, borders, the river, the range and what grows there."""

import math

from ecs import Stream
from game.toolkit import Scene, mix
from plugins.borderlines_conquest.continent.components import Land, Map, Owner, Terrain
from plugins.borderlines_conquest.view.shapes import ROCK, SEA, Shapes, mean

# Each z costs a pass in every frame, so all that never changes is at one: SCENERY.
SHALLOWS, CLIFFS, LAND, SCENERY, OUTLINES, MARKS, ARROWS, NUMBERS = range(-2, 6)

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
    "plains": ("borderlines/wheat", 0.13, 2),
    "forest": ("borderlines/tree", 0.2, 5),
    "hills": ("borderlines-conquest/hills", 0.24, 3),
}
_STONE = "#4a565b"
_CLIFF = 0.075


def colour_of(owner: Owner, *, colour_blind: bool) -> str:
    return (_COLOUR_BLIND if colour_blind else _COLOURS)[owner]


def draw_ground(scene: Scene, chart: Map, shapes: Shapes, *, colour_blind: bool) -> None:
    scene.part(_draw_sea, shapes)
    scene.part(_draw_patch, shapes, ROCK, _STONE)
    for land in chart.lands:
        tint = colour_of(land.owner, colour_blind=colour_blind)
        scene.part(_draw_patch, shapes, land.number, mix(tint, *_SOIL[land.terrain]))
        abroad = tuple(other.number for other in chart.around(land) if other.owner != land.owner)
        if land.owner != "free":
            scene.part(_draw_frontier, shapes, land.number, abroad, mix(tint, "#ffffff", 0.42))
    scene.part(_draw_borders, shapes)
    scene.part(_draw_scenery, shapes, tuple(land.terrain for land in chart.lands))


def cover(scene: Scene, shapes: Shapes, land: Land, colour: str) -> None:
    for corners in shapes.patches[land.number]:
        scene.polygon(corners, mix(colour, *_SOIL[land.terrain]), z=LAND + 0.5)


def outline(scene: Scene, shapes: Shapes, land: Land, colour: str, pixels: float) -> None:
    for edge in shapes.outlines[land.number]:
        scene.line(edge[:2], colour, pixels * scene.pixel, z=OUTLINES)


def _draw_sea(scene: Scene, shapes: Shapes) -> None:
    for corners in shapes.patches[SEA]:
        scene.polygon(corners, "#1d64686e", z=SHALLOWS)
    for at in shapes.spots[SEA][::7]:
        scene.sprite("borderlines/waves", at, 0.16, z=SCENERY, opacity=0.5)


def _draw_patch(scene: Scene, shapes: Shapes, land: int, fill: str) -> None:
    # The polygons of one z are uploaded together, so a conquest redoes only a few lands'.
    sheet = land % 3 / 10
    for corners in shapes.patches[land]:
        # Hexes overlap a little, or a browser shows the seams between them.
        (x, y), by = mean(corners), 1.06 if len(corners) == 6 else 1
        grown = [(x + (far_x - x) * by, y + (far_y - y) * by) for far_x, far_y in corners]
        scene.polygon(grown, fill, z=LAND - sheet)
    for start, end, _, beyond in shapes.outlines[land]:
        if beyond == SEA and start[0] < end[0]:  # It faces south, so its cliff is seen.
            foot = [(x, y - _CLIFF) for x, y in (end, start)]
            shade = mix(fill, "#000000", 0.48 + 0.14 * (start[1] < end[1]))
            scene.polygon([start, end, *foot], shade, z=CLIFFS)


def _draw_frontier(
    scene: Scene, shapes: Shapes, land: int, abroad: tuple[int, ...], colour: str
) -> None:
    """A pale line just inside the border."""
    for start, end, _, beyond in shapes.outlines[land]:
        if beyond in abroad:
            depth = 0.024 / math.dist(start, end)
            dx, dy = (start[1] - end[1]) * depth, (end[0] - start[0]) * depth
            scene.line([(x + dx, y + dy) for x, y in (start, end)], colour, 0.022, z=LAND)


def _draw_borders(scene: Scene, shapes: Shapes) -> None:
    river = []
    for start, end, land, beyond in shapes.edges:
        if 0 <= land < beyond and shapes.atlas.borders[land][beyond] == "river":
            river.append((start, end))
        elif land < beyond and beyond >= 0:
            scene.line((start, end), "#1b2a2b", 0.013, z=SCENERY)
    for colour, width in ("#123c4a", 0.075), ("#58b6d2", 0.045):
        for stretch in river:
            scene.line(stretch, colour, width, z=SCENERY)


def _draw_scenery(scene: Scene, shapes: Shapes, terrains: tuple[Terrain, ...]) -> None:
    """From the north down, so that the nearer hides the farther. It keeps clear of the marks."""
    dice = Stream(len(shapes.edges), "scenery")
    props = [("borderlines/peak", at, 0.34 + dice.fraction() * 0.12) for at in shapes.spots[ROCK]]
    for land, terrain in enumerate(terrains):
        (name, size, count), (x, y) = _GROWTH[terrain], shapes.centres[land]
        spots = [at for at in shapes.spots[land] if math.dist(at, (x, y)) > 0.24]
        dice.shuffle(spots)
        for far_x, far_y in spots[:count]:
            at = x + (far_x - x) * 0.92, y + (far_y - y) * 0.92
            props.append((name, at, size * (0.85 + dice.fraction() * 0.3)))
    for name, at, size in sorted(props, key=lambda prop: -prop[1][1]):
        scene.sprite(name, at, size, z=SCENERY, offset=(0, size * 0.2))
    for land, borders in enumerate(shapes.atlas.borders):
        for other in (n for n, crossing in borders.items() if crossing == "pass" and land < n):
            gate = shapes.gate(land, other)
            scene.sprite("borderlines-conquest/pass", gate, max(0.24, 16 * scene.pixel), z=SCENERY)
