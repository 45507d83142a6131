"""Drawing the war: each land's number, site and building, the roads, and the marches to come."""

import itertools
import math
from collections.abc import Mapping

from ecs import Reader
from game.toolkit import Point, Scene, mix
from plugins.borderlines_conquest.continent.battles import (
    Attack,
    Battle,
    approach,
    defence,
)
from plugins.borderlines_conquest.continent.components import RULERS, Land, Map, Owner
from plugins.borderlines_conquest.continent.economy import caravans, open_roads
from plugins.borderlines_conquest.continent.words import sprite
from plugins.borderlines_conquest.view.ground import ARROWS, INK, LAND, MARKS, NUMBERS
from plugins.borderlines_conquest.view.shapes import Shapes

PALE_GOLD = "#fff0b8"
_DANGER = "#ff5a4d"
#: Names are drawn once a square is this many pixels across.
_ROOM_FOR_NAMES = 88


def draw_marks(scene: Scene, world: Reader, shapes: Shapes) -> None:
    chart = world.index(Map)
    supplied = {owner: chart.reach(owner) for owner in {land.owner for land in chart.lands}}
    _draw_roads(scene, world, shapes, chart.reach("player"))
    for land in chart.lands:
        cut_off = land.owner != "free" and land.number not in supplied[land.owner]
        _draw_land(scene, world, land, shapes.centres[land.number], cut_off=cut_off)


def unit(scene: Scene) -> float:
    """The size of a mark, which never shrinks below what can be read."""
    return min(max(0.24, 20 * scene.pixel), 44 * scene.pixel)


def _roomy(scene: Scene) -> bool:
    return 1 / scene.pixel >= _ROOM_FOR_NAMES


def _draw_land(scene: Scene, world: Reader, land: Land, at: Point, *, cut_off: bool) -> None:
    """A row of its site, its number and its building. Only a number that matters is shown."""
    chart, size = world.index(Map), unit(scene)
    name, roomy = chart.name(land), _roomy(scene)
    frontier = any((n.owner == "player") != (land.owner == "player") for n in chart.around(land))
    numbered = frontier or (roomy and land.owner != "player")
    scale = 1.15 if roomy else 0.9
    # With no number to carry it, a rival's badge is still there, but small.
    badge = 1 if numbered else 0.55 * (land.owner in RULERS)
    row = {"site": scale * (1.3 if land.site == "capital" else 1) * bool(land.site)}
    row |= {"number": badge, "building": scale * bool(land.building)}
    left, y = at[0] - sum(row.values()) * size * 0.4, at[1] + size * 0.22 * roomy
    places = {}
    for part, width in row.items():
        places[part], left = left + width * size * 0.4, left + width * size * 0.8

    site = "borderlines/citadel" if land.site == "capital" and land.owner != "player" else ""
    for part, thing in ("site", land.site), ("building", land.building):
        if thing:
            picture = (part == "site" and site) or sprite(thing)
            place = places[part], y + size * (row[part] - 1) * 0.45
            scene.sprite(
                picture, place, size * row[part], z=MARKS, key=(name, picture), entrance="drop"
            )
    x = places["number" if numbered else "site"]
    if numbered:
        _draw_number(scene, world, land, (x, y))
    elif badge:
        scene.sprite(_badge(land.owner), (places["number"], y), size * badge, z=MARKS, opacity=0.4)
    if land.crown:
        scene.sprite(sprite("crown"), (x, y + size * 0.68), size * 0.8, z=MARKS)
    if cut_off:
        scene.sprite("borderlines/cut-off", (x + size * 0.6, y - size * 0.4), size * 0.7, z=MARKS)
    if roomy:
        high = max(size * 0.36, 11 * scene.pixel)
        scene.label(name, (at[0], y - size * 0.9), high, z=MARKS, fill="#101b1f99")


def _draw_number(scene: Scene, world: Reader, land: Land, at: Point) -> None:
    """It is pale where you have the soldiers to attack."""
    size, in_reach = unit(scene), world.refusal(Attack(world.index(Map).name(land))) is None
    rim, fill, ink = (INK, PALE_GOLD, INK) if in_reach else ("#c9d3cc", INK, "text")
    for colour, grown in (rim, 1.14), (fill, 1):
        scene.sprite(_badge(land.owner), at, size * grown, z=NUMBERS, tint=colour)
    strength = defence(world, land, approach(world, land))
    scene.label(str(strength), at, max(size * 0.5, 11 * scene.pixel), ink, z=NUMBERS)


def _badge(owner: Owner) -> str:
    """Colour alone would not tell the realms apart."""
    return "ui/disc" if owner == "free" else sprite(f"badge-{owner}")


def _draw_roads(scene: Scene, world: Reader, shapes: Shapes, supplied: Mapping[int, int]) -> None:
    borders = world.index(Map).atlas.borders

    def homeward(land: int, steps: Mapping[int, int]) -> int:
        return next(other for other in borders[land] if steps.get(other) == steps[land] - 1)

    for land in itertools.islice(supplied, 1, None):
        scene.part(_draw_road, shapes, land, homeward(land, supplied), 0.011)
    roads = open_roads(world)
    for town in (town.number for town in caravans(world) if town.number in roads):
        stages = [town]
        while roads[stages[-1]]:
            stages.append(homeward(stages[-1], roads))
        for land, other in itertools.pairwise(stages):
            scene.part(_draw_road, shapes, land, other, 0.026)
        land, other = list(itertools.pairwise(stages))[-world.progress.round % roads[town]]
        eastward = shapes.centres[land] > shapes.centres[other]
        wagon = f"borderlines/caravan-{'east' if eastward else 'west'}"
        at = shapes.gate(land, other)
        scene.sprite(wagon, at, unit(scene), z=MARKS, key=("caravan", town), entrance="grow")


def _draw_road(scene: Scene, shapes: Shapes, land: int, other: int, width: float) -> None:
    way = shapes.centres[land], shapes.gate(land, other), shapes.centres[other]
    scene.line(way, PALE_GOLD, width, z=LAND, dash=0.06, opacity=0.75)


def draw_march(scene: Scene, shapes: Shapes, battle: Battle, tint: str) -> None:
    """An arrow over the border: red if it will take a land of yours, and barred if it will fail."""
    start, target = battle.start.number, battle.target.number
    (x, y), (from_x, from_y), (to_x, to_y) = (
        shapes.gate(start, target),
        shapes.centres[start],
        shapes.centres[target],
    )
    heading, size = math.atan2(to_y - from_y, to_x - from_x), unit(scene)
    ours = battle.target.owner == "player"
    colour = mix(tint, "#ffffff", 0.5) if not ours else _DANGER if battle.falls else "#ffd9c9"
    picture = sprite("march" if battle.falls else "march-held")
    angle = -math.degrees(heading)
    if not (ours or _roomy(scene)):  # On a small map, only a march on you has room for a number.
        scene.sprite(picture, (x, y), size * 0.85, z=ARROWS, angle=angle, tint=colour)
        return
    # Where lands are small, its number keeps to the border, clear of theirs.
    length, back = (1.9, 0.38) if _roomy(scene) else (1.6, 0.14)
    scene.sprite(picture, (x, y), size * length, z=ARROWS, angle=angle, tint=colour)
    tail = x - math.cos(heading) * size * back, y - math.sin(heading) * size * back
    scene.label(str(battle.strength), tail, max(size * 0.46, 11 * scene.pixel), INK, z=ARROWS)
