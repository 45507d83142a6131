"""A battle as a little scene beside its land: two forces meet, some fall, and one gives way."""

import math
from typing import NamedTuple

from game.toolkit import Camera, Layer, Point, Scene, mix
from plugins.borderlines_conquest.continent.words import sprite

#: The width and height of the scene, in soldiers.
_FIELD = 8.0, 3.5
_MOST_FIGURES = 8
_OVER_THE_MAP = 50
#: How far through the scene the charge begins, the forces meet, and the last has fallen.
_CHARGE, _CLASH, _DONE = 0.16, 0.34, 0.56


class Force(NamedTuple):
    colour: str
    emblem: str
    strength: int
    lost: int


class Fight(NamedTuple):
    start: Point
    at: Point
    attacker: Force
    defender: Force
    taken: bool
    #: The colour of the verdict: whether it is good news.
    tone: str


def show_fight(view: Layer, fight: Fight, seconds: float, delay: float = 0) -> float:
    """Returns when it is decided, in seconds from now."""
    camera = view.camera
    view.effects.add(seconds, lambda scene, now: _draw(scene, camera, fight, now), delay)
    view.effects.ripple(fight.at, fight.tone, 1.3, delay + seconds * _CLASH)
    return delay + seconds * _DONE


def _draw(scene: Scene, camera: Camera, fight: Fight, now: float) -> None:
    unit = max(24, min(camera.viewport.width, camera.viewport.height) / 19) * scene.pixel
    x, y = _beside(camera, fight.at, unit)
    shown, z = min(1, now / 0.06, (1 - now) / 0.06), _OVER_THE_MAP
    scene.line([fight.at, (x, y)], "#d9c58c", unit * 0.08, z=z, opacity=shown)
    scene.sprite(sprite("field"), (x, y), unit * _FIELD[0], z=z, opacity=shown)
    charge, rout = _between(now, _CHARGE, _CLASH) ** 2, _between(now, _CLASH, _DONE)
    west = -1 if fight.start[0] <= fight.at[0] else 1
    for force, side, wins, gap in (
        (fight.attacker, west, fight.taken, 1.7 - 1.3 * charge),
        (fight.defender, -west, not fight.taken, 0.55),
    ):
        top, ink = y + unit * 1.05, mix(force.colour, "#ffffff", 0.4)
        scene.sprite(force.emblem, (x + side * unit * 3.25, top), unit * 0.9, z=z, opacity=shown)
        at = x + side * unit * 2.2, top
        scene.label(str(force.strength), at, unit * 0.66, z=z, opacity=shown)
        if force.lost and rout:
            at = x + side * unit * 3.05, y + unit * (0.3 - 0.35 * rout)
            lost = f"\N{MINUS SIGN}{force.lost}"
            scene.label(lost, at, unit * 0.56, "bad", z=z, fill="#101b1f", opacity=shown)

        figures = min(_MOST_FIGURES, force.strength, round(1.5 * math.sqrt(force.strength)))
        dead = math.ceil(figures * min(1, force.lost / max(1, force.strength)))
        picture = sprite("soldier-east" if side < 0 else "soldier-west")
        for n in sorted(range(figures), key=lambda n: n % 2):  # The far rank first.
            falls = rout * (n < dead)
            retreat = 0 if n < dead else rout * (-0.5 if wins else 0.6)
            across = side * (gap + n * 0.27 + retreat + falls * 0.3)
            at = x + across * unit, y - unit * (0.35 + n % 2 * 0.45 + falls * 0.3)
            opacity = shown * (1 - 0.55 * falls)
            scene.sprite(
                picture, at, unit * 1.25, z=z, angle=side * 85 * falls, tint=ink, opacity=opacity
            )
    if 0 < rout < 1:
        at, size = (x, y - unit * 0.45), unit * (1 + 1.6 * rout)
        scene.sprite(sprite("clash"), at, size, z=z, opacity=1 - rout**2)
    if now > _CLASH:
        verdict, at = "Taken" if fight.taken else "Held", (x, y + unit * 1.05)
        scene.label(verdict, at, unit * 0.62, fight.tone, z=z, opacity=min(shown, rout))


def _beside(camera: Camera, land: Point, unit: float) -> Point:
    """Above the land, or below if there is more room there, and always on the screen."""
    (x, y), room = camera.to_pixel(land), camera.clear
    across, down = (length / 2 * unit * camera.zoom for length in _FIELD)
    y += down * (-1.6 if y - 2.6 * down > room.y else 1.6)
    x = max(room.x + across, min(x, room.right - across))
    y = max(room.y + down, min(y, room.bottom - down))
    (column, row), (dx, dy) = camera.under((x, y))
    return column + dx, row + dy


def _between(now: float, start: float, end: float) -> float:
    return min(1, max(0, (now - start) / (end - start)))
