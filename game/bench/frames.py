"""Frame times while panning, and the bare Arcade scene that they are compared with."""

import functools
import math
from collections.abc import Callable, Iterator
from statistics import median

from ecs import Command, Match
from game.bench.kit import Measurement, milliseconds, percentile
from game.desktop.arcade_window import GameWindow
from game.desktop.bare_scene import BareScene

_SMOOTH_FRAME = 1000 / 60
_WARM_UP_FRAMES = 10
_PAN_RADIUS = 90


class Frames:
    def __init__(self, window: GameWindow, count: int) -> None:
        self._window, self._count = window, count
        window.set_vsync(False)

    def pan(self, match: Match) -> list[float]:
        """Drag the board round in circles with the mouse."""
        window = self._window
        screen = window.navigator.play(match, keep=False)
        window.app.settle()
        # Or a drag that began on a piece would carry it, and not pan.
        screen.view.grab = lambda square: None  # type: ignore[method-assign]
        x, y = screen.camera.clear.centre
        window.app.router.mouse_down((x + _PAN_RADIUS, y), primary=True)

        def frame(dx: float, dy: float) -> None:
            window.app.router.mouse_moved((x + dx, y + dy))
            window.tick(1 / 60)

        times = self._time(frame)
        window.app.router.release_all()
        return times

    def measure(self, title: str, match: Match) -> Iterator[Measurement]:
        ours = self.pan(match)
        scene = BareScene(self._window, self._window.app.frame())
        bare = self._time(scene.draw)
        against = f"bare Arcade, {len(scene.sprites)} sprites and {len(scene.labels)} labels"
        limit = max(_SMOOTH_FRAME, 1.5 * median(bare))
        yield Measurement(
            f"{title}: panning frame, median", median(ours), "ms", median(bare), against, limit
        )
        slow, bare_slow = percentile(ours, 99), percentile(bare, 99)
        yield Measurement(
            f"{title}: panning frame, 99th", slow, "ms", bare_slow, against, 2 * limit
        )

    def after_commands(self, title: str, match: Match, count: int) -> Iterator[Measurement]:
        """Follow the hints. Each command is timed until its first frame is drawn."""
        panning, window = median(self.pan(match)), self._window
        screen = window.navigator.play(match, keep=False)
        where = f"{title}, from {match.ruleset.table.round_name} {match.world.progress.round}"

        def shown(command: Command) -> None:
            screen.play(command)
            window.tick(1 / 60)
            window.ctx.finish()

        frames: list[float] = []
        undos = []
        while len(frames) < count:
            window.app.settle()
            window.tick(1 / 60)
            if not screen.can_act:
                break
            command = next(filter(None, screen.session.hint()))
            frames.append(milliseconds(functools.partial(shown, command)))
            if match.undoable:
                undos.append(milliseconds(match.undo))
                match.play(command)
                screen.session.show([])
        figures = ("frame after a command", frames, 50, 1.5), ("undo", undos, 95, 2)
        for name, times, rank, most in figures:
            if len(times) > 1:
                figure, spent = f"{where}: {name}, {rank}th", percentile(times, rank)
                yield Measurement(figure, spent, "ms", panning, "a panning frame", most * panning)

    def _time(self, frame: Callable[[float, float], None]) -> list[float]:
        def finished(angle: float) -> None:
            frame(_PAN_RADIUS * math.cos(angle), _PAN_RADIUS * math.sin(angle))
            self._window.ctx.finish()

        angles = (n / 15 for n in range(_WARM_UP_FRAMES + self._count))
        return [milliseconds(functools.partial(finished, a)) for a in angles][_WARM_UP_FRAMES:]
