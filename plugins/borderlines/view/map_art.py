"""Drawing the map: sea, lands, their labels and markers, and trade routes."""

import math

from ecs import Reader
from game.toolkit import Point, Scene, faded, mix
from plugins.borderlines.atlas import CAPITAL, centre
from plugins.borderlines.components import Buildings, Route, Territory
from plugins.borderlines.rules.secrecy import coast_seed
from plugins.borderlines.view.coasts import coast, shoals

SEA, SHADOW, LAND, OUTLINE, ROUTES, WRITING = -2, -1, 0, 1, 2, 3

_COLOURS = {"player": "#a9792c", "neutral": "#47605a", "enemy": "#8c4340"}
_COLOUR_BLIND = _COLOURS | {"enemy": "#54489c"}
_PALE_GOLD = "#f7e3a1"
_INK = "#101b1f"
_SHOAL = "#1d6468"
_MARKET = -0.37


def draw_map(scene: Scene, world: Reader, *, colour_blind: bool) -> None:
    seed, routes = coast_seed(world), world.all(Route)
    for shoal in shoals(seed):
        scene.polygon(shoal.rim, faded(_SHOAL, 0), faded(_SHOAL, shoal.depth), z=SEA)
    for _, land, buildings in world.pairs(Territory, Buildings):
        colour = (_COLOUR_BLIND if colour_blind else _COLOURS)[land.owner]
        _draw_land(scene, seed, land, colour)
        # Once routes criss-cross the map, names need a plate to stay readable.
        plate = faded(mix(colour, "#000000", 0.3), 0.9) if len(routes) > 3 else ""
        _draw_labels(scene, land, plate)
        _draw_buildings(scene, land, buildings)
    for route in routes:
        draw_route(scene, route.first, route.second, opacity=max(0.3, 1 - len(routes) / 60))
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
    """A dashed arc between two markets, bowed so that routes in line stay apart."""
    (x, y), (to_x, to_y) = _market(first), _market(second)
    dx, dy = to_x - x, to_y - y
    length = math.hypot(dx, dy)
    # One that runs north and south swings wide of the names.
    bow = (0.36 + 0.06 * length) / length if dx == 0 else -0.045
    dashes = round(length * 9)

    def along(part: float) -> Point:
        aside = 4 * part * (1 - part) * bow
        return x + dx * part - dy * aside, y + dy * part + dx * aside

    for n in range(dashes):
        dash = along((n + 0.25) / dashes), along((n + 0.75) / dashes)
        scene.line(dash, _PALE_GOLD, 0.016, z=ROUTES, opacity=opacity)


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


def _draw_land(scene: Scene, seed: int, land: Territory, colour: str) -> None:
    corners = coast(seed, land.number)
    lowered = [(x, y - 0.028) for x, y in corners]
    cliff = mix(colour, "#000000", 0.55)
    for n in (3, 4, 5):
        edge = corners[n], lowered[n], lowered[(n + 1) % 6], corners[(n + 1) % 6]
        scene.polygon(edge, cliff, z=SHADOW)
    scene.line([lowered[3], *lowered[4:], lowered[0]], cliff, 0.01, z=SHADOW)
    scene.polygon(corners, mix(colour, "#000000", 0.14), mix(colour, "#ffffff", 0.05), z=LAND)
    outline(scene, seed, land.number, mix(colour, "#ffffff", 0.2), 0.012, z=LAND)
    scene.sprite(
        f"borderlines/{land.terrain}",
        centre(land.number),
        0.8,
        z=LAND,
        opacity=0.42,
        key=(land.number, land.terrain),
        entrance="fade",
    )


def _draw_labels(scene: Scene, land: Territory, plate: str) -> None:
    at = centre(land.number)
    scene.label(land.name, at, _legible(scene, 0.105, 12), z=WRITING, offset=(0, 0.09), fill=plate)
    detail = f"{land.terrain} · pop {land.population}"
    size = _legible(scene, 0.072, 10)
    scene.label(detail, at, size, z=WRITING, offset=(0, -0.05), face="regular", fill=plate)
    # Colour alone would not tell the sides apart.
    if land.owner != "neutral":
        own_flag = "borderlines/capital" if land.number == CAPITAL else "ui/flag"
        flag = own_flag if land.friendly else "borderlines/army"
        scene.sprite(
            flag, at, 0.13, z=WRITING, offset=(-0.29, 0.32), key=(at, flag), entrance="drop"
        )


def _draw_buildings(scene: Scene, land: Territory, built: Buildings) -> None:
    counts = {"farm": built.farms, "mine": built.mines, "barracks": built.barracks}
    shown = [kind for kind, count in counts.items() if count]
    places = {kind: ((n - (len(shown) - 1) / 2) * 0.27, -0.21) for n, kind in enumerate(shown)}
    if built.forts:
        places["fort"], counts["fort"] = (0, 0.27), built.forts
    at = centre(land.number)
    for kind, (x, y) in places.items():
        key = land.number, kind, counts[kind]
        scene.sprite(
            f"borderlines/{kind}", at, 0.14, z=WRITING, offset=(x, y), key=key, entrance="drop"
        )
        if counts[kind] > 1:
            size = _legible(scene, 0.062, 9)
            scene.label(str(counts[kind]), at, size, z=WRITING, offset=(x + 0.12, y - 0.02))


def _legible(scene: Scene, size: float, least_pixels: float) -> float:
    return min(size * 1.4, max(size, least_pixels * scene.pixel))


def _market(number: int) -> Point:
    x, y = centre(number)
    return x, y + _MARKET
