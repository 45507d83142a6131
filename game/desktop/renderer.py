"""Drawing a `Frame` with OpenGL."""

import functools
from operator import itemgetter

import arcade
from arcade.types import LBWH

from game.board.board import BoardFrame
from game.board.camera import Viewpoint
from game.desktop.backdrops import Backdrops
from game.desktop.batches import Batches
from game.desktop.sheet import Sheet
from game.desktop.textures import Textures
from game.shell.frame import Frame
from game.ui.gallery import Gallery


class Renderer:
    def __init__(self, window: arcade.Window) -> None:
        self._window = window
        self._backdrops = Backdrops(window.ctx)
        self._sheet = Sheet(window.ctx)
        self._lens = arcade.Camera2D(window=window)
        #: One for each drawing of the board, with the pictures of this gallery.
        self._batches: list[Batches] = []
        self._gallery: Gallery | None = None

    def draw(self, frame: Frame) -> None:
        if frame.gallery is not self._gallery:
            self._gallery, self._batches = frame.gallery, []
        self._use_whole_window()
        if not frame.backdrops:
            self._window.clear()
        if frame.board:
            self._use_camera(frame.board.camera)
        for backdrop in frame.backdrops:
            self._backdrops.draw(backdrop)
        if frame.board:
            self._draw_board(frame.board, frame.gallery)
            self._use_whole_window()
        self._sheet.show(frame.marks, frame.size)
        self._sheet.draw()

    def forget_art(self) -> None:
        self._textures.forget()
        self._sheet.forget()
        self._batches = []

    @functools.cached_property
    def _textures(self) -> Textures:
        """Made when first needed, since the menus need no atlas."""
        return Textures()

    def _draw_board(self, board: BoardFrame, gallery: Gallery) -> None:
        drawings = board.now()
        # Kept only once they are whole, so that an error leaves no half-filled batch behind.
        all_batches = self._batches or [Batches(self._textures, gallery) for _ in drawings]
        self._batches = []
        for batches, drawing in zip(all_batches, drawings, strict=True):
            batches.show(drawing)
        self._batches = all_batches
        self._textures.prepare()
        passes = [each for batches in all_batches for each in batches.passes()]
        for _, draw in sorted(passes, key=itemgetter(0)):
            draw()

    def _use_camera(self, camera: Viewpoint) -> None:
        window, lens = self._window, self._lens
        # Our pixels are the framebuffer's; Arcade's are the window's, which HiDPI halves.
        ratio = window.get_pixel_ratio()
        x, _, width, height = (length / ratio for length in camera.viewport)
        lens.viewport = LBWH(x, window.height - camera.viewport.bottom / ratio, width, height)
        lens.zoom = 1
        lens.projection = LBWH(-width / 2, -height / 2, width, height)
        lens.zoom = camera.zoom / ratio
        lens.position = camera.x, camera.y
        lens.use()

    def _use_whole_window(self) -> None:
        self._window.ctx.viewport = 0, 0, *self._window.get_size()
        self._window.ctx.scissor = None
