"""Drawing the map: sea, lands, their labels and markers, and trade routes."""

import math

from ecs import Reader
from game.toolkit import Point, Scene, faded, mix
from plugins.borderlines.atlas import centre
from plugins.borderlines.components import Buildings, Route, Territory
from plugins.borderlines.rules.land import capitals
from plugins.borderlines.rules.secrecy import coast_seed
from plugins.borderlines.view.coasts import coast, shoals
from plugins.borderlines.view.scenery import draw_scenery

SEA, SHADOW, LAND, OUTLINE, ROUTES, SCENERY, WRITING = -2, -1, 0, 1, 2, 2.5, 3

_COLOURS = {"player": "#b98630", "neutral": "#4d6f66", "enemy": "#9c4a46"}
_COLOUR_BLIND = _COLOURS | {"enemy": "#54489c"}
_PALE_GOLD = "#fff0b8"
_INK = "#101b1f"
_SHOAL = "#1d6468"
_CLIFF = 0.06
_MARKET = -0.42, 0.1
_MOST_CARAVANS = 12


def draw_map(scene: Scene, world: Reader, *, colour_blind: bool) -> None:
    seed, routes, castles = coast_seed(world), world.all(Route), capitals(world)
    scene.part(_draw_sea, seed)
    for _, land, buildings in world.pairs(Territory, Buildings):
        colour = (_COLOUR_BLIND if colour_blind else _COLOURS)[land.owner]
        scene.part(_draw_land, seed, land.number, colour)
        draw_scenery(scene, seed, land, SCENERY, castle=land.number in castles)
        _draw_labels(scene, land, faded(mix(colour, "#000000", 0.45), 0.92))
        _draw_buildings(scene, land, buildings)
    for route in routes:
        scene.part(draw_route, route.first, route.second, max(0.3, 1 - len(routes) / 60))
    for route in routes[-_MOST_CARAVANS:]:
        _draw_caravan(scene, route, world.progress.round)
    for number in sorted({end for route in routes for end in (route.first, route.second)}):
        scene.sprite("ui/disc", _market(number), 0.06, z=ROUTES, tint=_PALE_GOLD)


def outline(
    scene: Scene,
    seed: int,
    number: int,
    colour: str,
    width: float,
    dash: float = 0,
    z: float = OUTLINE,
) -> None:
    corners = coast(seed, number)
    scene.line([*corners, corners[0]], colour, width, z=z, dash=dash)


def draw_route(scene: Scene, first: int, second: int, opacity: float = 1) -> None:
    dashes = round(math.dist(_market(first), _market(second)) * 10)
    for n in range(dashes):
        dash = [along_route(first, second, (n + part) / dashes) for part in (0.25, 0.75)]
        scene.line(dash, _PALE_GOLD, 0.016, z=ROUTES, opacity=opacity)


def along_route(first: int, second: int, part: float) -> Point:
    """A point on the arc between two markets, which is bowed so that routes in line stay apart."""
    (x, y), (to_x, to_y) = _market(first), _market(second)
    dx, dy = to_x - x, to_y - y
    aside = 4 * part * (1 - part) * (-0.07 if dx == 0 else -0.015)
    return x + dx * part - dy * aside, y + dy * part + dx * aside


def _draw_caravan(scene: Scene, route: Route, turn: int) -> None:
    """It goes a stage each turn, there and back."""
    stage = (turn + route.first + 2 * route.second) % 4
    outward = (stage in (1, 2)) == (_market(route.first) <= _market(route.second))
    scene.sprite(
        f"borderlines/caravan-{'east' if outward else 'west'}",
        along_route(route.first, route.second, (0.3, 0.52, 0.74, 0.52)[stage]),
        0.19,
        z=SCENERY,
        offset=(0, 0.035),
        key=("caravan", route.first, route.second),
        entrance="grow",
    )


def draw_claim(scene: Scene, seed: int, start: int, target: int) -> None:
    """Mark the land that Expand border would take."""
    (x, y), (to_x, to_y) = centre(start), centre(target)
    outline(scene, seed, target, "#ffb4a6", 0.016, dash=0.06)
    border, angle = ((x + to_x) / 2, (y + to_y) / 2), -math.degrees(math.atan2(to_y - y, to_x - x))
    scene.sprite("ui/disc", border, 0.19, z=WRITING + 1, tint=_INK)
    scene.sprite("ui/arrow", border, 0.11, z=WRITING + 1, tint="#ffb4a6", angle=angle)


