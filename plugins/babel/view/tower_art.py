"""Drawing Babel, storey by storey."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ecs import Reader, Square
from game.toolkit import Point, Scene, mix
from plugins.babel.api import BABEL, STAGE_NAMES, Babel, full_height
from plugins.babel.view.style import TOWER, Livery, art

# These follow the sprites, and are in widths of the part that they measure.
_FOUNDATION_TOP, _STOREY_BASE, _STOREY_RISE, _CROWN_BASE = 0.104, 0.104, 0.19, 0.27
_FOUNDATION = 0, -0.13
_WIDEST, _NARROWEST = 0.94, 0.5


class Storey(NamedTuple):
    stage: int
    offset: Point
    width: float

    def layers(self, builder: Livery) -> list[tuple[str, str]]:
        walls, band = art(f"storey-{self.stage}"), art(f"storey-band-{self.stage}")
        return [(walls, "#ffffff"), (band, builder.colour)]


def storeys(world: Reader, count: int) -> list[Storey]:
    """The lowest `count`. Each Stage's lean a little more than the last's."""
    full, floor, found = full_height(world), _FOUNDATION[1] + _FOUNDATION_TOP, []
    # However tall the rules make it, it hides no more than two squares.
    squash = min(1.0, 18 / full)
    for n in range(count):
        stage = min(n * len(STAGE_NAMES) // full + 1, len(STAGE_NAMES))
        width = _WIDEST - (_WIDEST - _NARROWEST) * n / full
        lean = math.sin(n * 1.1) * 0.018 * (stage - 1)
        found.append(Storey(stage, (lean, floor + _STOREY_BASE * width), width))
        floor += _STOREY_RISE * width * squash
    return found


def draw_tower(
    scene: Scene, world: Reader, liveries: Sequence[Livery], looking_at: Square | None
) -> None:
    """It turns to glass while someone looks at a square behind it."""
    pieces = world.one(Babel).pieces
    *built, above = storeys(world, len(pieces) + 1)
    behind = looking_at and looking_at[0] == 0 and 0 < looking_at[1] < above.offset[1] + 1
    scene.sprite(art("foundation"), BABEL, 1.04, z=TOWER, offset=_FOUNDATION)
    for storey, seat in zip(built, pieces, strict=True):
        (x, y), builder = storey.offset, liveries[seat]
        opacity = 0.14 if behind and y > 0.4 else 1
        for sprite, tint in storey.layers(builder):
            scene.sprite(
                sprite, BABEL, storey.width, z=TOWER, offset=(x, y), tint=tint, opacity=opacity
            )
        scene.sprite(
            builder.emblem,
            BABEL,
            storey.width * 0.16,
            z=TOWER,
            offset=(x, y - storey.width * 0.05),
            tint=mix(builder.colour, "#ffffff", 0.65),
            opacity=opacity,
        )
    (x, y), width = above.offset, above.width * 0.85
    top = x, y - _STOREY_BASE * above.width + _CROWN_BASE * width
    scene.sprite(art("crown"), BABEL, width, z=TOWER, offset=top, opacity=0.14 if behind else 1)
