"""A description of what is on the board, which a view fills in and a front end draws."""

import copy
import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

import ecs
from ecs import Square
from game.board.camera import Area, Camera, Point
from game.ui.face_layout import CARD_SHAPE, LEAST_ON_A_CARD, lay_out
from game.ui.faces import Faces
from game.ui.gallery import Gallery
from game.ui.geometry import Rect
from game.ui.lettering import Font
from game.ui.marks import Box, Words
from game.ui.pieces import LIGHT, Piece, icon_pieces
from game.ui.theme import Face, Rgba, Theme, rgba

Entrance = Literal["drop", "grow", "fade"]

#: A soft-edged stroke, twice as wide as its solid core.
STROKE = "<stroke>"
_NO_FACES = Faces(Gallery({}))


class Caption(NamedTuple):
    text: str
    font: Font
    colour: str
    fill: str


class Item(NamedTuple):
    """One sprite or label, centred at a place in squares from the camera's origin."""

    picture: str | Caption
    x: float
    y: float
    #: For a caption, the squares to each of its pixels.
    width: float
    #: Zero keeps the picture's own shape.
    height: float
    angle: float
    colour: Rgba
    key: Hashable = None
    entrance: Entrance | None = None


# Twice as fast as `Item(...)`, and a board has a thousand.
_item: Callable[[tuple[object, ...]], Item] = functools.partial(tuple.__new__, Item)


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    edge: Rgba
    middle: Rgba


class Drawing(NamedTuple):
    """A finished scene: what is at each `z`."""

    polygons: Mapping[float, Sequence[Polygon]]
    sprites: Mapping[float, Sequence[Item]]
    labels: Mapping[float, Sequence[Item]]

    def items(self) -> Iterator[Item]:
        return itertools.chain(*self.sprites.values(), *self.labels.values())

    def without_keys(self) -> "Drawing":
        """A key is any object of a view's, which is not data and may say too much."""

        def plain(groups: Mapping[float, Sequence[Item]]) -> dict[float, list[Item]]:
            return {
                z: [
                    item if item.key is None else _item((*item[:7], None, item[8]))
                    for item in items
                ]
                for z, items in groups.items()
            }

        return Drawing(self.polygons, plain(self.sprites), plain(self.labels))