def draw_hint(scene: Scene, number: int) -> None:
    """A bulb on the northern coast, since an arrow there would read as a claim."""
    x, y = centre(number)
    scene.sprite("ui/disc", (x, y + 0.42), 0.25, z=WRITING + 3, tint=_INK)
    scene.sprite("ui/disc", (x, y + 0.42), 0.21, z=WRITING + 4, tint="hint")
    scene.sprite("ui/hint", (x, y + 0.42), 0.15, z=WRITING + 5, tint=_INK)


def draw_cursor(scene: Scene, number: int) -> None:
    x, y = centre(number)
    for across in (-1, 1):
        for up in (-1, 1):
            corner_x, corner_y = x + across * 0.59, y + up * 0.49
            arms = (corner_x - across * 0.13, corner_y), (corner_x, corner_y - up * 0.13)
            scene.line([arms[0], (corner_x, corner_y), arms[1]], "#ffffff", 0.02, z=WRITING + 2)


def _draw_sea(scene: Scene, seed: int) -> None:
    for shoal in shoals(seed):
        scene.polygon(shoal.rim, faded(_SHOAL, 0), faded(_SHOAL, shoal.depth), z=SEA)
        scene.sprite("borderlines/waves", shoal.at, 0.2, z=SEA, opacity=0.45)


def _draw_land(scene: Scene, seed: int, number: int, colour: str) -> None:
    corners = coast(seed, number)
    lowered = [(x, y - _CLIFF) for x, y in corners]
    for n, shade in ((3, 0.42), (4, 0.5), (5, 0.62)):
        edge = corners[n], lowered[n], lowered[(n + 1) % 6], corners[(n + 1) % 6]
        scene.polygon(edge, mix(colour, "#000000", shade), z=SHADOW)
    foot = [corners[3], *lowered[3:], lowered[0], corners[0]]
    scene.line(foot, mix(colour, "#000000", 0.55), 0.01, z=SHADOW)
    scene.polygon(corners, mix(colour, "#000000", 0.06), mix(colour, "#fff3b8", 0.13), z=LAND)
    outline(scene, seed, number, mix(colour, "#ffffff", 0.2), 0.012, z=LAND)


def _draw_labels(scene: Scene, land: Territory, plate: str) -> None:
    at = centre(land.number)
    size, small = _legible(scene, 0.095, 12), _legible(scene, 0.07, 10)
    if scene.least_text > 0.1:  # On a phone, a line of two words would run into its neighbours.
        for line, word in enumerate(reversed(land.name.split())):
            offset = 0, 1.25 * line * scene.least_text - 0.05
            scene.label(word, at, size, z=WRITING, offset=offset, fill=plate)
    else:
        detail = f"{land.terrain} · pop {land.population}"
        scene.label(land.name, at, size, z=WRITING, offset=(0, -0.02), fill=plate)
        scene.label(detail, at, small, z=WRITING, offset=(0, -0.155), face="regular", fill=plate)
    # Colour alone would not tell the sides apart.
    if land.owner != "neutral":
        flag = "ui/flag" if land.friendly else "borderlines/army"
        scene.sprite(
            flag, at, 0.13, z=WRITING, offset=(0.38, -0.28), key=(at, flag), entrance="drop"
        )


def _draw_buildings(scene: Scene, land: Territory, built: Buildings) -> None:
    counts = {"farm": built.farms, "mine": built.mines, "barracks": built.barracks}
    shown = [kind for kind, count in counts.items() if count]
    places = {kind: ((n - (len(shown) - 1) / 2) * 0.23, -0.31) for n, kind in enumerate(shown)}
    if built.forts:
        places["fort"], counts["fort"] = (0, 0.15), built.forts
    at = centre(land.number)
    for kind, (x, y) in places.items():
        key = land.number, kind, counts[kind]
        scene.sprite(
            f"borderlines/{kind}", at, 0.14, z=WRITING, offset=(x, y), key=key, entrance="drop"
        )
        if counts[kind] > 1:
            size = _legible(scene, 0.062, 9)
            scene.label(str(counts[kind]), at, size, z=WRITING, offset=(x + 0.11, y - 0.02))


def _legible(scene: Scene, size: float, least_pixels: float) -> float:
    return min(size * 1.4, max(size, least_pixels * scene.pixel))


def _market(number: int) -> Point:
    x, y = centre(number)
    return x + _MARKET[0], y + _MARKET[1]
