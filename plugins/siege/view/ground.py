"""The endless board and its fog, which one shader draws."""

import functools
import math
from collections.abc import Container

from ecs import Reader, Square, Stream
from game.toolkit import Area, Camera, draw_backdrop, shader_colour, shader_source
from plugins.siege.board import Board

_DARK, _LIGHT, _MIST = "#1a2433", "#232f43", "#28324a"
#: The squares after which the clouds repeat.
_PERIOD = 64
#: The light that spills into the fog beside what is in sight, by the count of neighbours that are.
_SPILL = 0, 22, 32, 40, 44, 44, 44, 44, 44
_THICKEST_CLOUD = 84


class Ground:
    def __init__(self) -> None:
        self._area = Area(0, 0, 0, 0)
        #: A texel for each square of the area, from what white sees. Empty without fog.
        self._sight: tuple[bytes, ...] = ()

    def survey(self, world: Reader, area: Area) -> None:
        self._area, self._sight = area, ()
        if (seen := world.index(Board).vision.get("white")) is not None:
            self._sight = _light(seen, area)

    def draw(self, camera: Camera) -> None:
        sight = self._sight
        west, south = camera.local((self._area.left, self._area.bottom))
        draw_backdrop(
            _shader(fog=bool(sight)),
            camera,
            textures={"sight": sight} if sight else None,
            sight_area=(west - 0.5, south - 0.5, *_texel(self._area)),
            parity=(camera.origin[0] % 2, camera.origin[1] % 2),
            zoom=camera.zoom,
            dark=shader_colour(_DARK),
            light=shader_colour(_LIGHT),
            mist=shader_colour(_MIST),
        )


def _light(seen: Container[Square], area: Area) -> tuple[bytes, ...]:
    """Full on the squares in sight. The rest have their cloud, and any light that spills on it."""
    west, south, east, north = area.grown(1)
    lit = [[(x, y) in seen for x in range(west, east + 1)] for y in range(south, north + 1)]
    in_threes = [[a + b + c for a, b, c in zip(r, r[1:], r[2:], strict=False)] for r in lit]
    rows = []
    for n, y in enumerate(range(area.bottom, area.top + 1)):
        clouds = _clouds()[y % _PERIOD]
        squares = zip(range(area.left, east), lit[n + 1][1:], *in_threes[n : n + 3], strict=False)
        levels = [
            255 if here else clouds[x % _PERIOD] + _SPILL[below + beside + above]
            for x, here, below, beside, above in squares
        ]
        rows.append(bytes(levels))
    return tuple(rows)


def _texel(area: Area) -> tuple[float, float]:
    return 1 / (area.right - area.left + 1), 1 / (area.top - area.bottom + 1)


@functools.cache
def _shader(*, fog: bool) -> str:
    """A branch would cost a software renderer as much as the fog itself."""
    version, _, rest = shader_source("siege.frag").partition("\n")
    return "\n".join((version, "#define FOG" if fog else "", rest))


@functools.cache
def _clouds() -> list[list[int]]:
    """Crossing waves, each a whole number to the period so that the pattern tiles."""
    dice = Stream(0, "clouds")
    waves = [
        (dice.between(-most, most), dice.between(most // 3, most), dice.fraction(), height)
        for most, height in ((5, 0.09), (10, 0.07), (17, 0.04)) * 4
    ]

    def thickness(x: float, y: float) -> float:
        swell = sum(
            height * math.sin((x * across + y * up + shift) * math.tau)
            for across, up, shift, height in waves
        )
        return min(1.0, max(0.0, 0.5 + swell))

    steps = [n / _PERIOD for n in range(_PERIOD)]
    return [[round(_THICKEST_CLOUD * thickness(x, y)) for x in steps] for y in steps]
