"""The tower's great moments, played over the board. Any input skips them."""

import math
import textwrap
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ecs import Reader
from game.toolkit import Camera, Effects, Point, Scene
from plugins.babel.api import BABEL, Babel, title
from plugins.babel.rules.cards import FLOOD_JOKE, omen_face
from plugins.babel.view.places import plus
from plugins.babel.view.style import CREAM, INK, SPECTACLE, Livery, art
from plugins.babel.view.tower_art import draw_storeys, god, standing, tall_storeys

_FADE = 0.3
_REARED_WIDTH, _REARED_FOOT = 1.3, (0, -0.25)
_FOOT, _WIDTH = (-0.2, -0.36), 0.25
_THRONE = 0.2, 0.16
#: Where each cloud starts, its width and its speed.
_CLOUDS = (-0.55, 0.3, 0.4, 0.02), (0.5, -0.12, 0.34, -0.015), (-0.02, 0.42, 0.26, 0.01)


def _between(seconds: float, start: float, end: float) -> float:
    return min(1.0, max(0.0, (seconds - start) / (end - start)))


class Theatre(NamedTuple):
    """All that it takes to play something out over the board."""

    world: Reader
    liveries: Sequence[Livery]
    camera: Camera
    effects: Effects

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


class _Set:
    """One frame of a scene that fills the board. Places are from its middle, in shorter sides."""

    def __init__(self, theatre: Theatre, scene: Scene, opacity: float) -> None:
        camera = theatre.camera
        self._theatre, self._scene, self._opacity = theatre, scene, opacity
        self._middle = plus(*camera.under(camera.viewport.centre))
        self._side = min(camera.viewport.width, camera.viewport.height) / camera.zoom
        self._whole = camera.viewport.width / camera.zoom, camera.viewport.height / camera.zoom
        #: The highest and lowest that words can be, clear of the chips and the prompt.
        self.top, self.bottom = (
            (camera.viewport.centre[1] - y) / camera.zoom / self._side + margin
            for y, margin in ((camera.clear.y, -0.03), (camera.clear.bottom, 0.03))
        )

    def sky(self, seconds: float, tint: str = "#ffffff") -> None:
        wide, high = (length / self._side + 0.1 for length in self._whole)
        self.put(art("sky"), (0, 0), (wide, high), tint=tint)
        for x, y, size, speed in _CLOUDS:
            self.put(art("cloud"), (x + speed * seconds, y), size, tint=tint, opacity=0.55)

    def ground(self) -> None:
        self.put(
            "ui/square", (0, _FOOT[1] - 1), (self._whole[0] / self._side + 1, 2), tint="#b9834a"
        )

    def tower(self, shake: float = 0) -> Point:
        """Returns where its top is."""
        built = standing(tall_storeys(self._theatre.world), self._theatre.builders)
        foot = plus(self._middle, plus(_FOOT, (shake, 0)), self._side)
        top = draw_storeys(self._scene, built, foot, _WIDTH * self._side, SPECTACLE, self._opacity)
        return plus((0, 0), plus(top, self._middle, -1), 1 / self._side)

    def put(
        self,
        sprite: str,
        at: Point,
        size: float | Point,
        *,
        angle: float = 0,
        tint: str = "#ffffff",
        opacity: float = 1,
    ) -> None:
        side = self._side
        self._scene.sprite(
            sprite,
            plus(self._middle, at, side),
            plus((0, 0), size, side) if isinstance(size, tuple) else size * side,
            z=SPECTACLE,
            angle=angle,
            tint=tint,
            opacity=opacity * self._opacity,
        )

    def say(self, words: str, at: Point, ink: str = INK, fill: str = CREAM) -> None:
        high = self._side * min(0.036, (1.7 - 3.4 * abs(at[0])) / max(1, len(words)))
        place = plus(self._middle, at, self._side)
        self._scene.label(words, place, high, ink, z=SPECTACLE, fill=fill, opacity=self._opacity)


def _show(
    theatre: Theatre, length: float, frame: Callable[[_Set, float], None], delay: float = 0
) -> None:
    def draw(scene: Scene, fraction: float) -> None:
        seconds = fraction * length
        frame(_Set(theatre, scene, min(1.0, seconds / _FADE, (length - seconds) / _FADE)), seconds)

    theatre.effects.add(length, draw, delay)


