"""The GPU's copies of sprites and board labels."""

import functools
from pathlib import Path

import arcade
from arcade.hitbox import algo_bounding_box
from arcade.texture_atlas import DefaultTextureAtlas
from PIL import Image
from pyglet import gl

from game.board.scene import STROKE, Caption
from game.desktop.painting import open_picture, paint
from game.ui.gallery import Gallery
from game.ui.geometry import Rect
from game.ui.lettering import width_of
from game.ui.marks import Box, Mark, Words


class Textures:
    """Sprites are mipmapped, so they stay smooth when small. Labels are drawn at their own size."""

    def __init__(self) -> None:
        self.sprite_atlas = DefaultTextureAtlas((2048, 2048), border=16)
        self.label_atlas = DefaultTextureAtlas((1024, 1024))
        self._sprites: dict[Path | str, arcade.Texture] = {}
        self._mipmaps_stale = False
        self.caption = functools.lru_cache(maxsize=400)(_caption)

    def sprite(self, gallery: Gallery, name: str) -> arcade.Texture:
        source = name if name == STROKE else gallery.file(name)
        if source not in self._sprites:
            picture = open_picture(source) if isinstance(source, Path) else _stroke()
            texture = self._sprites[source] = _texture(picture)
            self.sprite_atlas.add(texture)
            self._mipmaps_stale = True
        return self._sprites[source]

    def prepare(self) -> None:
        """A texture added since the last mipmaps were built would be invisible when small."""
        if self._mipmaps_stale:
            self.sprite_atlas.texture.build_mipmaps(max_level=4)
            # Always shrink the larger level, and never stretch the smaller, which would blur.
            self.sprite_atlas.texture.use(0)
            gl.glTexParameterf(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_LOD_BIAS, -0.5)
            self._mipmaps_stale = False

    def forget(self) -> None:
        self._sprites.clear()


def _texture(picture: Image.Image) -> arcade.Texture:
    return arcade.Texture(picture, hit_box_algorithm=algo_bounding_box)


def _stroke() -> Image.Image:
    picture = Image.new("RGBA", (8, 8), "#ffffff00")
    picture.paste("#ffffff", (0, 2, 8, 6))
    return picture


def _caption(caption: Caption) -> arcade.Texture:
    text, font, colour, fill = caption
    wide, height = width_of(text, font) + 1, font.line_height + 2
    whole = Rect(0, 0, max(height, wide + round(height * 0.6)) if fill else wide + 2, height)
    line = Rect((whole.width - wide + 1) // 2, 1, wide, font.line_height)
    pill = Mark(Box(fill, height // 2), whole, whole)
    shadow = Mark(Words(text, font, "#00000070"), lower := line._replace(y=2), lower)
    marks = pill if fill else shadow, Mark(Words(text, font, colour), line, line)
    return _texture(paint(marks, whole).convert("RGBA"))
