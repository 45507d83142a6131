"""The endless board and its fog, which one shader draws."""

import functools
import math

from ecs import Reader, Stream
from game.toolkit import Area, GameView, draw_backdrop, shader_colour, shader_source
from plugins.siege.board import Board

_DARK, _LIGHT, _MIST = "#182130", "#222e41", "#1b2130"
#: The squares after which the chequers and the clouds both repeat.
_PERIOD = 64
_CLOUD_TEXELS = 128


class Ground:
    def __init__(self) -> None:
        self._area = Area(0, 0, 0, 0)
        #: A texel for each square of the area, lit where white sees. Empty without fog.
        self._sight: tuple[bytes, ...] = ()

    def survey(self, world: Reader, area: Area) -> None:
        self._area, self._sight = area, ()
        if (seen := world.index(Board).vision.get("white")) is not None:
            columns = range(area.left, area.right + 1)
            self._sight = tuple(
                bytes([255 * ((x, y) in seen) for x in columns])
                for y in range(area.bottom, area.top + 1)
            )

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
    for fastest, height in ((5, 24), (11, 17), (23, 10)) * 4:
        across, up = dice.between(-fastest, fastest), dice.between(fastest // 3, fastest)
        shift = dice.fraction()
        swell = [height * math.sin((n / size + shift) * math.tau) for n in range(size)]
        for y, row in enumerate(levels):
            row[:] = [level + swell[(x * across + y * up) % size] for x, level in enumerate(row)]
    return tuple(bytes(min(255, max(0, round(level))) for level in row) for row in levels)
