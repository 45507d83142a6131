"""A big moment that fills the screen for a few seconds, described as sprites and their moves."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, NamedTuple

from game.board.camera import Point
from game.board.clips import Clip, Pose, sampled
from game.board.scene import Item
from game.ui.theme import Theme, rgba

Pace = Literal["slowing", "quickening", "even"]

_PACES: dict[Pace, Callable[[float], float]] = {
    "slowing": lambda time: 1 - (1 - time) ** 3,
    "quickening": lambda time: time * time,
    "even": lambda time: time,
}
_POSES_A_SECOND = 20
# A browser plays clips by its own clock, which may be ahead of the host's.
_SPARE_SECONDS = 2
_WIDER_THAN_ANY_SCREEN = 80


class Line(NamedTuple):
    start: float
    title: str
    detail: str


class Actor:
    """One sprite of a `Cutscene`. Its moves add up, and each returns it, so that they chain."""

    def __init__(
        self, sprite: str, at: Point, size: Point, tint: str, angle: float, opacity: float
    ) -> None:
        self._look = sprite, *at, *size, angle
        self._tint, self._opacity = tint, opacity
        self._moves: list[tuple[float, float, Callable[[float], Pose]]] = []
        self._first, self._last = 0.0, math.inf

    def enter(
        self,
        start: float,
        seconds: float = 0.4,
        *,
        offset: Point = (0, 0),
        scale: float = 1,
        pace: Pace = "slowing",
    ) -> "Actor":
        """It is unseen until `start`, and then comes to its place from this offset and scale."""

        def pose(time: float) -> Pose:
            left = 1 - _PACES[pace](time)
            size = 1 + (scale - 1) * left
            return Pose(offset[0] * left, offset[1] * left, 0, size, min(1.0, time * 3))

        self._first = start
        self._moves.append((start, seconds, pose))
        return self

    def move(
        self,
        start: float,
        seconds: float,
        by: Point = (0, 0),
        *,
        angle: float = 0,
        scale: float = 1,
        opacity: float = 1,
        hop: float = 0,
        pace: Pace = "slowing",
    ) -> "Actor":
        """It moves and turns by so much, in an arc `hop` high. With `opacity=0` it is gone."""

        def pose(time: float) -> Pose:
            done = _PACES[pace](time)
            x, y = by[0] * done, by[1] * done + 4 * hop * time * (1 - time)
            return Pose(x, y, angle * done, 1 + (scale - 1) * done, 1 + (opacity - 1) * time**2)

        if not opacity:
            self._last = min(self._last, start + seconds)
        self._moves.append((start, seconds, pose))
        return self

    def shake(self, start: float, seconds: float, by: float = 0.1) -> "Actor":
        def pose(time: float) -> Pose:
            return Pose(math.sin(time * seconds * 40) * by * (1 - time))

        self._moves.append((start, seconds, pose))
        return self

    def _clip(self, number: int, theme: Theme, length: float) -> Clip:
        seconds = min(self._last, length + _SPARE_SECONDS) - self._first
        steps = max(1, round(seconds * _POSES_A_SECOND) * bool(self._moves))
        poses = sampled(steps, lambda time: self._pose(self._first + time * seconds))
        *colour, alpha = rgba(theme.colour(self._tint))
        item = Item(*self._look, (colour[0], colour[1], colour[2], round(alpha * self._opacity)))
        return Clip(number, (item,), poses, seconds, -self._first)

    def _pose(self, now: float) -> Pose:
        x = y = angle = 0.0
        scale = opacity = 1.0
        for start, seconds, pose_at in self._moves:
            pose = pose_at(1 if now >= start + seconds else max(0, now - start) / (seconds or 1))
            x, y, angle = x + pose.x, y + pose.y, angle + pose.angle
            scale, opacity = scale * pose.scale, opacity * pose.opacity
        return Pose(x, y, angle, scale, opacity)


@dataclass(eq=False)
class Cutscene:
    """Every screen shows from -4 to 4 across and from -3 to 4 up, and most show more around that.

    The horizon is at -1. Sprites are drawn in the order of their adding, and times are in seconds.
    With reduced motion only its last moment is shown, so let that tell the story.
    """

    seconds: float = 4
    _: KW_ONLY
    #: The colours of the sky overhead and at the horizon, and of the ground.
    sky: tuple[str, str] = ("background", "glow")
    ground: str = "background"
    #: How strongly the ground shows a chessboard, from 0 to 1.
    chequer: float = 0
    #: How long the board is left in sight first, for its own effects.
    wait: float = 0.4

    def __post_init__(self) -> None:
        self._actors: list[Actor] = []
        self._lines: list[Line] = []
        self._sounds: list[tuple[float, str]] = []
        self._dice = random.Random(0)

    def add(
        self,
        sprite: str,
        at: Point,
        size: float | Point,
        *,
        tint: str = "#ffffff",
        angle: float = 0,
        opacity: float = 1,
    ) -> Actor:
        """A picture `size` wide, or (wide, high), with its middle `at` this place."""
        sides = size if isinstance(size, tuple) else (size, 0)
        self._actors.append(actor := Actor(sprite, at, sides, tint, angle, opacity))
        return actor

    def say(self, start: float, title: str, detail: str = "") -> None:
        """Words under the picture, until the next."""
        self._lines.append(Line(start, title, detail))

    def sound(self, start: float, name: str) -> None:
        self._sounds.append((start, name))

    def shine(self, start: float, at: Point, tint: str = "hint", size: float = 13) -> None:
        """A glow with slowly turning rays."""
        rays = self.add("ui/rays", at, size, tint=tint, opacity=0.5).enter(start, 1, scale=0.3)
        rays.move(start, self.seconds - start, angle=30, pace="even")
        self.add("ui/glow", at, size * 0.7, tint=tint, opacity=0.6).enter(start, 0.8, scale=0.3)

    def burst(
        self,
        start: float,
        at: Point,
        tints: Sequence[str] = ("hint",),
        *,
        sprite: str = "ui/star",
        count: int = 14,
        reach: float = 3,
        size: float = 0.3,
    ) -> None:
        """Pieces that fly apart, fall and fade: sparks, confetti or rubble."""
        for n in range(count):
            way = math.tau * (n + self._dice.random()) / count
            far = reach * self._dice.uniform(0.5, 1)
            piece = self.add(sprite, at, size * far / reach * 1.3, tint=tints[n % len(tints)])
            piece.enter(start, 0.1).move(start, 1.2, (math.cos(way) * far, math.sin(way) * far))
            spin = self._dice.uniform(-400, 400)
            piece.move(start, 1.3, (0, -reach / 3), angle=spin, opacity=0, pace="quickening")

    def drift(self, start: float, rise: float, tint: str, sprite: str = "ui/glow") -> None:
        """Specks all over the picture: embers that `rise`, or with less than 0, ash that falls."""
        for _ in range(22):
            at = self._dice.uniform(-7, 7), self._dice.uniform(-2, 4.5) - rise / 2
            speck = self.add(sprite, at, self._dice.uniform(0.12, 0.3), tint=tint)
            by = self._dice.uniform(-0.6, 0.6), rise * self._dice.uniform(0.6, 1)
            speck.enter(start, 1).move(start, self.seconds - start, by, angle=200, pace="even")

    def flash(self, start: float, tint: str = "#ffffff", opacity: float = 0.6) -> None:
        """One colour over all that was added before, which fades at once."""
        veil = self.add("ui/square", (0, 0), _WIDER_THAN_ANY_SCREEN, tint=tint, opacity=opacity)
        veil.enter(start, 0).move(start, 0.35, opacity=0)


def clips_of(cutscene: Cutscene, theme: Theme) -> list[Clip]:
    """As they are when it begins."""
    opening = Cutscene()
    opening.flash(0, "background", 1)
    actors = enumerate([*cutscene._actors, *opening._actors])
    return [actor._clip(n, theme, cutscene.seconds) for n, actor in actors]


def line_at(cutscene: Cutscene, seconds: float) -> Line | None:
    return max((line for line in cutscene._lines if line.start <= seconds), default=None)


def sounds_between(cutscene: Cutscene, start: float, end: float) -> list[str]:
    return [name for when, name in cutscene._sounds if start <= when < end]
