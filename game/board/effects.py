"""Short-lived things drawn over the board in answer to events. No rule ever waits on one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.board import physics
from game.board.camera import Point
from game.board.scene import Scene

#: Effects are drawn at this `z`, over everything else.
ABOVE_ALL = 100
_MOST_AT_ONCE = 150


@dataclass
class _Effect:
    draw: Callable[[Scene, float], None]
    seconds: float
    elapsed: float


class Effects:
    def __init__(self) -> None:
        self._running: list[_Effect] = []

    @property
    def moving(self) -> bool:
        return bool(self._running)

    def add(self, seconds: float, draw: Callable[[Scene, float], None], delay: float = 0) -> None:
        """Call `draw(scene, fraction)` each frame, as the fraction goes from 0 to 1."""
        if len(self._running) < _MOST_AT_ONCE:
            self._running.append(_Effect(draw, seconds, -delay))

    def float_up(
        self,
        text: str,
        at: Point,
        colour: str = "good",
        *,
        icon: str = "",
        size: float = 0.3,
        offset: Point = (0, 0),
        delay: float = 0,
    ) -> None:
        """A gain or a loss, rising and fading."""

        def draw(scene: Scene, fraction: float) -> None:
            high = max(size, 14 * scene.pixel)
            x, y = offset[0], offset[1] + 2.2 * high * (1 - (1 - fraction) ** 3)
            opacity = _fading(fraction)
            scene.label(
                text,
                at,
                high,
                colour,
                z=ABOVE_ALL,
                offset=(x, y),
                fill="#000000b0",
                opacity=opacity,
            )
            if icon:
                beside = x + high * (len(text) * 0.31 + 1.1), y
                scene.sprite(icon, at, high * 1.4, z=ABOVE_ALL, offset=beside, opacity=opacity)

        self.add(0.9, draw, delay)

    def ripple(
        self, at: Point, colour: str = "accent", size: float = 1.6, delay: float = 0
    ) -> None:
        """A ring that spreads, to draw the eye."""

        def draw(scene: Scene, fraction: float) -> None:
            spread = size * (1 - 0.7 * (1 - fraction) ** 2)
            scene.sprite("ui/ring", at, spread, z=ABOVE_ALL, tint=colour, opacity=1 - fraction)

        self.add(0.45, draw, delay)

    def fly(
        self, sprite: str, start: Point, to: Point, size: float = 0.5, delay: float = 0
    ) -> None:
        """A sprite that crosses the board and vanishes."""

        def draw(scene: Scene, fraction: float) -> None:
            gone = (to[0] - start[0]) * fraction, (to[1] - start[1]) * fraction
            scene.sprite(sprite, start, size, z=ABOVE_ALL, offset=gone)

        self.add(0.25, draw, delay)

    def knock_away(
        self, sprite: str, at: Point, direction: Point, size: float = 0.9, wait: float = 0.1
    ) -> None:
        """A captured piece stands for `wait` seconds, until it is hit, and then tumbles off."""
        self.add(wait, lambda scene, _: scene.sprite(sprite, at, size, z=ABOVE_ALL))
        if len(self._running) < _MOST_AT_ONCE:
            flight = physics.knocked(direction, 0.55)
            self._follow(flight, 0.55, [(sprite, "#ffffff")], at, (0, 0), size, wait)

    def topple(
        self, sprites: Sequence[tuple[str, str]], at: Point, offset: Point, size: Point, drop: float
    ) -> None:
        """A block of (sprite, tint) layers falls `drop` squares from the top of a pile."""
        self._follow(physics.toppled(size, drop, 1.3), 1.3, sprites, at, offset, size[0], 0)

    def throw_dice(
        self,
        faces: Sequence[str],
        all_faces: Sequence[str],
        at: Point,
        size: float,
        delay: float = 0,
    ) -> None:
        """Dice flicker through `all_faces` as they tumble, and settle on those the rules rolled."""
        flights = physics.thrown(len(faces), 0.8)

        def draw(scene: Scene, fraction: float) -> None:
            rolled = min(1.0, fraction * 2)
            for n, (face, flight) in enumerate(zip(faces, flights, strict=True)):
                (x, y), angle = physics.pose_at(flight, rolled)
                flicker = all_faces[(int(rolled * 14) * 5 + n * 2) % len(all_faces)]
                scene.sprite(
                    face if rolled > 0.6 else flicker,
                    at,
                    size,
                    z=ABOVE_ALL,
                    offset=(x * size, y * size),
                    angle=angle,
                    opacity=min(1.0, (1 - fraction) * 8),
                )

        self.add(1.6, draw, delay)

    def update(self, seconds: float) -> None:
        for effect in self._running:
            effect.elapsed += seconds
        self._running = [effect for effect in self._running if effect.elapsed < effect.seconds]

    def clear(self) -> None:
        self._running = []

    def describe(self, scene: Scene) -> None:
        for effect in self._running:
            if effect.elapsed >= 0 and effect.seconds > 0:
                effect.draw(scene, effect.elapsed / effect.seconds)

    def _follow(
        self,
        flight: physics.Flight,
        seconds: float,
        sprites: Sequence[tuple[str, str]],
        at: Point,
        offset: Point,
        size: float,
        delay: float,
    ) -> None:
        def draw(scene: Scene, fraction: float) -> None:
            (x, y), angle = physics.pose_at(flight, fraction)
            for sprite, tint in sprites:
                scene.sprite(
                    sprite,
                    at,
                    size,
                    z=ABOVE_ALL,
                    offset=(offset[0] + x, offset[1] + y),
                    angle=angle,
                    tint=tint,
                    opacity=_fading(fraction),
                )

        self.add(seconds, draw, delay)


def _fading(fraction: float) -> float:
    return min(1.0, (1 - fraction) * 3)
