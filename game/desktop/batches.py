"""Drawings as GPU batches, which are touched only where an item differs from the last."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import arcade
from arcade.shape_list import Shape, ShapeElementList, create_triangles_filled_with_colors

from game.board.scene import Drawing, Item, Polygon
from game.desktop.textures import Textures
from game.ui.gallery import Gallery

_POLYGONS, _SPRITES, _LABELS = range(3)

#: Something to draw, with its place in the order: (z, polygons < sprites < labels).
Pass = tuple[tuple[float, int], Callable[[], None]]


class _Batch:
    """Sprites that are reused by position."""

    def __init__(self, textures: Textures, gallery: Gallery, *, labels: bool) -> None:
        atlas = textures.label_atlas if labels else textures.sprite_atlas
        self._textures, self._gallery = textures, gallery
        self._sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(atlas=atlas)
        self._items: Sequence[Item] = ()
        # Blending two mipmap levels would nearly double the cost of software rendering.
        smooth = atlas.ctx.LINEAR_MIPMAP_NEAREST, atlas.ctx.LINEAR
        # A label is rendered at its size on screen, and any filtering would only blur it.
        self.draw = partial(self._sprites.draw, filter=None if labels else smooth, pixelated=labels)

    def show(self, items: Sequence[Item]) -> None:
        before, self._items = self._items, items
        for _ in range(len(before) - len(items)):
            self._sprites.pop()
        for slot, item in enumerate(items):
            if slot >= len(before) or before[slot] != item:
                self._put(slot, item)

    def _put(self, slot: int, item: Item) -> None:
        if isinstance(item.picture, str):
            texture = self._textures.sprite(self._gallery, item.picture)
            size = item.width, item.height or item.width * texture.height / texture.width
        else:
            texture = self._textures.caption(item.picture)
            size = item.width * texture.width, item.width * texture.height
        if slot == len(self._sprites):
            self._sprites.append(arcade.Sprite(texture))
        sprite = self._sprites[slot]
        sprite.texture = texture
        sprite.size = size
        sprite.position = item.x, item.y
        sprite.angle = item.angle
        sprite.color = item.colour


class Batches:
    """Shows one drawing after another."""

    def __init__(self, textures: Textures, gallery: Gallery) -> None:
        self._new_batch = partial(_Batch, textures, gallery)
        self._drawing: Drawing | None = None
        self._batches: dict[tuple[float, int], _Batch] = {}
        self._shapes: dict[float, tuple[Sequence[Polygon], ShapeElementList[Shape]]] = {}

    def show(self, drawing: Drawing) -> None:
        if drawing is self._drawing:
            return
        self._drawing = drawing
        groups = {(z, _SPRITES): items for z, items in drawing.sprites.items() if items}
        groups |= {(z, _LABELS): items for z, items in drawing.labels.items() if items}
        for order in groups.keys() - self._batches.keys():
            self._batches[order] = self._new_batch(labels=order[1] == _LABELS)
        for order, batch in self._batches.items():
            batch.show(groups.get(order, ()))
        kept, self._shapes = self._shapes, {}
        for z, polygons in drawing.polygons.items():
            unchanged = z in kept and kept[z][0] == polygons
            self._shapes[z] = kept[z] if unchanged else (polygons, _triangulate(polygons))

    def passes(self) -> Iterator[Pass]:
        yield from (((z, _POLYGONS), shapes.draw) for z, (_, shapes) in self._shapes.items())
        yield from ((order, batch.draw) for order, batch in self._batches.items())


def _triangulate(polygons: Sequence[Polygon]) -> ShapeElementList[Shape]:
    points, colours = [], []
    for corners, edge, middle in polygons:
        centre = tuple(sum(axis) / len(corners) for axis in zip(*corners, strict=True))
        for n, corner in enumerate(corners):
            points += [(centre[0], centre[1]), corners[n - 1], corner]
            colours += [middle, edge, edge]
    shapes: ShapeElementList[Shape] = ShapeElementList()
    shapes.append(create_triangles_filled_with_colors(points, colours))
    return shapes
