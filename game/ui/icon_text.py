"""Tokens as widgets, alone and in a text."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass

from game.ui.face_layout import LEAST_ON_A_CARD
from game.ui.geometry import Rect
from game.ui.layout import LEAST_TEXT, Layout, Size, Traits, Widget, aligned
from game.ui.lettering import width_of, wrap
from game.ui.marks import Words
from game.ui.pieces import Piece, as_look, icon_pieces, line_pieces
from game.ui.widgets import Text


def least_pixels(ui: Layout) -> int:
    return ui.px(LEAST_TEXT if ui.skin.fingers else LEAST_ON_A_CARD)


def put_pieces(ui: Layout, pieces: Iterable[Piece], x: int = 0, y: int = 0) -> None:
    for look, (left, top, width, height) in pieces:
        rect = Rect(x + left, y + top, width, height)
        if isinstance(look, Words):
            ui.words(look.text, look.font, look.colour, rect.x, rect.y)
        else:
            ui.mark(as_look(look, ui.skin.gallery), rect)


@dataclass(eq=False)
class TokenPicture(Widget):
    """One of the game's tokens, by its id, with `count` written on it."""

    token: str
    points: float = 24
    _: KW_ONLY
    count: int | None = None

    def traits(self, ui: Layout) -> Traits:
        return self.token, self.points, self.count

    def measure(self, ui: Layout, width: int) -> Size:
        side = min(width, ui.px(self.points))
        return side, side

    def place(self, ui: Layout, rect: Rect) -> None:
        icon, square = ui.faces.icon(self.token), rect.centred(*self.size(ui, rect.width))
        put_pieces(ui, icon_pieces(icon, square, ui.theme.text, least_pixels(ui), self.count))


@dataclass(eq=False)
class IconText(Text):
    """Text in which `{wood}` is that token, and `{ui/star}` that sprite."""

    def traits(self, ui: Layout) -> Traits:
        return super().traits(ui)

    def measure(self, ui: Layout, width: int) -> Size:
        font = ui.font(self.style)
        lines = wrap(ui.faces.wording(self.text).text, font, width)
        return max(width_of(line, font) for line in lines), len(lines) * font.line_height

    def place(self, ui: Layout, rect: Rect) -> None:
        if not ui.shows(rect):
            return
        font, colour = ui.font(self.style), ui.theme.colour(self.colour)
        text, icons = ui.faces.wording(self.text)
        rest = iter(icons)
        for n, line in enumerate(wrap(text, font, max(1, rect.width))):
            x = rect.x + aligned(self.align, rect.width, width_of(line, font))
            put_pieces(ui, line_pieces(line, rest, font, colour, x, rect.y + n * font.line_height))
