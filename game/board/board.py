"""The board as a whole: it asks for scenes when they are stale, and draws them under the camera."""

from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter

import arcade
from arcade.types import LBWH

from game.board.camera import Area, Camera
from game.board.effects import Effects
from game.board.scene import Item, Scene
from game.board.stage import SLIDE_SECONDS, Stage
from game.board.textures import Textures
from game.ui.gallery import Gallery
from game.ui.theme import Theme

Describe = Callable[[Scene], None]

# The stages: what stands on the board, what follows the cursor, and what moves on every frame.
_THINGS, _MARKS, _FLEETING = _ALL = range(3)


class Board:
    """Panning redraws batches that are already on the GPU; nothing is described again."""

    def __init__(
        self,
        textures: Textures,
        gallery: Gallery,
        camera: Camera,
        things: Describe,
        marks: Describe,
        edges: Describe,
    ) -> None:
        self.camera = camera
        self.effects = Effects()
        self._textures = textures
        self._edges = edges
        self._describers = things, marks, self._describe_frame
        self._stages = [Stage(textures, gallery) for _ in self._describers]
        self._stale = set(_ALL)
        self._animate = False
        self._area = Area(0, 0, -1, -1)
        self._described_for: object = None
        self._lens = arcade.Camera2D()

    @property
    def animating(self) -> bool:
        return self._animate or self._stages[_THINGS].moving or self.effects.moving

    def items(self) -> Iterator[Item]:
        """Every sprite and label on the GPU."""
        for stage in self._stages:
            yield from stage.items()

    def changed(self, *, animate: bool) -> None:
        self._stale = set(_ALL)
        self._animate |= animate

    def marks_changed(self) -> None:
        self._stale.add(_MARKS)

    def skip_ahead(self) -> None:
        self._animate = False
        self._stages[_THINGS].update(SLIDE_SECONDS)
        self.effects.clear()

    def update(self, theme: Theme, seconds: float) -> None:
        if self._animate:
            self._describe(theme, [_THINGS])
        self._stages[_THINGS].update(seconds)
        self.effects.update(seconds)

    def draw(self, theme: Theme, backdrop: Callable[[], None]) -> None:
        self._stale.add(_FLEETING)
        self._describe(theme, _ALL)
        self._use_camera()
        backdrop()
        self._textures.prepare()
        passes = [each for stage in self._stages for each in stage.passes()]
        for _, draw in sorted(passes, key=itemgetter(0)):
            draw()

    def _describe(self, theme: Theme, stages: Sequence[int]) -> None:
        camera, seen = self.camera, self.camera.visible()
        covered = self._area.holds(seen[:2]) and self._area.holds(seen[2:])
        if not covered or self._described_for != (camera.origin, camera.final_zoom):
            self._area = seen.grown(4 + (seen.right - seen.left) // 3)
            self._described_for = camera.origin, camera.final_zoom
            self._stale = set(_ALL)
        for n in stages:
            if n in self._stale:
                scene = Scene(camera, theme, self._area)
                self._describers[n](scene)
                self._stages[n].show(scene, animate=self._animate and n == _THINGS)
                self._stale.remove(n)
        self._animate = False

    def _describe_frame(self, scene: Scene) -> None:
        self._edges(scene)
        self.effects.describe(scene)

    def _use_camera(self) -> None:
        window, camera, lens = arcade.get_window(), self.camera, self._lens
        # Our pixels are the framebuffer's; Arcade's are the window's, which HiDPI halves.
        ratio = window.get_pixel_ratio()
        x, _, width, height = (length / ratio for length in camera.viewport)
        lens.viewport = LBWH(x, window.height - camera.viewport.bottom / ratio, width, height)
        lens.zoom = 1
        lens.projection = LBWH(-width / 2, -height / 2, width, height)
        lens.zoom = camera.zoom / ratio
        lens.position = camera.x, camera.y
        lens.use()
