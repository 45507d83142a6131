"""Short-lived things drawn over the board in answer to events. No rule ever waits on one."""

import itertools
import sys
from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from game.board.camera import Camera, Point
from game.board.clips import Clip, Flight, Pose, sampled
from game.board.scene import Scene

if sys.platform == "emscripten":
    from game.board import recorded_physics as physics
else:
    from game.board import physics

#: Effects are drawn at this `z`, over everything else.
ABOVE_ALL = 100
_MOST_AT_ONCE = 150
_STEPS_OF_A_CURVE = 12
_STEPS_A_SECOND_OF_TUMBLING = 30

Draw = Callable[[Scene, float], None]


class _Effect(Struct):
    number: int
    draw: Draw
    seconds: float
    elapsed: float
    #: With these, `draw` gives the items at rest. Without, it is a view's own, and does it all.
    poses: tuple[Pose, ...]


class Effects:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._running: list[_Effect] = []
        self._numbers = itertools.count()

    @property
    def moving(self) -> bool:
        return bool(self._running)

    def add(self, seconds: float, draw: Callable[[Scene, float], None], delay: float = 0) -> None:
        """Call `draw(scene, fraction)` each frame, as the fraction goes from 0 to 1."""
        self._start(seconds, draw, delay, ())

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
        high = max(size, 14 / self._camera.final_zoom)

        def draw(scene: Scene, _fraction: float) -> None:
            scene.label(text, at, high, colour, offset=offset, fill="#000000b0")
            if icon:
                beside = offset[0] + high * (len(text) * 0.31 + 1.1), offset[1]
                scene.sprite(icon, at, high * 1.4, offset=beside)

        def rising(fraction: float) -> Pose:
            return Pose(y=2.2 * high * (1 - (1 - fraction) ** 3), opacity=_fading(fraction))

        self._start(0.9, draw, delay, sampled(_STEPS_OF_A_CURVE, rising))

    def ripple(
        self, at: Point, colour: str = "accent", size: float = 1.6, delay: float = 0
    ) -> None:
        """A ring that spreads, to draw the eye."""

        def spreading(fraction: float) -> Pose:
            return Pose(scale=1 - 0.7 * (1 - fraction) ** 2, opacity=1 - fraction)

        ring = _sprites([("ui/ring", colour)], at, size)
        self._start(0.45, ring, delay, sampled(_STEPS_OF_A_CURVE, spreading))

    def fly(
        self, sprite: str, start: Point, to: Point, size: float = 0.5, delay: float = 0
    ) -> None:
        """A sprite that crosses the board and vanishes."""
        crossing = Pose(), Pose(to[0] - start[0], to[1] - start[1])
        self._start(0.25, _sprite(sprite, start, size), delay, crossing)

    def knock_away(
        self, sprite: str, at: Point, direction: Point, size: float = 0.9, wait: float = 0.1
    ) -> None:
        """A captured piece stands for `wait` seconds, until it is hit, and then tumbles off."""
        piece = _sprite(sprite, at, size)
        self._start(wait, piece, 0, (Pose(), Pose()))
        if len(self._running) < _MOST_AT_ONCE:
            self._tumble(0.55, piece, wait, partial(_falling, physics.knocked(direction, 0.55)))

    def topple(
        self, sprites: Sequence[tuple[str, str]], at: Point, offset: Point, size: Point, drop: float
    ) -> None:
        """A block of (sprite, tint) layers falls `drop` squares from the top of a pile."""
        block = _sprites(sprites, at, size[0], offset)
        self._tumble(1.3, block, 0, partial(_falling, physics.toppled(size, drop, 1.3)))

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

        def rolling(n: int, fraction: float) -> Pose:
            rolled = min(1.0, fraction * 2)
            x, y, angle, *_ = _pose_in(flights[n], rolled)
            flicker = all_faces[(int(rolled * 14) * 5 + n * 2) % len(all_faces)]
            opacity = min(1.0, (1 - fraction) * 8)
            return Pose(x * size, y * size, angle, 1, opacity, "" if rolled > 0.6 else flicker)

        for n, face in enumerate(faces):
            self._tumble(1.6, _sprite(face, at, size), delay, partial(rolling, n))

    def update(self, seconds: float) -> None:
        for effect in self._running:
            effect.elapsed += seconds
        self._running = [effect for effect in self._running if effect.elapsed < effect.seconds]

    def clear(self) -> None:
        self._running = []

    def describe(self, scene: Scene) -> None:
        """The effects that views made with `add`, as they look now."""
        for effect in self._running:
            if not effect.poses and effect.elapsed >= 0 and effect.seconds > 0:
                effect.draw(scene, effect.elapsed / effect.seconds)

    def clips(self, new_scene: Callable[[], Scene]) -> tuple[Clip, ...]:
        """The built-in effects, with their items placed for the camera as it is now."""
        clips = []
        for effect in self._running:
            if effect.poses:
                effect.draw(scene := new_scene(), 0)
                items = tuple(scene.drawing().items())
                clips.append(
                    Clip(effect.number, items, effect.poses, effect.seconds, effect.elapsed)
                )
        return tuple(clips)

    def _tumble(
        self, seconds: float, draw: Draw, delay: float, pose_at: Callable[[float], Pose]
    ) -> None:
        steps = round(seconds * _STEPS_A_SECOND_OF_TUMBLING)
        self._start(seconds, draw, delay, sampled(steps, pose_at))

    def _start(self, seconds: float, draw: Draw, delay: float, poses: tuple[Pose, ...]) -> None:
        if len(self._running) < _MOST_AT_ONCE:
            self._running.append(_Effect(next(self._numbers), draw, seconds, -delay, poses))


def _sprite(name: str, at: Point, size: float) -> Draw:
    return _sprites([(name, "#ffffff")], at, size)


def _sprites(
    layers: Sequence[tuple[str, str]], at: Point, size: float, offset: Point = (0, 0)
) -> Draw:
    def draw(scene: Scene, _fraction: float) -> None:
        for name, tint in layers:
            scene.sprite(name, at, size, offset=offset, tint=tint)

    return draw


def _pose_in(flight: Flight, fraction: float) -> Pose:
    return flight[round(fraction * (len(flight) - 1))]


def _falling(flight: Flight, fraction: float) -> Pose:
    return _pose_in(flight, fraction)._replace(opacity=_fading(fraction))


def _fading(fraction: float) -> float:
    return min(1.0, (1 - fraction) * 3)
