"""The endless board and its fog, which one shader draws."""

import functools
import math
from collections.abc import Container

from ecs import Reader, Square, Stream
from game.toolkit import Area, GameView, draw_backdrop, shader_colour, shader_source
from plugins.siege.board import Board

_DARK, _LIGHT, _MIST = "#1a2433", "#232f43", "#2b3348"
#: The squares after which the chequers and the clouds both repeat.
_PERIOD = 64
_CLOUD_TEXELS = 128
#: The light that spills into the fog from each square in sight, out of 255.
_SPILL = 24


class Ground:
    def __init__(self) -> None:
        self._area = Area(0, 0, 0, 0)
        #: A texel for each square of the area, from what white sees. Empty without fog.
        self._sight: tuple[bytes, ...] = ()

    def survey(self, world: Reader, area: Area) -> None:
        self._area, self._sight = area, ()
        if (seen := world.index(Board).vision.get("white")) is not None:
            self._sight = _light(seen, area)

    def draw(self, view: GameView) -> None:
        camera, sight = view.camera, self._sight
        west, south = camera.local((self._area.left, self._area.bottom))
        draw_backdrop(
            _shader(fog=bool(sight)),
            camera,
            textures={"sight": sight, "clouds": _clouds()} if sight else None,
            sight_area=(west - 0.5, south - 0.5, *_texel(self._area)),
            cloud_span=_PERIOD,
            phase=(camera.origin[0] % _PERIOD, camera.origin[1] % _PERIOD),
            zoom=camera.zoom,
            dark=shader_colour(_DARK),
            light=shader_colour(_LIGHT),
            mist=shader_colour(_MIST),
        )


def _light(seen: Container[Square], area: Area) -> tuple[bytes, ...]:
    """Full on the squares in sight, and a little on those beside them."""
    west, south, east, north = area.grown(1)
    lit = [[(x, y) in seen for x in range(west, east + 1)] for y in range(south, north + 1)]
    in_threes = [[a + b + c for a, b, c in zip(r, r[1:], r[2:], strict=False)] for r in lit]
    return tuple(
        bytes(
            255 if here else min(4, below + beside + above) * _SPILL
            for here, below, beside, above in zip(row[1:], *in_threes[n : n + 3], strict=False)
        )
        for n, row in enumerate(lit[1:-1])
    )


def _texel(area: Area) -> tuple[float, float]:
    return 1 / (area.right - area.left + 1), 1 / (area.top - area.bottom + 1)


@functools.cache
def _shader(*, fog: bool) -> str:
    """A branch would cost a software renderer as much as the fog itself."""
    version, _, rest = shader_source("siege.frag").partition("\n")
    return "\n".join((version, "#define FOG" if fog else "", rest))


@functools.cache
def _clouds() -> tuple[bytes, ...]:
    """Crossing waves, each a whole number to the period so that the texture tiles."""
    dice, size = Stream(0, "clouds"), _CLOUD_TEXELS
    levels = [[128.0] * size for _ in range(size)]
    for fastest, height in ((5, 20), (11, 17), (24, 12)) * 5:
        across, up = dice.between(-fastest, fastest), dice.between(fastest // 3, fastest)
        shift = dice.fraction()
        swell = [height * math.sin((n / size + shift) * math.tau) for n in range(size)]
        for y, row in enumerate(levels):
            row[:] = [level + swell[(x * across + y * up) % size] for x, level in enumerate(row)]
    return tuple(bytes(min(255, max(0, round(level))) for level in row) for row in levels)
