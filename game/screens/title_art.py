"""What a title screen is dressed in. Each part looks finished with no art from the game."""

from dataclasses import dataclass

from game.board.backdrop import draw_backdrop, shader_colour, shader_source
from game.ui.geometry import Rect
from game.ui.layout import Align, Layout, Size, Widget, aligned
from game.ui.lettering import Font, width_of, wrap
from game.ui.theme import Theme, faded, mix

_SMALLEST_NAME = 20


def draw_tiles(theme: Theme, window: Rect, lamp: tuple[float, float]) -> None:
    draw_backdrop(
        shader_source("title.frag"),
        edge=shader_colour(theme.background),
        middle=shader_colour(theme.glow),
        accent=shader_colour(theme.accent),
        shape=window.width / window.height,
        lamp=lamp,
    )


@dataclass(eq=False)
class Name(Widget):
    """A game's name, as large as fits in two lines with no word broken."""

    text: str
    points: int
    align: Align

    def _set(self, ui: Layout, width: int) -> tuple[Font, tuple[str, ...]]:
        for points in range(self.points, _SMALLEST_NAME - 1, -2):
            font = Font("display", ui.px(points))
            lines = wrap(self.text, font, width)
            if len(lines) <= 2 and " ".join(lines) == self.text:
                break
        return font, lines

    def measure(self, ui: Layout, width: int) -> Size:
        font, lines = self._set(ui, width)
        return max(width_of(line, font) for line in lines), font.line_height * len(lines)

    def place(self, ui: Layout, rect: Rect) -> None:
        font, lines = self._set(ui, rect.width)
        for n, line in enumerate(lines):
            x = rect.x + aligned(self.align, rect.width, width_of(line, font))
            ui.words(line, font, "text", x, rect.y + font.line_height * n)


@dataclass(eq=False)
class Crest(Widget):
    """The game's icon in a burst of light, or with none, its initial on a tile."""

    icon: str | None
    name: str
    points: float

    def measure(self, ui: Layout, width: int) -> Size:
        return (min(width, ui.px(self.points)),) * 2

    def place(self, ui: Layout, rect: Rect) -> None:
        side, accent = min(rect.width, rect.height), ui.theme.accent

        def square(share: float, lower: float = 0) -> Rect:
            part = rect.centred(round(side * share), round(side * share))
            return part._replace(y=part.y + round(side * lower))

        ui.art("ui/rays", square(1), faded(accent, 0.6))
        ui.art("ui/glow", square(1), faded(accent, 0.5))
        if self.icon:
            ui.art(self.icon, square(0.58))
            return
        ui.art("ui/hex", square(0.6, 0.045), "#00000060")
        ui.art("ui/hex", square(0.6, 0.022), mix(accent, "#000000", 0.5))
        ui.art("ui/hex", square(0.6), accent)
        ui.art("ui/hex", square(0.55), mix(ui.theme.background, ui.theme.glow, 0.45))
        ui.art("ui/hex-frame", square(0.5), faded(accent, 0.3))
        font, letter = Font("display", round(side * 0.3)), _initial(self.name)
        room = rect.centred(width_of(letter, font), font.line_height)
        ui.words(letter, font, mix(accent, "#ffffff", 0.25), room.x, room.y + round(side * 0.01))


@dataclass(eq=False)
class Poster(Widget):
    """The game's picture, framed, standing off the table."""

    sprite: str
    #: Height over width.
    shape: float

    def measure(self, ui: Layout, width: int) -> Size:
        return width, round(width * self.shape)

    def place(self, ui: Layout, rect: Rect) -> None:
        ui.box(rect._replace(y=rect.y + ui.px(8)), "#00000070", 18)
        ui.box(rect, "background", 18, faded(ui.theme.accent, 0.8), 1.5)
        ui.art(self.sprite, rect.inset(ui.px(6)), radius=13)


def _initial(name: str) -> str:
    *articles, word = name.split()[:2]
    first = word if articles in (["The"], ["A"], ["An"]) else name
    return next((letter for letter in first if letter.isalnum()), first[0]).upper()
