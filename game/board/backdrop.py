"""What lies behind the sprites: one fragment shader over the whole viewport."""

import functools
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from typing import Any, NamedTuple

import assets
from game.board.camera import Camera
from game.ui.theme import Theme, rgba


class Backdrop(NamedTuple):
    #: A fragment shader in GLSL 330, to follow assets/shaders/backdrop.vert.
    shader: str
    #: Numbers and tuples of them. With a camera they include `area`, for the vertex shader.
    uniforms: Mapping[str, Any]
    #: For each sampler, rows of grey levels, bottom row first.
    textures: Mapping[str, tuple[bytes, ...]]


_recording: ContextVar[list[Backdrop]] = ContextVar("backdrops")


def recorded(describe: Callable[[], object]) -> tuple[Backdrop, ...]:
    """What `describe` asks of `draw_backdrop`."""
    token = _recording.set([])
    try:
        describe()
        return tuple(_recording.get())
    finally:
        _recording.reset(token)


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
    if camera is not None:
        half = camera.viewport.width / camera.zoom / 2, camera.viewport.height / camera.zoom / 2
        uniforms["area"] = camera.x, camera.y, *half
    _recording.get([]).append(Backdrop(fragment_shader, uniforms, dict(textures or {})))


def draw_glow(theme: Theme) -> None:
    edge, middle = shader_colour(theme.background), shader_colour(theme.glow)
    draw_backdrop(shader_source("glow.frag"), edge=edge, middle=middle)
