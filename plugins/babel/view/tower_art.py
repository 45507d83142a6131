"""Drawing Babel, storey by storey: squat within its own square, or at its full height."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ecs import Reader
from game.toolkit import Point, Scene
from plugins.babel.api import BABEL, STAGE_NAMES, Babel, full_height, fury, heaven_stage
from plugins.babel.view.places import plus
from plugins.babel.view.style import LAND, TOWER, Livery, art

# These follow the sprites, and are in widths of the part that they measure.
FOUNDATION_TOP, STOREY_BASE, STOREY_RISE, _CROWN_BASE = 0.104, 0.104, 0.19, 0.27
_WIDEST, _NARROWEST = 0.9, 0.5
#: At its full height, in widths of the Foundation.
TALL = 2.3
_MOST_COURSES = 24
_STOREYS_IN_SQUARE, _RISE_IN_SQUARE, _FOOT_IN_SQUARE = 5, 0.5, (0, -0.26)


class Storey(NamedTuple):
    """One course of bricks, measured from the middle of the Foundation and in its widths."""

    stage: int
    #: Which piece of Babel it belongs to.
    piece: int
    offset: Point
    width: float

    def layers(self, builder: Livery) -> list[tuple[str, str]]:
        walls, band = art(f"storey-{self.stage}"), art(f"storey-band-{self.stage}")
        return [(walls, "#ffffff"), (band, builder.colour)]


def storeys(world: Reader, courses: int, rise: float) -> list[Storey]:
    """The finished tower, `rise` high. Each Stage leans a little more than the last."""
    full, found = full_height(world), []
    for n in range(courses):
        piece, share = n * full // courses, n / courses
        stage = piece * len(STAGE_NAMES) // full + 1
        width = _WIDEST - (_WIDEST - _NARROWEST) * share
        # The upper storeys are smaller, so each adds less.
        floor = FOUNDATION_TOP + rise * share * (1.28 - 0.28 * share)
        lean = math.sin(n * 1.1) * 0.018 * (stage - 1)
        found.append(Storey(stage, piece, (lean, floor + STOREY_BASE * width), width))
    return found


def tall_storeys(world: Reader) -> list[Storey]:
    """A short tower's pieces are each several courses, so that every tower reaches as high."""
    full = full_height(world)
    return storeys(world, min(_MOST_COURSES, full * math.ceil(18 / full)), TALL)


class Part(NamedTuple):
    sprite: str
    at: Point
    width: float
    tint: str = "#ffffff"


def parts(built: Sequence[tuple[Storey, Livery]], foot: Point, width: float) -> list[Part]:
    """The Foundation, the storeys and the crane."""
    found = [Part(art("foundation"), foot, width)]
    top, across = plus(foot, (0, FOUNDATION_TOP), width), _WIDEST * width
    for storey, builder in built:
        at, across = plus(foot, storey.offset, width), storey.width * width
        found += [Part(sprite, at, across, tint) for sprite, tint in storey.layers(builder)]
        top = plus(at, (0, STOREY_RISE - STOREY_BASE), across)
    crane = min(across * 0.85, width * 0.5)
    return [*found, Part(art("crown"), plus(top, (0, _CROWN_BASE), crane), crane)]


def draw_storeys(
    scene: Scene,
    built: Sequence[tuple[Storey, Livery]],
    foot: Point,
    width: float,
    z: float,
    opacity: float = 1,
) -> None:
    for sprite, at, across, tint in parts(built, foot, width):
        scene.sprite(sprite, at, across, z=z, tint=tint, opacity=opacity)


def standing(plan: Sequence[Storey], builders: Sequence[Livery]) -> list[tuple[Storey, Livery]]:
    return [(storey, builders[storey.piece]) for storey in plan if storey.piece < len(builders)]


def draw_tower(scene: Scene, world: Reader, liveries: Sequence[Livery]) -> None:
    """It keeps to its own square, so that it hides nothing."""
    builders = [liveries[seat] for seat in world.one(Babel).pieces]
    plan = storeys(world, _STOREYS_IN_SQUARE, _RISE_IN_SQUARE)
    scene.sprite("ui/glow", BABEL, 2.2, z=LAND + 0.5, tint="#fff2b0", opacity=0.8)
    draw_storeys(scene, standing(plan, builders), _FOOT_IN_SQUARE, 1, TOWER)


def god(world: Reader) -> str:
    """He wakes as Heaven rises."""
    stage = 3 if fury(world).lightning else heaven_stage(world)
    return art(("god-asleep", "god-watching", "god-furious")[stage - 1])
