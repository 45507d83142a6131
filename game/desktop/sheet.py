"""The whole interface as one texture, repainted only where its marks change."""

from collections.abc import Sequence

from arcade import ArcadeContext
from arcade.gl.geometry import quad_2d_fs

import assets
from game.desktop.painting import forget_pictures, paint, stale_regions
from game.ui.geometry import Rect, merged
from game.ui.marks import Mark

_SHADERS = assets.FOLDER / "shaders"


class Sheet:
    def __init__(self, context: ArcadeContext) -> None:
        self._context = context
        self._quad = quad_2d_fs()
        self._program = context.program(
            vertex_shader=(_SHADERS / "sheet.vert").read_text(),
            fragment_shader=(_SHADERS / "sheet.frag").read_text(),
        )
        self._texture = context.texture((1, 1))
        self._marks: Sequence[Mark] = ()
        self._covered: list[Rect] = []

    def show(self, marks: Sequence[Mark], size: tuple[int, int]) -> None:
        if self._texture.size != size:
            nearest = self._context.NEAREST
            blank = bytes(4 * size[0] * size[1])
            self._texture = self._context.texture(size, data=blank, filter=(nearest, nearest))
            self._marks, self._covered = (), []
        if marks is self._marks:
            return
        # The board is then being drawn while the interface is painted.
        self._context.flush()
        regions = stale_regions(self._marks, marks)
        # A change that is clear of the edges of what is covered cannot move them.
        if not all(any(area.inset(1).contains(r) for area in self._covered) for r in regions):
            self._covered = merged(mark.visible for mark in marks)
        # All are painted first, since a write may wait for what is being drawn.
        for region, picture in [(region, paint(marks, region)) for region in regions]:
            self._texture.write(picture.tobytes(), viewport=region)
        self._marks = marks

    def forget(self) -> None:
        forget_pictures()
        self._texture = self._context.texture((1, 1))

    def draw(self) -> None:
        """Blending is the dear part of software rendering, so clear areas are left out."""
        self._texture.use(0)
        self._program["size"] = self._texture.size
        self._context.blend_func = self._context.ONE, self._context.ONE_MINUS_SRC_ALPHA
        with self._context.enabled(self._context.BLEND):
            for region in self._covered:
                self._program["region"] = region
                self._quad.render(self._program)
        self._context.blend_func = self._context.BLEND_DEFAULT
