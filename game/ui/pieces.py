"""What faces are made of: boxes, words and sprites, which a screen, a board or paper can draw."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.ui.gallery import Gallery
from game.ui.geometry import Rect
from game.ui.lettering import Font, width_of
from game.ui.marks import Art, Box, Look, Words
from game.ui.theme import brightness

DARK, LIGHT = "#1f1a17", "#fffaf0"
#: Stands for an icon in a text, and is as wide as one, so that the text wraps like any other.
GAP = "\ufffc\u2009"


class Sprite(NamedTuple):
    name: str
    tint: str = ""
    #: Whether it covers its rectangle, as a pattern does. Otherwise it fits inside.
    covers: bool = False
    #: What a screen reader calls it.
    said: str = ""


Piece = tuple[Box | Words | Sprite, Rect]


class Icon(NamedTuple):
    """A token, or a sprite in a text."""

    sprite: str
    #: The colour of a blank shape. A picture has none.
    tint: str = ""
    #: A sprite or a letter on the shape.
    mark: str = ""
    name: str = ""

    @property
    def blank(self) -> bool:
        """Whether a figure can be written on it."""
        return bool(self.tint and not self.mark)


class Wording(NamedTuple):
    """A text with a `GAP` for each of its icons."""

    text: str
    icons: tuple[Icon, ...] = ()


def as_look(look: Box | Words | Sprite, gallery: Gallery) -> Look:
    if not isinstance(look, Sprite):
        return look
    # A picture with a radius covers its rectangle.
    return Art(gallery.file(look.name), look.tint, int(look.covers), name=look.said)


def is_sign(sprite: str) -> bool:
    """Whether it is one of the built-in icons, which are white and take any ink."""
    return sprite.startswith("ui/") and not sprite.startswith(("ui/card", "ui/logo"))


def ink_on(colour: str) -> str:
    return DARK if brightness(colour) > 160 else LIGHT


def centred(text: str, font: Font, colour: str, within: Rect) -> Piece:
    return Words(text, font, colour), within.centred(width_of(text, font), font.line_height)


def moved(pieces: Sequence[Piece], x: int, y: int) -> list[Piece]:
    return [(look, Rect(at.x + x, at.y + y, at.width, at.height)) for look, at in pieces]


def icon_pieces(
    icon: Icon, rect: Rect, ink: str, least: int, count: int | None = None
) -> list[Piece]:
    """A sign is drawn in `ink`. No figure is smaller than `least` pixels."""
    if count is not None and icon.tint and rect.width < 2.2 * least:
        icon = icon._replace(mark="")  # A badge would hide it, so it gives up its sign instead.
    tint = icon.tint or (ink if is_sign(icon.sprite) else "")
    pieces: list[Piece] = [(Sprite(icon.sprite, tint, said=icon.name), rect)]
    side = rect.width
    if "/" in icon.mark:
        pieces.append((Sprite(icon.mark, ink_on(icon.tint)), rect.inset(round(side * 0.21))))
    elif icon.mark and side * 0.6 >= least:
        pieces.append(centred(icon.mark, Font("bold", round(side * 0.6)), ink_on(icon.tint), rect))
    if count is None:
        return pieces
    figure = str(count)
    share = min(0.54, 0.95 / len(figure)) if icon.blank else 0.28
    font = Font("bold", max(least, round(side * share)))
    if icon.blank and width_of(figure, font) <= side * 0.9:
        return [*pieces, centred(figure, font, ink_on(icon.tint), rect)]
    high = round(font.pixels * 1.25)
    wide = max(high, width_of(figure, font) + high // 3)
    badge = Rect(rect.right - wide, rect.bottom - high, wide, high)
    return [*pieces, (Box(DARK, high // 2), badge), centred(figure, font, LIGHT, badge)]


def line_pieces(
    line: str, icons: Iterator[Icon], font: Font, colour: str, x: int, y: int
) -> list[Piece]:
    """One line of a `Wording` from its top left, which takes the next of `icons` for each gap."""
    pieces: list[Piece] = []
    for run in re.finditer(rf"{GAP[0]}|[^{GAP[0]}\s](?:[^{GAP[0]}]*[^{GAP[0]}\s])?", line):
        left = x + width_of(line[: run.start()], font)
        if run[0] == GAP[0]:
            gap = Rect(left, y, width_of(GAP, font), font.line_height)
            side = min(gap.width, round(font.pixels * 1.25))
            pieces += icon_pieces(next(icons), gap.centred(side, side), colour, 0)
        else:
            rect = Rect(left, y, width_of(run[0], font), font.line_height)
            pieces.append((Words(run[0], font, colour), rect))
    return pieces
