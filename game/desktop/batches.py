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
    """An item keeps its sprite for as long as it is shown, wherever it moves in the order."""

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
        if items == self._items:
            return
        # In reverse, so that twins keep their order.
        spare: dict[Item, list[arcade.Sprite]] = {}
        for item, sprite in zip(self._items[::-1], self._sprites.sprite_list[::-1], strict=True):
            spare.setdefault(item, []).append(sprite)
        kept = [twins.pop() if (twins := spare.get(item)) else None for item in items]
        unused = [sprite for twins in spare.values() for sprite in twins]
        wanted = [
            self._sprite_for(item, unused) if sprite is None else sprite
            for item, sprite in zip(items, kept, strict=True)
        ] + unused
        if wanted != self._sprites.sprite_list:
            self._sprites.sort(key={sprite: n for n, sprite in enumerate(wanted)}.__getitem__)
        for _ in unused:
            self._sprites.pop()
        self._items = items

    def _sprite_for(self, item: Item, unused: list[arcade.Sprite]) -> arcade.Sprite:
        if isinstance(item.picture, str):
            texture = self._textures.sprite(self._gallery, item.picture)
            size = item.width, item.height or item.width * texture.height / texture.width
        else:
            texture = self._textures.caption(item.picture)
            size = item.width * texture.width, item.width * texture.height
        if unused:
            sprite = unused.pop()
        else:
            self._sprites.append(sprite := arcade.Sprite(texture))
        sprite.texture = texture
        sprite.size = size
        sprite.position = item.x, item.y
        sprite.angle = item.angle
        sprite.color = item.colour
        return sprite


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
