"""Arrows at the edge of the board, pointing to the visible enemies that are off the screen."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from ecs import Square
from game.toolkit import Area, GameView, Point, Scene
from plugins.siege.depiction import sprite
from plugins.siege.view.style import ARROWS
from plugins.siege.view.survey import CAMP, Survey

_BEARINGS = 12
#: An arrow's size, as a share of the shorter side of the board.
_SHARE = 1 / 22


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

    def off_screen(self, seen: Area) -> list[Band]:
        if seen != self._seen:
            # A square on the very edge is mostly out of sight.
            inner = seen.grown(-1)
            outside = (band for band in self._bands if not inner.holds(band.at))
            self._seen, self._off_screen = seen, _banded(outside, seen, _BEARINGS)
        return self._off_screen

    def draw(self, scene: Scene, view: GameView, survey: Survey) -> None:
        for band in self.off_screen(view.camera.visible()):
            if piece := survey.board.pieces.get(band.at):
                _draw_arrow(scene, view, band, sprite(survey.world, piece.side, piece.kind))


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


def _draw_arrow(scene: Scene, view: GameView, band: Band, picture: str) -> None:
    camera = view.camera
    pixels = max(26, min(camera.viewport.width, camera.viewport.height) * _SHARE)
    room, size = camera.clear.inset(round(pixels * 0.75)), pixels / camera.zoom
    (x, y), (middle_x, middle_y) = camera.to_pixel(band.at), room.centre
    dx, dy = x - middle_x, y - middle_y
    overshoot = max(abs(dx) / max(1, room.width / 2), abs(dy) / max(1, room.height / 2), 1)
    square, within = camera.under((middle_x + dx / overshoot, middle_y + dy / overshoot))
    heading = math.atan2(dy, dx)

    def beside(across: float, up: float) -> Point:
        return within[0] + across * size, within[1] + up * size

    tip = beside(math.cos(heading) * 0.66, -math.sin(heading) * 0.66)
    scene.sprite(
        "ui/arrow",
        square,
        size * 0.5,
        z=ARROWS,
        offset=tip,
        angle=math.degrees(heading),
        tint="bad",
    )
    scene.sprite("ui/disc", square, size, z=ARROWS, offset=within, tint="bad")
    scene.sprite("ui/disc", square, size * 0.9, z=ARROWS, offset=within, tint="background")
    scene.sprite(picture, square, size * 0.68, z=ARROWS, offset=within)
    if band.strength > 1:
        inward = beside(-math.cos(heading) * 0.62, math.sin(heading) * 0.62)
        count = str(band.strength) if band.strength < 100 else "99+"
        high = pixels * 0.36 * scene.pixel
        scene.label(count, square, high, "background", z=ARROWS, offset=inward, fill="bad")
