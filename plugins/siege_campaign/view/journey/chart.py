"""Drawing an act's map: its land, its roads and stops, and how far the army has come."""

import math

from ecs import Reader, Square
from game.toolkit import Point, Scene
from plugins.siege import api as siege
from plugins.siege_campaign.journey.components import Journey, Stop, act_of
from plugins.siege_campaign.journey.rules import maps
from plugins.siege_campaign.journey.values import SIZE
from plugins.siege_campaign.view.journey import style
from plugins.siege_campaign.view.journey.style import MIDDLE, goal_sprite, stop_sprite

_START = MIDDLE[0], -0.05


class Chart:
    """Where each stop is drawn. To the cursor, a stop is the square that it lies in."""

    def __init__(self, world: Reader) -> None:
        self.world, self.journey = world, world.one(Journey)
        stops = self.journey.stops
        rows = [stop.place[1] for stop in stops]
        self.points: dict[Stop | None, Point] = {None: _START}
        for n, stop in enumerate(stops):
            column, row = stop.place
            across = (column - (rows.count(row) - 1) / 2) * 1.65
            sway = 0 if stop.kind == "boss" else math.sin(n * 2.4 + self.journey.act)
            up = row * (SIZE - 1.1) / max(1, *rows)
            self.points[stop] = MIDDLE[0] + across + 0.2 * sway, up - 0.06 * sway
        self.stops = {self.square(stop): stop for stop in stops}
        self.ahead = maps.ahead(self.journey)

    def square(self, stop: Stop) -> Square:
        x, y = self.points[stop]
        return round(x), round(y)

    def nearest(self, point: Point) -> Square | None:
        away = {at: math.dist(point, self.points[stop]) for at, stop in self.stops.items()}
        return min((at for at in away if away[at] < 0.75), key=away.__getitem__, default=None)

    def beyond(self, stop: Stop | None) -> list[Stop]:
        """Every stop that can still be reached from one."""
        found = maps.after(self.journey, stop)
        for one in found:
            found += [later for later in maps.after(self.journey, one) if later not in found]
        return found

    def draw(self, scene: Scene) -> None:
        journey, here = self.journey, maps.here(self.journey)
        scene.sprite(act_of(self.world).sprite, MIDDLE, SIZE + 0.6, z=style.GROUND)
        trodden = {(column, row) for row, column in enumerate(journey.path, start=1)}
        behind = [None, *(stop for stop in journey.stops if stop.place in trodden)]
        ahead = self.beyond(here)
        for start in self.points:
            for end in maps.after(journey, start):
                if start in behind and end in behind:
                    self._road(scene, start, end, "accent", 0.07, 0)
                else:
                    is_open = start == here or start in ahead
                    self._road(
                        scene, start, end, "#f4e3b8" if is_open else "#f4e3b830", 0.045, 0.12
                    )
        for stop in journey.stops:
            self._stop(scene, stop, "#ffffff" if stop in ahead or stop in behind else "#606060")
        king = siege.sprite(self.world, "white", siege.KING)
        scene.sprite(
            king,
            self.points[here],
            0.85,
            z=style.BADGES,
            offset=(-0.3 * bool(here), 0.15),
            key="army",
        )

    def _road(
        self, scene: Scene, start: Stop | None, end: Stop, colour: str, width: float, dash: float
    ) -> None:
        scene.line([self.points[start], self.points[end]], colour, width, z=style.WASH, dash=dash)

    def _stop(self, scene: Scene, stop: Stop, tint: str) -> None:
        at, is_boss = self.points[stop], stop.kind == "boss"
        if is_boss or (stop in self.ahead and not (self.journey.offers or self.journey.fight)):
            scene.sprite("ui/glow", at, 2.2, z=style.TERRAIN, tint="#ff5a3a" if is_boss else "hint")
        size = 1.35 if is_boss else 0.84 if stop in self.ahead else 0.7
        scene.sprite(stop_sprite(self.world, stop), at, size, z=style.PIECES, tint=tint)
        sprite = goal_sprite(self.world, stop)
        if sprite not in ("", stop_sprite(self.world, stop)):
            scene.sprite(sprite, at, 0.44, z=style.ARROWS, offset=(0.36, -0.18), tint=tint)

    def draw_pointed(self, scene: Scene, stop: Stop) -> None:
        """Light up all that it leads to."""
        scene.sprite("ui/ring", self.points[stop], 1.05, z=style.MARKS, tint="hint")
        for start in (stop, *self.beyond(stop)):
            for end in maps.after(self.journey, start):
                self._road(scene, start, end, "hint", 0.06, 0)
