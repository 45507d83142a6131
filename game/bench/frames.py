"""Frame times while panning, and the bare Arcade scene that they are compared with."""

import functools
import math
from collections.abc import Callable, Iterator
from statistics import median

import arcade
import pyglet

import assets
from ecs import Match
from game.bench.kit import Row, milliseconds, percentile
from game.play.board_screen import BoardScreen
from game.shell.window import GameWindow
from game.ui.marks import Words

_SMOOTH_FRAME = 1000 / 60
_WARM_UP_FRAMES = 10
_PAN_RADIUS = 90


class Frames:
    def __init__(self, window: GameWindow, count: int) -> None:
        self._window, self._count = window, count
        window.set_vsync(False)
        pyglet.font.add_file(str(assets.FOLDER / "fonts" / "Inter-Regular.otf"))

    def pan(self, match: Match) -> list[float]:
        """Drag the board round in circles with the mouse."""
        window = self._window
        screen = window.app.go.play(match, keep=False)
        window.settle()
        x, y = screen.camera.clear.centre
        window.app.router.mouse_down((x + _PAN_RADIUS, y), primary=True)

        def frame(dx: float, dy: float) -> None:
            window.app.router.mouse_moved((x + dx, y + dy))
            window.tick(1 / 60)

        times = self._time(frame)
        window.app.router.release_all()
        return times

    def rows(self, title: str, match: Match) -> Iterator[Row]:
        ours = self.pan(match)
        bare, sprites, labels = self._bare()
        against = f"bare Arcade, {sprites} sprites and {labels} labels"
        limit = max(_SMOOTH_FRAME, 1.5 * median(bare))
        yield Row(
            f"{title}: panning frame, median", median(ours), "ms", median(bare), against, limit
        )
        slow, bare_slow = percentile(ours, 99), percentile(bare, 99)
        yield Row(f"{title}: panning frame, 99th", slow, "ms", bare_slow, against, 2 * limit)

    def _bare(self) -> tuple[list[float], int, int]:
        """As many sprites as are in view, at their sizes, and as many labels, in one batch."""
        window = self._window
        screen = window.app.screen
        assert isinstance(screen, BoardScreen)
        camera = screen.camera
        texture = arcade.load_texture(assets.FOLDER / "sprites" / "ui" / "logo.png")
        sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        texts = [m.look.text for m in window.app.sheet.marks if isinstance(m.look, Words)]
        for item in screen.board.items():
            x, y = camera.to_pixel((item.x + camera.origin[0], item.y + camera.origin[1]))
            if not camera.viewport.holds(x, y):
                continue
            if isinstance(item.picture, str):
                sprite = arcade.Sprite(texture, center_x=x, center_y=y, angle=item.angle)
                sprite.size = item.width * camera.zoom, (item.height or item.width) * camera.zoom
                sprites.append(sprite)
            else:
                texts.append(item.picture.text)
        batch = pyglet.graphics.Batch()
        labels = [
            arcade.Text(
                text, n // 40 * 300, n % 40 * 18, font_size=10, font_name="Inter", batch=batch
            )
            for n, text in enumerate(texts)
        ]
        lens, still = arcade.Camera2D(), arcade.Camera2D()

        def frame(dx: float, dy: float) -> None:
            window.clear()
            lens.position = window.width / 2 + dx, window.height / 2 + dy
            lens.use()
            sprites.draw()
            still.use()
            batch.draw()
            window.flip()

        return self._time(frame), len(sprites), len(labels)

    def _time(self, frame: Callable[[float, float], None]) -> list[float]:
        def finished(angle: float) -> None:
            frame(_PAN_RADIUS * math.cos(angle), _PAN_RADIUS * math.sin(angle))
            self._window.ctx.finish()

        angles = (n / 15 for n in range(_WARM_UP_FRAMES + self._count))
        return [milliseconds(functools.partial(finished, a)) for a in angles][_WARM_UP_FRAMES:]
