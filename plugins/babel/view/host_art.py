"""Drawing Hosts: where they stand, how hurt they are, and the way that they will come."""

import itertools
import math
from collections.abc import Iterable, Sequence

from ecs import Reader, Square
from game.toolkit import Camera, Point, Scene
from plugins.babel.api import Board
from plugins.babel.view.places import plus, point_of
from plugins.babel.view.situation import Situation, Threat
from plugins.babel.view.style import (
    ALARM,
    BADGES,
    CREAM,
    HEAVENLY,
    HOSTS,
    INK,
    PREVIEW,
    ROUTES,
    art,
    legible,
    plate_of,
)

# Hosts that would be smaller than this are drawn as one stack.
_LEAST_PIXELS = 32
_MOST_APART = 4
_STACK_SIZE = 0.8
_BESIDE_BUILDING = (-0.13, 0.12), 0.7
_SHOULDERS = (0.4, 0.36), (-0.4, 0.36)
_TOKEN = "#24123f"


def host_size(scene: Scene, size: float) -> float:
    return legible(scene, size, size * 52)


def token_of(scene: Scene, now: Situation, threat: Threat) -> tuple[Point, float]:
    """Its offset and size. Those that crowd a square share one token, which stays within it."""
    stack = now.stacks[threat.invader.at]
    if _apart(scene, stack):
        return threat.offset, threat.size
    if threat.invader.at in now.world.index(Board).buildings:
        return _BESIDE_BUILDING
    return plus((0, 0), stack[0].offset, 0.25), _STACK_SIZE


def _apart(scene: Scene, stack: Sequence[Threat]) -> bool:
    return len(stack) <= _MOST_APART and all(t.size / scene.pixel >= _LEAST_PIXELS for t in stack)


def draw_hosts(scene: Scene, now: Situation) -> None:
    draw_routes(scene, now.world, now.threats, CREAM, gap=1)
    for at in filter(scene.area.holds, now.stacks):
        stack = now.stacks[at]
        apart = _apart(scene, stack)
        for threat in reversed(stack if apart else stack[:1]):
            offset, size = token_of(scene, now, threat)
            _draw_host(scene, threat, offset, size)
            middle, reach = (offset, size) if apart else ((0, 0), 1)
            _draw_badges(scene, threat, middle, reach, 1 if apart else len(stack))
        if not apart:
            _draw_company(scene, stack)


def _draw_company(scene: Scene, stack: Sequence[Threat]) -> None:
    """The other kinds in a stack show at its shoulders."""
    _, *others = dict.fromkeys(threat.invader.kind for threat in stack)
    for kind, corner in zip(others, _SHOULDERS, strict=False):
        plate, colour = plate_of(kind)
        for sprite, size, tint in ((plate, 0.62, colour), (art(kind), 0.46, "#ffffff")):
            scene.sprite(sprite, stack[0].invader.at, size, z=HOSTS, offset=corner, tint=tint)


def _draw_host(scene: Scene, threat: Threat, offset: Point, size: float) -> None:
    invader, striking = threat.invader, threat.due in (0, 1)
    plate, colour = plate_of(invader.kind)
    layers = [
        (plate, 1.56 if striking else 1.3, "#ff2a1e" if striking else INK),
        (plate, 1.28, colour),
        (art(invader.kind), 0.98, "#ffffff"),
    ]
    if invader.kind == "seraph" and not invader.host.damage:
        layers.append((art("shield"), 1.15, "#ffffff"))
    for layer, (sprite, scale, tint) in enumerate(layers):
        scene.sprite(
            sprite,
            invader.at,
            size * scale,
            z=HOSTS,
            offset=offset,
            tint=tint,
            key=(invader.id, layer),
            entrance="drop",
        )
    if invader.traits.hits > 1:
        _draw_health(scene, threat, offset, size)


def _draw_health(scene: Scene, threat: Threat, middle: Point, size: float) -> None:
    """A pip for each hit that it can take, and a wound for each that it has."""
    invader, pip = threat.invader, size * 0.2
    count = min(invader.traits.hits, 8)
    for n in range(count):
        offset = plus(middle, ((n - (count - 1) / 2) * pip, size * 0.48))
        whole = ("ui/disc", 0.68, CREAM) if n < invader.hits_left else (art("damage"), 1.3, CREAM)
        for layer, (sprite, scale, tint) in enumerate([("ui/disc", 1.1, INK), whole]):
            key = invader.id, "pip", n, layer
            scene.sprite(
                sprite, invader.at, pip * scale, z=HOSTS, offset=offset, tint=tint, key=key
            )


