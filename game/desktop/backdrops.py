"""Running a backdrop's shader over the viewport."""

import functools

from arcade import ArcadeContext
from arcade.gl import Program, Texture2D
from arcade.gl.geometry import quad_2d_fs

from game.board.backdrop import Backdrop, shader_source


class Backdrops:
    def __init__(self, context: ArcadeContext) -> None:
        self._context = context
        self._quad = quad_2d_fs()
        self._compiled = functools.lru_cache(maxsize=16)(self._compile)
        self._uploaded = functools.lru_cache(maxsize=8)(self._upload)

    def draw(self, backdrop: Backdrop) -> None:
        program = self._compiled(backdrop.shader)
        for name, value in backdrop.uniforms.items():
            program.set_uniform_safe(name, value)
        for unit, (name, rows) in enumerate(backdrop.textures.items()):
            self._uploaded(rows).use(unit)
            program.set_uniform_safe(name, unit)
        self._quad.render(program)

    def _compile(self, fragment_shader: str) -> Program:
        vertex_shader = shader_source("backdrop.vert")
        return self._context.program(vertex_shader=vertex_shader, fragment_shader=fragment_shader)

    def _upload(self, rows: tuple[bytes, ...]) -> Texture2D:
        """In four channels, which a software renderer blends faster than it does one."""
        size, clamp = (len(rows[0]), len(rows)), self._context.CLAMP_TO_EDGE
        texels = bytearray(4 * size[0] * size[1])
        texels[::4] = b"".join(rows)
        return self._context.texture(size, data=bytes(texels), wrap_x=clamp, wrap_y=clamp)
