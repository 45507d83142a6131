"""Tumbling things, for looks only. Each flight is simulated whole when it starts, then replayed."""

import math
import random
from collections.abc import Sequence

import pymunk

from game.board.camera import Point
from game.board.clips import Flight, Pose

_STEPS_A_SECOND = 120
# pymunk's tolerances suit pixels, not squares.
_UNITS = 100


def knocked(direction: Point, seconds: float) -> Flight:
    """A piece struck off-centre, skidding and spinning away across the board."""
    space = pymunk.Space()
    space.damping = 0.08
    body = _box(space, (0, 0), (0.6, 0.8))
    blow = pymunk.Vec2d(*direction).normalized().rotated(random.uniform(-0.4, 0.4)) * 7 * _UNITS
    body.apply_impulse_at_local_point(blow, blow.perpendicular_normal() * random.choice((-18, 18)))
    return _record(space, [body], seconds)[0]


def toppled(size: Point, drop: float, seconds: float) -> Flight:
    """A block shoved off the top of a pile `drop` high, tipping over its edge to the ground."""
    space = pymunk.Space()
    space.gravity = 0, -14 * _UNITS
    under, side = -size[1] / 2, random.choice((-1, 1))
    _wall(space, (-size[0] / 2, under), (size[0] / 2, under), friction=0.1)
    _wall(space, (-20, under - drop), (20, under - drop), friction=0.9)
    body = _box(space, (0, 0), size)
    body.velocity = side * size[0] * 2.2 * _UNITS, 1.2 * _UNITS
    body.angular_velocity = -side * 1.5
    return _record(space, [body], seconds)[0]


def thrown(count: int, seconds: float) -> list[Flight]:
    """Dice one unit wide, thrown from the left into a tray, where they knock about and stop."""
    space = pymunk.Space()
    space.damping = 0.03
    wide, high = 1.6 + count * 0.6, 1.7
    corners = [(-wide, -high), (wide, -high), (wide, high), (-wide, high)]
    for n, corner in enumerate(corners):
        _wall(space, corners[n - 1], corner, friction=0.4)
    dice = [
        _box(space, (0.8 - wide + n // 2 * 1.1, n % 2 * 1.3 - 0.65), (1, 1)) for n in range(count)
    ]
    for die in dice:
        die.velocity = random.uniform(11, 17) * _UNITS, random.uniform(-7, 7) * _UNITS
        die.angular_velocity = random.uniform(-22, 22)
    return _record(space, dice, seconds)


def _box(space: pymunk.Space, at: Point, size: Point) -> pymunk.Body:
    scaled = size[0] * _UNITS, size[1] * _UNITS
    body = pymunk.Body(1, pymunk.moment_for_box(1, scaled))
    body.position = at[0] * _UNITS, at[1] * _UNITS
    shape = pymunk.Poly.create_box(body, scaled)
    shape.elasticity, shape.friction = 0.6, 0.7
    space.add(body, shape)
    return body


def _wall(space: pymunk.Space, start: Point, end: Point, friction: float) -> None:
    ends = (pymunk.Vec2d(*point) * _UNITS for point in (start, end))
    wall = pymunk.Segment(space.static_body, next(ends), next(ends), radius=2)
    wall.elasticity, wall.friction = 0.7, friction
    space.add(wall)


def _record(space: pymunk.Space, bodies: Sequence[pymunk.Body], seconds: float) -> list[Flight]:
    flights: list[list[Pose]] = [[] for _ in bodies]
    for _ in range(round(seconds * _STEPS_A_SECOND)):
        for body, flight in zip(bodies, flights, strict=True):
            x, y = body.position
            flight.append(Pose(x / _UNITS, y / _UNITS, -math.degrees(body.angle)))
        space.step(1 / _STEPS_A_SECOND)
    return list(flights)
