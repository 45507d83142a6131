"""Drawing Hosts: where they stand, how hurt they are, and the way that they will come."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable

from ecs import Reader, Square
from game.toolkit import Point, Scene
from plugins.babel.view.places import plus, point_of
from plugins.babel.view.situation import Situation, Threat
from plugins.babel.view.style import (
    ALARM,
    BADGES,
    CREAM,
    HEAVENLY,
    HOSTS,
    INK,
    ROUTES,
    art,
    legible,
)

# In a stack smaller than this, only the soonest to strike wears its badges.
_LEAST_PIXELS_FOR_BADGES = 34


def host_size(scene: Scene, size: float) -> float:
    return legible(scene, size, size * 48)


def draw_hosts(scene: Scene, now: Situation) -> None:
    draw_routes(scene, now.world, now.threats, CREAM)
    shown = [threat for threat in now.threats if scene.area.holds(threat.invader.at)]
    for threat in reversed(shown):
        _draw_host(scene, threat)
    stacks, badged = Counter(threat.invader.at for threat in shown), set()
    for threat in shown:
        at, size = threat.invader.at, host_size(scene, threat.size)
        if stacks[at] == 1 or size / scene.pixel >= _LEAST_PIXELS_FOR_BADGES:
            _draw_badges(scene, threat, threat.offset, size)
        elif at not in badged:
            badged.add(at)
            _draw_badges(scene, threat, (0, 0), 1.15)
            count, high = f"×{stacks[at]}", legible(scene, 0.2, 10)
            scene.label(count, at, high, INK, z=BADGES, offset=(0.42, -0.4), fill=CREAM)


def _draw_host(scene: Scene, threat: Threat) -> None:
    invader, size = threat.invader, host_size(scene, threat.size)
    layers = [("ui/glow", 1.55, "#1a0838"), (art(invader.kind), 1.0, "#ffffff")]
    if invader.kind == "seraph" and not invader.host.damage:
        layers.append((art("shield"), 1.15, "#ffffff"))
    for sprite, scale, tint in layers:
        scene.sprite(
            sprite,
            invader.at,
            size * scale,
            z=HOSTS,
            offset=threat.offset,
            tint=tint,
            key=(invader.id, sprite),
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


def _draw_badges(scene: Scene, threat: Threat, centre: Point, size: float) -> None:
    at, number, high = threat.invader.at, threat.invader.id, legible(scene, 0.15, 10)
    shield, clock = plus(centre, (-0.42, -0.3), size), plus(centre, (0.4, 0.38), size)
    scene.sprite(art("defence"), at, high * 2, z=BADGES, offset=shield, key=(number, "shield"))
    scene.label(str(threat.defence), at, high, z=BADGES, offset=shield, key=(number, "defence"))
    if threat.due is not None:
        text, fill = (str(threat.due), HEAVENLY) if threat.due > 1 else ("!", ALARM)
        glass = plus(clock, (high * (0.75 + 0.25 * len(text)), 0))
        scene.sprite(art("hourglass"), at, high * 1.5, z=BADGES, offset=glass, key=(number, "sand"))
        scene.label(text, at, high, z=BADGES, offset=clock, fill=fill, key=(number, "due"))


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


def draw_trail(scene: Scene, start: Square | Point, to: Point, colour: str, z: float) -> None:
    way, size = plus(to, start, -1), legible(scene, 0.15, 8)
    angle = -math.degrees(math.atan2(way[1], way[0]))
    count = max(1, round(math.hypot(*way) / size / 1.9))
    for n in range(count):
        at = plus(start, way, (n + 0.5) / count)
        scene.sprite("ui/arrow", at, size * 1.65, z=z, angle=angle, tint=HEAVENLY)
        scene.sprite("ui/arrow", at, size, z=z, angle=angle, tint=colour)