def audience(
    theatre: Theatre, words: str, card: str = "", notice: Sequence[str] = (), delay: float = 0
) -> None:
    """God looks down on a new Stage, or sends an Omen."""
    face = god(theatre.world)

    def frame(shown: _Set, seconds: float) -> None:
        shown.sky(seconds)
        shown.ground()
        shown.tower()
        arrived = 1 - (1 - _between(seconds, 0, 0.6)) ** 3
        bob = math.sin(seconds * 3) * 0.008
        shown.put(face, (_THRONE[0], 0.5 - 0.53 * arrived + bob), 0.46)
        if card:
            dealt = _between(seconds, 0.5, 0.8)
            shown.put(card, (-0.02, -0.17), 0.17 * dealt, angle=-10 * dealt)
        for n, line in enumerate(notice):
            shown.say(
                line,
                (0, min(0.38, shown.top) - 0.055 * n),
                *((CREAM, INK) if n else (INK, "accent")),
            )
        shown.say(words, (0, max(-0.3, shown.bottom)))

    _show(theatre, 4.2 if notice else 3.0, frame, delay)


def omen(theatre: Theatre, name: str, delay: float) -> None:
    face = omen_face(theatre.world, name)
    notice = [f"Omen: {title(name)}", *textwrap.wrap(face.text, 46)]
    audience(theatre, face.joke, face.sprite, notice, delay)


def finale(theatre: Theatre) -> None:
    """The builders have one brick left over."""

    def frame(shown: _Set, seconds: float) -> None:
        hit, landed = 3.2, 5.4
        shown.sky(seconds)
        shown.put("ui/glow", _THRONE, 2.6 * _between(seconds, landed, 7), tint="#fff2b0")
        fall = _between(seconds, hit + 0.6, landed) ** 2
        if seconds < hit:
            rage = math.sin(seconds * 40) * 0.004
            shown.put(art("god-furious"), plus(_THRONE, (rage, 0)), 0.52)
        else:
            adrift = _THRONE[0] + 0.1 * (seconds - hit), _THRONE[1] - 0.2
            shown.put(art("cloud"), adrift, 0.42, opacity=1 - _between(seconds, landed, 7))
            falling = _THRONE[0], _THRONE[1] - 0.54 * fall
            shown.put(art("god-fallen"), falling, 0.52 - 0.1 * fall, angle=540 * fall)
        shown.ground()
        top = shown.tower(
            math.sin(seconds * 50) * 0.01 * (1 - _between(seconds, landed, 6)) * (seconds > landed)
        )
        _brick_and_crown(shown, seconds, top, hit)
        if seconds > landed:
            dust = _between(seconds, landed, landed + 1)
            for side in (-1, 1):
                at = _THRONE[0] + side * (0.1 + 0.16 * dust), _FOOT[1] + 0.04
                shown.put(art("cloud"), at, 0.2 + 0.1 * dust, tint="#e8c890", opacity=1 - dust)
            shown.say(
                "And the builders saw that it was good.", (0, min(0.42, shown.top)), fill="accent"
            )
        elif 0.5 < seconds < 2.4:
            shown.say("“WHO DARES?”" if seconds < 1.5 else "“…is that a brick?”", (0.2, -0.16))

    _show(theatre, 8.5, frame)


def _brick_and_crown(shown: _Set, seconds: float, top: Point, hit: float) -> None:
    brow = plus(_THRONE, (0, 0.12))
    if 1.3 < seconds < hit:
        flown = _between(seconds, hit - 0.8, hit)
        shown.put(art("brick"), _arc(plus(top, (0, 0.1)), brow, flown), 0.08, angle=720 * flown)
    elif seconds >= hit:
        flown, burst = _between(seconds, hit, hit + 1.6), _between(seconds, hit, hit + 0.4)
        crown = _arc(brow, plus(top, (0, 0.1)), flown)
        shown.put(art("god-crown"), crown, 0.12, angle=-730 * flown)
        shown.put(art("damage"), brow, 0.15 + 0.35 * burst, opacity=1 - burst)


def _arc(start: Point, to: Point, along: float) -> Point:
    return plus(plus(start, plus(to, start, -1), along), (0, 0.6 * along * (1 - along)))


def defeat(theatre: Theatre, *, flooded: bool) -> None:
    def frame(shown: _Set, seconds: float) -> None:
        shown.sky(seconds, "#9098b8" if flooded else "#ff9a88")
        shown.ground()
        shown.tower()
        shown.put(art("god-watching" if seconds < 2.8 else "god-asleep"), (0.2, 0.22), 0.46)
        if flooded:
            level = -0.55 + 0.78 * _between(seconds, 0.2, 3.4)
            sailing = -0.6 + 0.09 * seconds, level + 0.04
            shown.put(art("ark"), sailing, 0.22, angle=math.sin(seconds * 3) * 7)
            shown.put(art("waves"), (math.sin(seconds * 2) * 0.03, level - 0.6), (3, 1.2))
        elif seconds % 0.6 < 0.3 and seconds < 2.4:
            shown.put(art("lightning"), plus(_FOOT, (0.05, 0.26)), 0.26)
        shown.say(FLOOD_JOKE if flooded else "“Now, where was I?”", (0, max(-0.3, shown.bottom)))

    _show(theatre, 4.6, frame)
