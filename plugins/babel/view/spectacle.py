"""The tower at its full height over the board, as it gains or loses a piece."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ecs import Reader
from game.toolkit import Camera, Cutscene, Effects, Scene
from plugins.babel.api import BABEL, Babel
from plugins.babel.view.places import plus
from plugins.babel.view.style import SPECTACLE, Livery, art
from plugins.babel.view.tower_art import draw_storeys, standing, tall_storeys

_REARED_WIDTH, _REARED_FOOT = 1.3, (0, -0.25)


class Theatre(NamedTuple):
    """All that it takes to play something out over the board."""

    world: Reader
    liveries: Sequence[Livery]
    camera: Camera
    effects: Effects
    show: Callable[[Cutscene], None]

    @property
    def builders(self) -> list[Livery]:
        return [self.liveries[seat] for seat in self.world.one(Babel).pieces]


def rear_up(theatre: Theatre, fallen: Sequence[int] = ()) -> None:
    """For a moment the tower stands at its full height: to take a piece, or to lose some."""
    plan, builders = tall_storeys(theatre.world), theatre.builders
    built = standing(plan, builders)
    lost = standing(plan, [*builders, *(theatre.liveries[seat] for seat in reversed(fallen))])

    def draw(scene: Scene, fraction: float) -> None:
        shake = math.sin(fraction * 60) * 0.07 * (1 - fraction) ** 2 if fallen else 0
        foot, opacity = plus(_REARED_FOOT, (shake, 0)), min(1.0, (1 - fraction) * 5)
        draw_storeys(scene, built, foot, _REARED_WIDTH, SPECTACLE, opacity)

    theatre.effects.add(1.4 if fallen else 0.9, draw)
    for storey, builder in lost[len(built) :]:
        offset, wide = plus(_REARED_FOOT, storey.offset, _REARED_WIDTH), storey.width
        size = wide * _REARED_WIDTH, wide * _REARED_WIDTH / 4
        theatre.effects.topple(storey.layers(builder), BABEL, offset, size, offset[1] + 0.45)
    top = plus(_REARED_FOOT, lost[-1][0].offset, _REARED_WIDTH) if lost else BABEL
    theatre.effects.ripple(top, "bad" if fallen else builders[-1].colour, 2.6)


def lightning(theatre: Theatre) -> None:
    built = standing(tall_storeys(theatre.world), theatre.builders)
    top = plus(_REARED_FOOT, built[-1][0].offset, _REARED_WIDTH) if built else BABEL

    def draw(scene: Scene, fraction: float) -> None:
        scene.sprite("ui/glow", top, 9, z=SPECTACLE + 1, tint="#fff6b0", opacity=1 - fraction)
        scene.sprite(art("lightning"), top, 2, z=SPECTACLE + 1, offset=(0.4, 2))

    theatre.effects.add(0.4, draw)
