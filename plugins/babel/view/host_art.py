"""Drawing Hosts: where they stand, how hurt they are, and the way that they will come."""

import itertools
import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ecs import Reader, Square
from game.toolkit import Point, Scene
from plugins.babel.api import Spot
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
)

if TYPE_CHECKING:
    from plugins.babel.view.table import BabelView

# In a stack smaller than this, only the soonest to strike wears its badges.
_LEAST_PIXELS_FOR_BADGES = 34
_TOKEN = "#24123f"


def host_size(scene: Scene, size: float) -> float:
    return legible(scene, size, size * 52)


def draw_hosts(scene: Scene, now: Situation) -> None:
    draw_routes(scene, now.world, now.threats, CREAM)
    shown = [threat for threat in now.threats if scene.area.holds(threat.invader.at)]
    for threat in reversed(shown):
        _draw_host(scene, threat)
    stacks: dict[Spot, list[Threat]] = {}
    for threat in shown:
        stacks.setdefault(threat.invader.spot, []).append(threat)
    for stack in stacks.values():
        roomy = host_size(scene, stack[0].size) / scene.pixel >= _LEAST_PIXELS_FOR_BADGES
        for threat in stack if roomy else stack[:1]:
            _draw_badges(scene, threat)
        if stack[1:] and not roomy:
            _draw_count(scene, stack)


def _draw_host(scene: Scene, threat: Threat) -> None:
    invader, size = threat.invader, host_size(scene, threat.size)
    layers = [
        ("ui/disc", 1.06, CREAM),
        ("ui/disc", 0.98, _TOKEN),
        (art(invader.kind), 1.04, "#ffffff"),
    ]
    if invader.kind == "seraph" and not invader.host.damage:
        layers.append((art("shield"), 1.15, "#ffffff"))
    for layer, (sprite, scale, tint) in enumerate(layers):
        scene.sprite(
            sprite,
            invader.at,
            size * scale,
            z=HOSTS,
            offset=threat.offset,
            tint=tint,
            key=(invader.id, layer),
            entrance="drop",
        )
    if invader.traits.hits > 1:
        _draw_health(scene, threat, size)


def _draw_health(scene: Scene, threat: Threat, size: float) -> None:
    """A pip for each hit that it can take, and a wound for each that it has."""
    invader, pip = threat.invader, size * 0.2
    count = min(invader.traits.hits, 8)
    for n in range(count):
        offset = plus(threat.offset, (0.12 * size + (n - (count - 1) / 2) * pip, -size * 0.5))
        whole = ("ui/disc", 0.68, CREAM) if n < invader.hits_left else (art("damage"), 1.3, CREAM)
        for layer, (sprite, scale, tint) in enumerate([("ui/disc", 1.1, INK), whole]):
            key = invader.id, "pip", n, layer
            scene.sprite(
                sprite, invader.at, pip * scale, z=HOSTS, offset=offset, tint=tint, key=key
            )


def _draw_count(scene: Scene, stack: Sequence[Threat]) -> None:
    last, high = min(stack, key=lambda threat: threat.offset[1]), legible(scene, 0.16, 10)
    corner = plus(last.offset, (0.15, -0.75), host_size(scene, last.size))
    scene.label(f"×{len(stack)}", last.invader.at, high, INK, z=BADGES, offset=corner, fill=CREAM)


def _draw_badges(scene: Scene, threat: Threat) -> None:
    at, number, high = threat.invader.at, threat.invader.id, legible(scene, 0.16, 10)
    # Far enough out to leave a small Host's face clear, and still touching it.
    reach = max(host_size(scene, threat.size), high * 3.2)
    # A Host off the middle of its tile wears both on the outside, clear of the other bank.
    across = threat.offset[0]
    left, right = (-0.46, 0.5) if abs(across) < 0.1 else (0.5, 0.75) if across > 0 else (-0.5, -0.3)
    shield = plus(threat.offset, (left, -0.3), reach)
    clock = plus(threat.offset, (right, 0.45), reach)
    scene.sprite(art("defence"), at, high * 2, z=BADGES, offset=shield, key=(number, "shield"))
    scene.label(str(threat.defence), at, high, z=BADGES, offset=shield, key=(number, "defence"))
    _draw_due(scene, threat, at, clock, high, BADGES)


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


def draw_unseen(scene: Scene, view: "BabelView") -> None:
    """Point to the Hosts that are out of sight, from the edge of the board."""
    camera = view.camera
    side = max(28, min(camera.viewport.width, camera.viewport.height) / 23)
    room, size, taken = camera.clear.inset(round(side * 0.6)), side / camera.zoom, list[Point]()
    for threat in view.now.threats:
        x, y = camera.to_pixel(threat.invader.at)
        near = min(max(x, room.x), room.right), min(max(y, room.y), room.bottom)
        if camera.viewport.holds(x, y) or any(math.dist(near, p) < side * 1.3 for p in taken):
            continue
        taken.append(near)
        at, angle = plus(*camera.under(near)), math.atan2(y - near[1], x - near[0])
        tip = plus(at, (math.cos(angle), -math.sin(angle)), size * 0.68)
        scene.sprite("ui/arrow", tip, size / 2, z=PREVIEW, angle=math.degrees(angle), tint=CREAM)
        scene.sprite("ui/disc", at, size * 1.1, z=PREVIEW, tint=INK)
        scene.sprite("ui/disc", at, size, z=PREVIEW, tint=CREAM)
        scene.sprite(art(threat.invader.kind), at, size * 0.86, z=PREVIEW)
        _draw_due(scene, threat, at, (size * 0.5, size * 0.42), side * scene.pixel * 0.32, PREVIEW)


def draw_routes(
    scene: Scene, world: Reader, threats: Iterable[Threat], colour: str, z: float = ROUTES
) -> None:
    """A trail of arrowheads from each Host to Babel. Where trails join, one is drawn."""
    steps = {
        step: None
        for threat in threats
        for step in itertools.pairwise([threat.invader.spot, *threat.route])
        if scene.area.holds(step[0][0])
    }
    for start, to in steps:
        draw_trail(scene, point_of(world, start), point_of(world, to), colour, z)


def bearing(start: Square | Point, to: Point) -> float:
    """How far to turn an arrow, clockwise from east."""
    return -math.degrees(math.atan2(to[1] - start[1], to[0] - start[0]))


def draw_trail(scene: Scene, start: Square | Point, to: Point, colour: str, z: float) -> None:
    way, size = plus(to, start, -1), legible(scene, 0.14, 7)
    angle, count = bearing(start, to), max(1, round(math.hypot(*way) / size / 2.2))
    for n in range(count):
        at = plus(start, way, (n + 0.5) / count)
        scene.sprite("ui/arrow", at, size * 1.65, z=z, angle=angle, tint=HEAVENLY)
        scene.sprite("ui/arrow", at, size, z=z, angle=angle, tint=colour)
