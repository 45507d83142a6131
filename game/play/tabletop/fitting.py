"""Widgets that size the table's things to the room that there is."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from game.ui.containers import Column, Row
from game.ui.geometry import Rect
from game.ui.layout import Layout, Size, Traits, Widget
from game.ui.lettering import letters_fitting, width_of
from game.ui.theme import Style


@dataclass(eq=False)
class ToFit(Widget):
    """What `build` makes of the width that there is, in points."""

    build: Callable[[float], Widget]
    _built: dict[float, Widget] = field(default_factory=dict, init=False)

    def _child(self, ui: Layout, width: int) -> Widget:
        if (points := width / ui.skin.scale) not in self._built:
            self._built[points] = self.build(points)
        return self._built[points]

    def measure(self, ui: Layout, width: int) -> Size:
        return width, self._child(ui, width).size(ui, width)[1]

    def place(self, ui: Layout, rect: Rect) -> None:
        ui.put(self._child(ui, rect.width), rect)


def per_line(count: int, room: float, width: float, gap: float) -> int:
    """So that the lines are about equally long."""
    lines = math.ceil(count / max(1, (room + gap) // (width + gap)))
    return math.ceil(count / lines) if count else 1


def in_lines(items: Sequence[Widget], across: int, gap: float) -> Widget:
    rows = [Row(items[n : n + across], gap=gap, align=None) for n in range(0, len(items), across)]
    return Column(rows, gap=gap, align="centre")


@dataclass(eq=False)
class Sized(Widget):
    """Room of at least `height`, and of just `width` if that is given."""

    child: Widget
    width: float = 0
    height: float = 0

    def measure(self, ui: Layout, width: int) -> Size:
        width = min(width, int(self.width * ui.skin.scale) or width)
        across, down = self.child.size(ui, width)
        return width if self.width else across, max(down, ui.px(self.height))

    def place(self, ui: Layout, rect: Rect) -> None:
        ui.put(self.child, rect)


@dataclass(eq=False)
class Line(Widget):
    """Text that is cut short sooner than wrapped, so that a long name moves nothing."""

    text: str
    style: Style = "strong"
    colour: str = "text"

    def __post_init__(self) -> None:
        self.text = " ".join(self.text.split())

    def traits(self, ui: Layout) -> Traits:
        return self.text, self.style, self.colour

    def measure(self, ui: Layout, width: int) -> Size:
        font = ui.font(self.style)
        return min(width, width_of(self.text, font)), font.line_height

    def place(self, ui: Layout, rect: Rect) -> None:
        font, text = ui.font(self.style), self.text
        if width_of(text, font) > rect.width:
            text = text[: letters_fitting(text, font, rect.width - width_of("…", font))] + "…"
        ui.words(text, font, self.colour, rect.x, rect.y)
