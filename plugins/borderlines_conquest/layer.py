"""The war on screen: each land's defence, the red march, and what will come of it."""

import math
from collections.abc import Sequence

from ecs import Event, Square
from game.toolkit import Card, Column, Layer, Point, Row, Scene, Text, Widget, amount
from plugins.borderlines.api import NAMES, Expanded, Lands, centre, holdings, number_at, on_the_grid
from plugins.borderlines_conquest.grid.battles import defence, defenders
from plugins.borderlines_conquest.grid.components import War, around, red_lands
from plugins.borderlines_conquest.grid.frontier import CitadelFell
from plugins.borderlines_conquest.grid.holdings import room
from plugins.borderlines_conquest.grid.red import (
    LandTaken,
    MarchRepulsed,
    MarchScattered,
    Threat,
    threat,
)
from plugins.borderlines_conquest.grid.supply import cut_off
from plugins.borderlines_conquest.view.battle import Fight, Force, show_fight

_OVER_THE_MAP = 6
_INK = "#101b1f"
_RED = "#ff5a4d"
_SIDES = {
    "player": ("#b98630", "borderlines-conquest/shield"),
    "enemy": ("#9c4a46", "borderlines/citadel"),
}
_BADGE = 0.37, 0.29
_GATE = -0.42, 0.1
_SHIELD = ((-1, 0.95), (-1, -0.2), (-0.65, -0.85), (0, -1.3), (0.65, -0.85), (1, -0.2), (1, 0.95))


class WarLayer(Layer):
    def board(self, scene: Scene) -> None:
        if not on_the_grid(self.world):
            return
        for land in self.world.index(Lands).territories:
            _draw_shield(scene, centre(land.number), defence(self.world, land))
        for land in () if self.world.progress.result else cut_off(self.world):
            at = centre(land.number)
            scene.sprite("borderlines/cut-off", at, 0.19, z=_OVER_THE_MAP, offset=_GATE)
        if attack := threat(self.world):
            _draw_march(scene, attack)

    def danger(self) -> float:
        attack = threat(self.world) if on_the_grid(self.world) else None
        if attack is None or not attack.target.friendly:
            return 0
        return 1 if attack.falls else 0.5

    def panel(self) -> Widget | None:
        """Always two short lines, so that the buttons below never move."""
        if not on_the_grid(self.world):
            return None
        attack = threat(self.world)
        danger = attack is not None and attack.falls and attack.target.friendly
        host = amount("borderlines/army", self.world.one(War).host, "bad", "strong")
        if attack:
            title, outlook = f"Red marches on {attack.target.name}", self._outlook(attack)
        elif red_lands(self.world):
            title, outlook = "The red host", "It is mustering, and will not march this turn."
        else:
            title, outlook = "The red host", "It is no more."
        words = [
            Row([Text(title, "strong", grow=1), host]),
            Text(outlook, "small", "bad" if danger else "text"),
        ]
        return Card(Column(words, gap=0), border="bad" if danger else "line", padding=8)

    def _outlook(self, attack: Threat) -> str:
        if not attack.falls:
            price = f", at a cost of {attack.losses} army" if attack.losses else ""
            return f"Defence {attack.defence}. It will hold{price}."
        if attack.target in cut_off(self.world):
            return f"Defence {attack.defence}, and cut off. It will fall."
        short = attack.host - attack.defence - holdings(self.world).army
        by = f": you are {short} short" if attack.target.friendly else ""
        return f"Defence {attack.defence}. It will fall{by}."

    def tooltip(self, square: Square) -> Widget | None:
        if not on_the_grid(world := self.world):
            return None
        land = world.index(Lands).territories[number_at(square)]
        parts = " + ".join(f"{n} {name}" for name, n in defenders(world, land).items() if n)
        sites = room(world, land)
        lines = [
            Text(f"Defence {defence(world, land)}", "strong"),
            Text(parts or "nobody", "small", "muted"),
            Text(f"Room for {sites or 'no'} more building{'s' * (sites != 1)}", "small"),
        ]
        if land in cut_off(world):
            lines.append(Text("Cut off: it needs a route toward the capital.", "small", "bad"))
        elif not land.friendly and any(other.friendly for other in around(world, land)):
            lines.append(Text("Select it to aim, then Expand border.", "small", "hint"))
        return Column(lines, gap=1)

    def animate(self, events: Sequence[Event]) -> None:
        for event in events:
            match event:
                case Expanded():
                    spent = event.paid.army
                    ours = _force("player", holdings(self.world).army + spent, spent)
                    self._fight(event, ours, _force(event.taken_from, spent, 0), "good")
                case LandTaken():
                    red = _force("enemy", event.host, event.defence)
                    self._fight(event, red, _force(event.taken_from, event.defence, 0), "bad")
                case MarchRepulsed():
                    ours = _force("player", event.defence + event.losses, event.losses)
                    self._fight(event, _force("enemy", event.host, event.host), ours, "good")
                case MarchScattered():
                    self.effects.float_up("Scattered", _centre_of(event.start), size=0.12)
                case CitadelFell():
                    self.announce("The citadel falls", event.territory, "borderlines/citadel")

    def _fight(
        self,
        event: Expanded | LandTaken | MarchRepulsed,
        attacker: Force,
        held_by: Force,
        tone: str,
    ) -> None:
        start, at = _centre_of(event.start), _centre_of(event.territory)
        taken = not isinstance(event, MarchRepulsed)
        show_fight(self, Fight(start, at, attacker, held_by, taken, tone), 1.6)


def _centre_of(territory: str) -> Point:
    return centre(NAMES.index(territory))


def _force(owner: str, strength: int, lost: int) -> Force:
    colour, emblem = _SIDES.get(owner, ("#4d6f66", "borderlines/house"))
    return Force(colour, emblem, strength, lost)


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