class Scene:
    """Lengths are in squares. Higher `z` is drawn later; within one `z`, polygons come first, then
    sprites and lines in the order given, then labels.
    """

    def __init__(
        self,
        camera: Camera,
        theme: Theme,
        area: Area,
        least_pixels: int = 0,
        faces: Faces | None = None,
    ) -> None:
        self._faces, self._least_on_a_card = faces or _NO_FACES, least_pixels or LEAST_ON_A_CARD
        self._origin = camera.origin
        self._theme = theme
        #: The squares worth describing: those in view, and a margin. Leave out the rest.
        self.area = area
        #: The length of one pixel, once the camera has settled.
        self.pixel = 1 / camera.final_zoom
        #: The size that smaller labels are raised to, on a touch screen. Elsewhere it is 0.
        self.least_text = least_pixels * self.pixel
        self.sprites: defaultdict[float, list[Item]] = defaultdict(list)
        self.labels: defaultdict[float, list[Item]] = defaultdict(list)
        self.polygons: defaultdict[float, list[Polygon]] = defaultdict(list)
        self._colours: dict[tuple[str, float], Rgba] = {}

    def sprite(
        self,
        name: str,
        at: Square | Point,
        size: float | Point = 1,
        *,
        z: float = 0,
        offset: Point = (0, 0),
        angle: float = 0,
        tint: str = "#ffffff",
        opacity: float = 1,
        key: Hashable = None,
        entrance: Entrance | None = None,
    ) -> None:
        """A picture `size` wide, or (wide, high), turned `angle` degrees clockwise.

        A sprite with a `key` slides when it next appears somewhere else, and makes its `entrance`
        when it is new. Keep fractions in `offset`, so that they survive on far squares.
        """
        width, height = size if isinstance(size, tuple) else (size, 0)
        x, y = self._place(at, offset)
        colour = self._colours.get((tint, opacity)) or self._colour(tint, opacity)
        self.sprites[z].append(_item((name, x, y, width, height, angle, colour, key, entrance)))

    def label(
        self,
        text: str,
        at: Square | Point,
        size: float = 0.3,
        colour: str = "text",
        *,
        z: float = 0,
        offset: Point = (0, 0),
        face: Face = "bold",
        fill: str = "",
        opacity: float = 1,
        key: Hashable = None,
    ) -> None:
        """One centred line, on a pill if it has a `fill`. It is left out when too small to read."""
        if text and round(size / self.pixel) >= 7:
            pixels = min(96, round(max(size, self.least_text) / self.pixel))
            theme = self._theme
            font = Font(face, pixels)
            caption = Caption(text[:120], font, theme.colour(colour), fill and theme.colour(fill))
            tint = self._colour("#ffffff", opacity)
            self.labels[z].append(
                Item(caption, *self._place(at, offset), self.pixel, 0, 0, tint, key)
            )

    def line(
        self,
        points: Sequence[Point],
        colour: str,
        width: float = 0.05,
        *,
        z: float = 0,
        at: Square = (0, 0),
        dash: float = 0,
        opacity: float = 1,
    ) -> None:
        """A line through points measured from `at`, in dashes `dash` long if that is given."""
        width, tint = max(width, 1.5 * self.pixel), self._colour(colour, opacity)
        items = self.sprites[z]
        placed = [self._place(at, point) for point in points]
        for (x, y), (to_x, to_y) in itertools.pairwise(placed):
            dx, dy = to_x - x, to_y - y
            length, angle = math.hypot(dx, dy), -math.degrees(math.atan2(dy, dx))
            pieces = max(1, round(length / dash / 1.7)) if dash else 1
            piece = length / pieces / 1.7 if dash else length + width / 2
            for n in range(pieces):
                along = (n + 0.5) / pieces
                items.append(
                    Item(STROKE, x + dx * along, y + dy * along, piece, 2 * width, angle, tint)
                )

    def polygon(
        self, points: Sequence[Point], colour: str, middle: str = "", *, z: float = 0
    ) -> None:
        """A shape, shading to `middle` at its centre. Outline it for a smooth edge.

        Its centre must see every corner, as it does in any convex shape.
        """
        corners = tuple(self._place(point, (0, 0)) for point in points)
        self.polygons[z].append(
            Polygon(corners, self._colour(colour), self._colour(middle or colour))
        )

    def card(
        self,
        card: str | ecs.Face,
        at: Square | Point,
        width: float = 0.66,
        *,
        height: float = 0,
        deck: str = "",
        z: float = 0,
        opacity: float = 1,
        key: Hashable = None,
    ) -> None:
        """A card with its face, or if it is "?" the back of `deck`, by default 1.4 times as high
        as it is wide. Cards that overlap each need a `z`.
        """
        sides = round(width / self.pixel), round((height or width * CARD_SHAPE) / self.pixel)
        pieces = lay_out(self._faces.design(card, deck), *sides, self._least_on_a_card).pieces
        self._pieces(pieces, sides, at, z, opacity, key)

    def token(
        self,
        token: str,
        at: Square | Point,
        size: float = 0.5,
        *,
        count: int | None = None,
        z: float = 0,
        opacity: float = 1,
        key: Hashable = None,
    ) -> None:
        """One of the game's tokens, by its id, with `count` written on it."""
        side, icon = max(1, round(size / self.pixel)), self._faces.icon(token)
        pieces = icon_pieces(icon, Rect(0, 0, side, side), LIGHT, self._least_on_a_card, count)
        self._pieces(pieces, (side, side), at, z, opacity, key)

    def part(self, draw: Callable[..., object], *values: Hashable) -> None:
        """Add what `draw(scene, *values)` does, which is remembered until the values differ.

        It is for much that seldom changes, such as terrain. `draw` must read nothing else.
        """
        setting = self._origin, self._theme, self.area, self.pixel, self.least_text, self._faces
        if not (kept := _kept(draw, values, setting)):
            blank = copy.copy(self)
            blank.sprites, blank.labels = defaultdict(list), defaultdict(list)
            blank.polygons = defaultdict(list)
            draw(blank, *values)
            kept += blank.drawing()
        groups: list[Any] = [self.polygons, self.sprites, self.labels]
        for mine, its in zip(groups, kept, strict=True):
            for z, things in its.items():
                mine[z] += things

    def drawing(self) -> Drawing:
        return Drawing(dict(self.polygons), dict(self.sprites), dict(self.labels))

    def _pieces(
        self,
        pieces: Sequence[Piece],
        sides: tuple[int, int],
        at: Point,
        z: float,
        opacity: float,
        key: Hashable,
    ) -> None:
        pixel, (middle_x, middle_y) = self.pixel, self._place(at, (0, 0))
        for n, (look, (left, top, wide, high)) in enumerate(pieces):
            x = middle_x + (left + (wide - sides[0]) / 2) * pixel
            y = middle_y - (top + (high - sides[1]) / 2) * pixel
            part = key if key is None or not n else (key, n)
            if isinstance(look, Words):
                # A clear pill takes the place of a label's shadow.
                caption = Caption(look.text, look.font, look.colour, "#00000000")
                white = self._colour("#ffffff", opacity)
                self.labels[z].append(Item(caption, x, y, pixel, 0, 0, white, part))
                continue
            if isinstance(look, Box):
                name = "ui/disc" if look.radius >= wide // 2 else "face/blank"
                name, tint = name if look.radius else "ui/square", look.fill
            else:
                name, tint = look.name, look.tint or "#ffffff"
            colour = self._colour(tint, opacity)
            self.sprites[z].append(Item(name, x, y, wide * pixel, high * pixel, 0, colour, part))

    def _place(self, at: Point, offset: Point) -> Point:
        return at[0] - self._origin[0] + offset[0], at[1] - self._origin[1] + offset[1]

    def _colour(self, colour: str, opacity: float = 1) -> Rgba:
        solid = rgba(self._theme.colour(colour))
        alpha = round(solid[3] * min(1.0, max(0.0, opacity)))
        return self._colours.setdefault((colour, opacity), (*solid[:3], alpha))


@functools.lru_cache(maxsize=512)
def _kept(*_key: Hashable) -> list[Any]:
    """Where the drawing of a part is kept."""
    return []