def _draw_badges(scene: Scene, threat: Threat, middle: Point, size: float, count: int) -> None:
    """The number to roll, on a die, and the size of a stack."""
    at, number, high = threat.invader.at, threat.invader.id, legible(scene, 0.16, 10)
    ink, fill = (CREAM, ALARM) if threat.due in (0, 1) else (INK, CREAM)
    corner = plus(middle, (-0.33, -0.34), size)
    for scale, tint in ((1.34, INK), (1.14, fill)):
        key = number, "die", scale
        scene.sprite("ui/square", at, high * scale, z=BADGES, offset=corner, tint=tint, key=key)
    scene.label(str(threat.needed), at, high, ink, z=BADGES, offset=corner, key=(number, "roll"))
    if count > 1:
        corner, width = plus(middle, (0.28, -0.35), size), high * (0.8 + 0.65 * len(str(count)))
        scene.sprite(
            "ui/disc", at, (width * 1.15, high * 1.25), z=BADGES, offset=corner, tint=_TOKEN
        )
        scene.label(f"×{count}", at, high * 0.9, z=BADGES, offset=corner)


def _draw_due(
    scene: Scene, threat: Threat, at: Square | Point, offset: Point, high: float, z: float
) -> None:
    """The rounds until it strikes."""
    if threat.due is not None:
        text, fill = str(threat.due or "!"), HEAVENLY if threat.due > 1 else ALARM
        glass, number = plus(offset, (-high * (0.85 + 0.28 * len(text)), 0)), threat.invader.id
        for sprite, scale, tint in (("ui/disc", 1.5, fill), (art("hourglass"), 1.25, "#ffffff")):
            scene.sprite(
                sprite, at, high * scale, z=z, offset=glass, tint=tint, key=(number, sprite)
            )
        scene.label(text, at, high, z=z, offset=offset, fill=fill, key=(number, "due"))


def draw_unseen(scene: Scene, camera: Camera, threats: Iterable[Threat]) -> None:
    """Point to the Hosts that are out of sight, from the edge of the board."""
    side = max(28, min(camera.viewport.width, camera.viewport.height) / 23)
    room, size, taken = camera.clear.inset(round(side * 0.6)), side / camera.zoom, list[Point]()
    for threat in threats:
        x, y = camera.to_pixel(threat.invader.at)
        near = min(max(x, room.x), room.right), min(max(y, room.y), room.bottom)
        if camera.viewport.holds(x, y) or any(math.dist(near, p) < side * 1.3 for p in taken):
            continue
        taken.append(near)
        at, angle = plus(*camera.under(near)), math.atan2(y - near[1], x - near[0])
        tip = plus(at, (math.cos(angle), -math.sin(angle)), size * 0.68)
        scene.sprite("ui/arrow", tip, size / 2, z=PREVIEW, angle=math.degrees(angle), tint=CREAM)
        plate, colour = plate_of(threat.invader.kind)
        scene.sprite(plate, at, size * 1.15, z=PREVIEW, tint=colour)
        scene.sprite(art(threat.invader.kind), at, size * 0.86, z=PREVIEW)
        _draw_due(scene, threat, at, (size * 0.5, size * 0.42), side * scene.pixel * 0.32, PREVIEW)


def draw_routes(
    scene: Scene,
    world: Reader,
    threats: Iterable[Threat],
    colour: str,
    z: float = ROUTES,
    *,
    gap: float = 0,
) -> None:
    """A trail of arrowheads from each Host to Babel. Where trails join, one is drawn."""
    steps = {
        step: None
        for threat in threats
        for step in itertools.pairwise([threat.invader.spot, *threat.route])
        if scene.area.holds(step[0][0])
    }
    for start, to in steps:
        draw_trail(scene, point_of(world, start), point_of(world, to), colour, z, gap)


def bearing(start: Square | Point, to: Point) -> float:
    """How far to turn an arrow, clockwise from east."""
    return -math.degrees(math.atan2(to[1] - start[1], to[0] - start[0]))


def draw_trail(
    scene: Scene, start: Square | Point, to: Point, colour: str, z: float, gap: float = 0
) -> None:
    way, size = plus(to, start, -1), legible(scene, 0.14, 7)
    angle, count = bearing(start, to), max(1, round(math.hypot(*way) / (gap or size * 2.2)))
    for n in range(count):
        at = plus(start, way, (n + 0.5) / count)
        scene.sprite("ui/arrow", at, size * 1.65, z=z, angle=angle, tint=HEAVENLY)
        scene.sprite("ui/arrow", at, size, z=z, angle=angle, tint=colour)
