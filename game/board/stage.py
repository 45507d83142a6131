"""Scenes as GPU sprite batches, with whatever moved between two scenes sliding there."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import arcade
from arcade.shape_list import Shape, ShapeElementList, create_triangles_filled_with_colors

from game.board.scene import Item, Polygon, Scene
from game.board.textures import Textures
from game.ui.gallery import Gallery

SLIDE_SECONDS = 0.2

#: Something to draw, with its place in the order: (z, polygons < sprites < labels).
Pass = tuple[tuple[float, int], Callable[[], None]]


class _Batch:
    """Sprites that are reused by position, and touched only when their item differs."""

    def __init__(self, stage: "Stage", *, labels: bool) -> None:
        textures = stage.textures
        atlas = textures.label_atlas if labels else textures.sprite_atlas
        self._stage = stage
        self._sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(atlas=atlas)
        self.items: list[Item] = []
        # Blending two mipmap levels would nearly double the cost of software rendering.
        smooth = atlas.ctx.LINEAR_MIPMAP_NEAREST, atlas.ctx.LINEAR
        # A label is rendered at its size on screen, and any filtering would only blur it.
        self.draw = partial(self._sprites.draw, filter=None if labels else smooth, pixelated=labels)

    def show(self, items: Sequence[Item]) -> None:
        while len(self.items) > len(items):
            self.items.pop()
            self._sprites.pop()
        for slot, item in enumerate(items):
            if slot == len(self.items) or self.items[slot] != item:
                self.put(slot, item)

    def put(self, slot: int, item: Item) -> None:
        texture = self._stage.texture_of(item)
        if slot == len(self.items):
            self.items.append(item)
            self._sprites.append(arcade.Sprite(texture))
        self.items[slot] = item
        sprite = self._sprites[slot]
        sprite.texture = texture
        if isinstance(item.picture, str):
            sprite.size = item.width, item.height or item.width * texture.height / texture.width
        else:
            sprite.size = item.width * texture.width, item.width * texture.height
        sprite.position = item.x, item.y
        sprite.angle = item.angle
        sprite.color = item.colour


class _Tween(NamedTuple):
    batch: _Batch
    slot: int
    start: Item
    end: Item

    def at(self, fraction: float) -> Item:
        start, end, left = self.start, self.end, (1 - fraction) ** 3

        def blend(first: float, last: float) -> float:
            return last + (first - last) * left

        return end._replace(
            x=blend(start.x, end.x),
            y=blend(start.y, end.y),
            width=blend(start.width, end.width),
            height=blend(start.height, end.height),
            colour=(*end.colour[:3], round(blend(start.colour[3], end.colour[3]))),
        )


class Stage:
    """Shows one scene after another."""

    def __init__(self, textures: Textures, gallery: Gallery) -> None:
        self.textures = textures
        self._gallery = gallery
        self._batches: dict[tuple[float, int], _Batch] = {}
        self._shapes: dict[float, tuple[list[Polygon], ShapeElementList[Shape]]] = {}
        self._keyed: dict[Hashable, Item] = {}
        self._tweens: list[_Tween] = []
        self._elapsed = 0.0

    @property
    def moving(self) -> bool:
        return bool(self._tweens)

    def texture_of(self, item: Item) -> arcade.Texture:
        if isinstance(item.picture, str):
            return self.textures.sprite(self._gallery, item.picture)
        return self.textures.caption(item.picture)

    def show(self, scene: Scene, *, animate: bool = False) -> None:
        """Without `animate`, anything already sliding carries on if its goal is unchanged."""
        groups = {(z, 1): items for z, items in scene.sprites.items()}
        groups |= {(z, 2): items for z, items in scene.labels.items()}
        for order in groups.keys() - self._batches.keys():
            self._batches[order] = _Batch(self, labels=order[1] == 2)
        under_way = {tween.end: tween for tween in self._tweens}
        before = self._keyed | {end.key: t.at(self._fraction) for end, t in under_way.items()}
        self._keyed, self._tweens = {}, []
        if animate:
            self._elapsed = 0.0
        for order, batch in self._batches.items():
            items = groups.get(order, ())
            batch.show(items)
            for slot, item in enumerate(items):
                if item.key is None:
                    continue
                self._keyed[item.key] = item
                if animate:
                    start = _start_of(item, before.get(item.key))
                else:
                    start = under_way[item].start if item in under_way else None
                if start is not None:
                    self._tweens.append(_Tween(batch, slot, start, item))
        self._show_polygons(scene)
        self.update(0)

    def update(self, seconds: float) -> None:
        self._elapsed += seconds
        for tween in self._tweens:
            tween.batch.put(tween.slot, tween.at(self._fraction))
        if self._fraction == 1:
            self._tweens = []

    def items(self) -> Iterator[Item]:
        for batch in self._batches.values():
            yield from batch.items

    def passes(self) -> Iterator[Pass]:
        yield from (((z, 0), shapes.draw) for z, (_, shapes) in self._shapes.items())
        yield from ((order, batch.draw) for order, batch in self._batches.items())

    @property
    def _fraction(self) -> float:
        return min(1.0, self._elapsed / SLIDE_SECONDS)

    def _show_polygons(self, scene: Scene) -> None:
        kept, self._shapes = self._shapes, {}
        for z, polygons in scene.polygons.items():
            unchanged = z in kept and kept[z][0] == polygons
            self._shapes[z] = kept[z] if unchanged else (polygons, _triangulate(polygons))


def _start_of(item: Item, before: Item | None) -> Item | None:
    if before is not None:
        moved = (before.x, before.y) != (item.x, item.y)
        return item._replace(x=before.x, y=before.y) if moved else None
    if item.entrance is None:
        return None
    scale = {"drop": 1.5, "grow": 0.2, "fade": 1.0}[item.entrance]
    clear = (*item.colour[:3], 0)
    return item._replace(width=item.width * scale, height=item.height * scale, colour=clear)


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
