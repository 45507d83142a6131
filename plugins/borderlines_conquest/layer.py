"""The war on screen: each land's defence, the red march, and what will come of it."""

import math
from collections.abc import Sequence

from ecs import Event
from game.toolkit import Card, Column, Layer, Point, Row, Scene, Text, Widget, amount
from plugins.borderlines.api import NAMES, Lands, centre, selected
from plugins.borderlines_conquest.battles import defence
from plugins.borderlines_conquest.components import War, red_lands
from plugins.borderlines_conquest.holdings import room
from plugins.borderlines_conquest.red import (
    LandTaken,
    MarchRepulsed,
    MarchScattered,
    Threat,
    threat,
)

_OVER_THE_MAP = 6
_INK = "#101b1f"
_RED = "#ff5a4d"
_BADGE = 0.29, 0.31
_SHIELD = ((-1, 0.95), (-1, -0.2), (-0.65, -0.85), (0, -1.3), (0.65, -0.85), (1, -0.2), (1, 0.95))


class WarLayer(Layer):
    def board(self, scene: Scene) -> None:
        for land in self.world.index(Lands).territories:
            _draw_shield(scene, centre(land.number), defence(self.world, land))
        if attack := threat(self.world):
            _draw_march(scene, attack)

    def panel(self) -> Widget | None:
        world = self.world
        if world.progress.result or not red_lands(world):
            return None
        attack, land = threat(world), selected(world)
        danger = attack is not None and attack.falls and attack.target.friendly
        host = amount("borderlines/army", world.one(War).host, "bad", "strong")
        outlook = str(attack or "It is mustering, and will not march this turn.")
        advice = (
            "Select a land on your border to aim at it; its shield is the army it costs. "
            f"Building sites left in {land.name}: {room(world, land)}."
        )
        words = [
            Row([Text("The red host", "strong", grow=1), host]),
            Text(outlook, "small", "bad" if danger else "text"),
            Text(advice, "small", "muted") if land.friendly else None,
        ]
        return Card(Column(words, gap=3), border="bad" if danger else "line")

    def animate(self, events: Sequence[Event]) -> None:
        for event in events:
            match event:
                case LandTaken():
                    self._mark(event.territory, "Taken", "bad")
                case MarchRepulsed():
                    self._mark(event.territory, "Held", "good")
                case MarchScattered():
                    self._mark(event.start, "Scattered", "good")

    def _mark(self, territory: str, word: str, colour: str) -> None:
        at = centre(NAMES.index(territory))
        self.effects.ripple(at, colour, 1.3)
        self.effects.float_up(word, at, colour, size=0.12, offset=(0, 0.2))


def _draw_shield(scene: Scene, at: Point, strength: int) -> None:
    x, y, size = at[0] + _BADGE[0], at[1] + _BADGE[1], max(0.085, 11 * scene.pixel)
    corners = [(x + across * size, y + up * size) for across, up in _SHIELD]
    scene.polygon(corners, _INK, "#2b3d44", z=_OVER_THE_MAP)
    scene.line([*corners, corners[0]], "#c9d3cc", 0.009, z=_OVER_THE_MAP)
    scene.label(str(strength), (x, y), size, z=_OVER_THE_MAP)


def _draw_march(scene: Scene, attack: Threat) -> None:
    """An arrow over the border, to one side so that it never hides the player's own."""
    (x, y), (to_x, to_y) = centre(attack.start.number), centre(attack.target.number)
    heading = math.atan2(to_y - y, to_x - x)
    aside = (0, -0.26) if y == to_y else (-0.2, 0)

    def along(length: float) -> Point:
        middle = (x + to_x) / 2 + aside[0], (y + to_y) / 2 + aside[1]
        return middle[0] + length * math.cos(heading), middle[1] + length * math.sin(heading)

    for colour, grown in ((_INK, 0.022), (_RED, 0)):
        tip, (back_x, back_y) = along(0.3 + grown * 1.6), along(0.13 - grown * 0.7)
        wide = 0.1 + grown * 1.6
        dx, dy = -math.sin(heading) * wide, math.cos(heading) * wide
        head = [tip, (back_x + dx, back_y + dy), (back_x - dx, back_y - dy)]
        z = _OVER_THE_MAP + 1 + (colour == _RED)
        scene.line([along(-0.2), along(0.13)], colour, 0.06 + 2 * grown, z=z)
        scene.polygon(head, colour, z=z)
        scene.line([*head, tip], colour, 0.006, z=z)
    size = max(0.1, 12 * scene.pixel)
    scene.label(str(attack.host), along(-0.16), size, _INK, z=_OVER_THE_MAP + 3, fill=_RED)
