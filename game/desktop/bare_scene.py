"""The benchmark's baseline: a frame's worth of sprites and labels, in plain Arcade."""

import arcade
import pyglet

import assets
from game.shell.frame import Frame
from game.ui.marks import Words


class BareScene:
    """As many sprites as are in view, at their sizes, and as many labels, in one batch."""

    def __init__(self, window: arcade.Window, frame: Frame) -> None:
        assert frame.board is not None
        pyglet.font.add_file(str(assets.FOLDER / "fonts" / "Inter-Regular.otf"))
        texture = arcade.load_texture(assets.FOLDER / "sprites" / "ui" / "logo.png")
        self.sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        texts = [mark.look.text for mark in frame.marks if isinstance(mark.look, Words)]
        camera = frame.board.camera
        for item in (item for drawing in frame.board.now() for item in drawing.items()):
            x, y = camera.to_pixel(item.x, item.y)
            if not camera.viewport.holds(x, y):
                continue
            if isinstance(item.picture, str):
                sprite = arcade.Sprite(texture, center_x=x, center_y=y, angle=item.angle)
                sprite.size = item.width * camera.zoom, (item.height or item.width) * camera.zoom
                self.sprites.append(sprite)
            else:
                texts.append(item.picture.text)
        batch = self._batch = pyglet.graphics.Batch()
        self.labels = [
            arcade.Text(
                text, n // 40 * 300, n % 40 * 18, font_size=10, font_name="Inter", batch=batch
            )
            for n, text in enumerate(texts)
        ]
        self._window = window
        self._lens, self._still = arcade.Camera2D(), arcade.Camera2D()

    def draw(self, dx: float, dy: float) -> None:
        """One frame, panned this far."""
        window = self._window
        window.clear()
        self._lens.position = window.width / 2 + dx, window.height / 2 + dy
        self._lens.use()
        self.sprites.draw()
        self._still.use()
        self._batch.draw()
        window.flip()
