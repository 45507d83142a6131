"""Bar and line charts."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.ui.containers import Column, Pin, Row
from game.ui.geometry import Rect
from game.ui.layout import Layout, Size, Widget
from game.ui.lettering import width_of
from game.ui.marks import Stroke
from game.ui.widgets import Meter, Text

_MARGIN = 9


def figure_text(value: float) -> str:
    return f"{value:,.1f}".removesuffix(".0")


def bar_chart(amounts: Mapping[str, float], colour: str = "accent") -> Widget:
    """A labelled bar for each amount."""
    most = max(map(abs, amounts.values()), default=0) or 1
    return Column(
        [
            Row(
                [
                    Text(label.strip() or "Other", "small", grow=2),
                    Meter(abs(value) / most, colour, grow=3),
                    Pin(Text(figure_text(value), "small", align="end"), width=52),
                ]
            )
            for label, value in amounts.items()
        ],
        gap=3,
    )


@dataclass(eq=False)
class LineChart(Widget):
    """Values in order, from zero to the highest. A filled dot marks those in `marked`."""

    values: Sequence[float]
    marked: Sequence[bool] = ()
    height: float = 110

    def measure(self, ui: Layout, width: int) -> Size:
        return width, ui.px(self.height)

    def place(self, ui: Layout, rect: Rect) -> None:
        plot, (points,) = _plot(ui, rect, [self.values])
        dot = ui.px(8)
        ui.mark(Stroke(points, ui.theme.accent, ui.px(2)), plot)
        for n, (x, y) in enumerate(points):
            centre = Rect(plot.x + round(x), plot.y + round(y), 0, 0)
            filled = n < len(self.marked) and self.marked[n]
            ui.box(centre.centred(dot, dot), "accent" if filled else "card", 4, "accent", 1.5)


class Line(NamedTuple):
    values: Sequence[float]
    colour: str
    #: Lines differ in this too, so that colour is not the only signal.
    width: float


@dataclass(eq=False)
class StoryChart(Widget):
    """Lines of one length on one scale, with a numbered pin at each of the places in `pins`."""

    lines: Sequence[Line]
    pins: Sequence[int]

    def measure(self, ui: Layout, width: int) -> Size:
        return width, ui.px(136)

    def place(self, ui: Layout, rect: Rect) -> None:
        head, font = ui.px(18), ui.font("tiny")
        below = Rect(rect.x, rect.y + head, rect.width, rect.height - head)
        plot, paths = _plot(ui, below, [line.values for line in self.lines])
        for number, place in enumerate(self.pins, start=1):
            x, text = plot.x + round(paths[0][place][0]), str(number)
            ui.box(Rect(x, plot.y, 1, plot.height - ui.px(_MARGIN)), "muted")
            pin = Rect(x - head // 2, rect.y, head, head)
            ui.box(pin, "control", 9, "muted")
            label = pin.centred(width_of(text, font), font.line_height)
            ui.words(text, font, "text", label.x, label.y)
        for line, points in zip(self.lines, paths, strict=True):
            ui.mark(Stroke(points, ui.theme.colour(line.colour), ui.px(line.width)), plot)


def _plot(
    ui: Layout, rect: Rect, lines: Sequence[Sequence[float]]
) -> tuple[Rect, list[tuple[tuple[float, float], ...]]]:
    """Draws the scale, and gives the area beside it with each line's points in that area."""
    every = list(itertools.chain(*lines))
    low, high = min(0, *every), max(1, *every)
    high += (high - low) % 2  # So that the middle line is at a whole number.
    font, margin = ui.font("tiny"), ui.px(_MARGIN)
    plot = Rect(rect.x + ui.px(44), rect.y, rect.width - ui.px(44), rect.height)
    inner = plot.inset(margin)
    for level, y in ((high, inner.y), ((high + low) / 2, inner.centre[1]), (low, inner.bottom)):
        ui.box(Rect(plot.x, round(y), plot.width, 1), "line")
        ui.words(figure_text(level), font, "muted", rect.x, round(y) - font.line_height // 2)
    return plot, [
        tuple(
            (
                margin + inner.width * (n / (len(values) - 1) if len(values) > 1 else 0.5),
                margin + inner.height * (high - value) / (high - low),
            )
            for n, value in enumerate(values)
        )
        for values in lines
    ]
