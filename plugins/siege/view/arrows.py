"""Arrows at the edge of the board, pointing to the visible enemies that are off the screen."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from ecs import Square
from game.toolkit import Area, Camera, Point, Scene
from plugins.siege.appearance import sprite
from plugins.siege.view.style import ARROWS
from plugins.siege.view.survey import CAMP, Survey

_BEARINGS = 12
#: An arrow's size, as a share of the shorter side of the board.
_SHARE = 1 / 25


class Band(NamedTuple):
    """Enemies that share an arrow, and the square of the one that stands for them."""

    at: Square
    strength: int


class Arrows:
    """Far enemies are banded once for each area described, so a frame looks only at near ones."""

    def __init__(self) -> None:
        self._bands: list[Band] = []
        self._seen: Area | None = None
        self._off_screen: list[Band] = []

    def survey(self, survey: Survey, area: Area) -> None:
        blocks = Area(*(edge // CAMP for edge in area))
        near, far = [], []
        for block, enemies in survey.camps.items():
            if blocks.holds(block):
                near += [Band(at, 1) for at in enemies]
            else:
                far.append(Band(enemies[0], len(enemies)))
        self._bands, self._seen = near + _banded(far, area, 4 * _BEARINGS), None

    def draw(self, scene: Scene, camera: Camera, survey: Survey) -> None:
        for band, pixel in self.placed(camera):
            if piece := survey.board.pieces.get(band.at):
                _draw_arrow(scene, camera, band, pixel, sprite(survey.world, "red", piece.kind))

    def placed(self, camera: Camera) -> list[tuple[Band, Point]]:
        """Each arrow and its pixel. Two that would overlap become one."""
        if (seen := _in_sight(camera)) != self._seen:
            outside = (band for band in self._bands if not seen.holds(band.at))
            self._seen, self._off_screen = seen, _banded(outside, seen, _BEARINGS)
        arrows: list[tuple[Band, Point]] = []
        for band in self._off_screen:
            pixel = _on_the_edge(camera, band.at)
            for n, (other, there) in enumerate(arrows):
                if math.dist(pixel, there) < 1.5 * _pixels(camera):
                    arrows[n] = Band(other.at, other.strength + band.strength), there
                    break
            else:
                arrows.append((band, pixel))
        return arrows


def _in_sight(camera: Camera) -> Area:
    """The squares of which at least half shows."""
    room = camera.viewport.inset(round(camera.zoom / 2))
    left, bottom = camera.under((room.x, room.bottom))[0]
    return Area(left, bottom, *camera.under((room.right, room.y))[0])


def _banded(bands: Iterable[Band], around: Area, bearings: int) -> list[Band]:
    """One band for each bearing from the middle of an area, led by the nearest."""
    x, y = (around.left + around.right) // 2, (around.bottom + around.top) // 2
    groups: dict[int, list[tuple[int, Band]]] = {}
    for band in bands:
        dx, dy = band.at[0] - x, band.at[1] - y
        bearing = round(math.atan2(dy, dx) / math.tau * bearings) % bearings
        groups.setdefault(bearing, []).append((dx * dx + dy * dy, band))
    return [
        Band(min(group)[1].at, sum(band.strength for _, band in group))
        for _, group in sorted(groups.items())
    ]


def _pixels(camera: Camera) -> float:
    _, _, width, height = camera.viewport
    return max(24, min(width, height) * _SHARE)


def _on_the_edge(camera: Camera, at: Square) -> Point:
    room = camera.clear.inset(round(_pixels(camera) * 0.7))
    (x, y), (middle_x, middle_y) = camera.to_pixel(at), room.centre
    dx, dy = x - middle_x, y - middle_y
    overshoot = max(abs(dx) / max(1, room.width / 2), abs(dy) / max(1, room.height / 2), 1)
    return middle_x + dx / overshoot, middle_y + dy / overshoot


def _draw_arrow(scene: Scene, camera: Camera, band: Band, pixel: Point, picture: str) -> None:
    """A silhouette on a bright pin, which cannot be taken for a piece on the board."""
    (square, (x, y)), size = camera.under(pixel), _pixels(camera) / camera.zoom
    far_x, far_y = camera.to_pixel(band.at)
    heading = math.atan2(far_y - pixel[1], far_x - pixel[0])

    def along(part: float) -> Point:
        return x + math.cos(heading) * part * size, y - math.sin(heading) * part * size

    def layer(name: str, width: float, tint: str, ahead: float = 0, angle: float = 0) -> None:
        offset = along(ahead)
        scene.sprite(name, square, width * size, z=ARROWS, offset=offset, angle=angle, tint=tint)

    layer("ui/glow", 2.4, "#000000")
    layer("ui/arrow", 0.6, "bad", 0.72, math.degrees(heading))
    layer("ui/disc", 1, "bad")
    layer(picture, 0.76, "#301018")
    if band.strength > 1:
        count, high = min(band.strength, 999), _pixels(camera) * 0.42 * scene.pixel
        text = f"{count}{'+' if count < band.strength else ''}"
        scene.label(text, square, high, z=ARROWS, offset=along(-0.8), fill="background")
