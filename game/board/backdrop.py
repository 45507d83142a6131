"""What lies behind the sprites: one fragment shader over the whole viewport."""

import functools
from collections.abc import Mapping
from typing import Any

import arcade
from arcade.gl import Geometry, Program, Texture2D
from arcade.gl.geometry import quad_2d_fs

import assets
from game.board.camera import Camera
from game.ui.theme import Theme, rgba


@functools.cache
def shader_source(name: str) -> str:
    """The text of a file in assets/shaders."""
    return (assets.FOLDER / "shaders" / name).read_text(encoding="utf-8")


def shader_colour(colour: str) -> tuple[float, ...]:
    """A `#rrggbb` colour as a `vec3`."""
    return tuple(channel / 255 for channel in rgba(colour)[:3])


def draw_backdrop(
    fragment_shader: str,
    camera: Camera | None = None,
    *,
    textures: Mapping[str, tuple[bytes, ...]] | None = None,
    **uniforms: Any,
) -> None:
    """Fill the viewport. The shader may read `in vec2 screen`, from -1 to 1, and `in vec2 board`,
    in squares from `camera.origin`.

    Each of `textures` is rows of grey levels, bottom row first. The shader reads it as a smooth
    `sampler2D` of that name, with the level in `.r`.
    """
    context = arcade.get_window().ctx
    program, quad = _compiled(context, fragment_shader)
    for unit, (name, rows) in enumerate((textures or {}).items()):
        _uploaded(context, rows).use(unit)
        uniforms[name] = unit
    if camera is not None:
        half = camera.viewport.width / camera.zoom / 2, camera.viewport.height / camera.zoom / 2
        uniforms["area"] = camera.x, camera.y, *half
    for name, value in uniforms.items():
        program.set_uniform_safe(name, value)
    quad.render(program)


def draw_glow(theme: Theme) -> None:
    edge, middle = shader_colour(theme.background), shader_colour(theme.glow)
    draw_backdrop(shader_source("glow.frag"), edge=edge, middle=middle)


@functools.lru_cache(maxsize=16)
def _compiled(context: arcade.ArcadeContext, fragment_shader: str) -> tuple[Program, Geometry]:
    vertex_shader = shader_source("backdrop.vert")
    return context.program(
        vertex_shader=vertex_shader, fragment_shader=fragment_shader
    ), quad_2d_fs()


@functools.lru_cache(maxsize=8)
def _uploaded(context: arcade.ArcadeContext, rows: tuple[bytes, ...]) -> Texture2D:
    """In four channels, which a software renderer blends faster than it does one."""
    size, clamp = (len(rows[0]), len(rows)), context.CLAMP_TO_EDGE
    texels = bytearray(4 * size[0] * size[1])
    texels[::4] = b"".join(rows)
    return context.texture(size, data=bytes(texels), wrap_x=clamp, wrap_y=clamp)
