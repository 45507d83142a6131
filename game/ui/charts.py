"""Bar and line charts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from game.ui.containers import Column, Pin, Row
from game.ui.geometry import Rect
from game.ui.layout import Layout, Size, Widget
from game.ui.marks import Stroke
from game.ui.widgets import Meter, Text


def figure_text(value: float) -> str:
    return f"{value:,.1f}".removesuffix(".0")


def bar_chart(amounts: Mapping[str, float], colour: str = "accent") -> Widget:
    """A labelled bar for each amount."""
    most = max(map(abs, amounts.values()), default=0) or 1
    return Column(
        [
            Row(
                [
                    Text(label, "small", grow=2),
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
        low, high = min(0, *self.values), max(1, *self.values)
        high += (high - low) % 2  # So that the middle line is at a whole number.
        font, dot = ui.font("tiny"), ui.px(8)
        plot = Rect(rect.x + ui.px(44), rect.y, rect.width - ui.px(44), rect.height)
        inner = plot.inset(dot)
        for level, y in ((high, inner.y), ((high + low) / 2, inner.centre[1]), (low, inner.bottom)):
            ui.box(Rect(plot.x, round(y), plot.width, 1), "line")
            ui.words(figure_text(level), font, "muted", rect.x, round(y) - font.line_height // 2)
        last = len(self.values) - 1
        points = tuple(
            (
                dot + inner.width * (n / last if last else 0.5),
                dot + inner.height * (high - value) / (high - low),
            )
            for n, value in enumerate(self.values)
        )
        ui.mark(Stroke(points, ui.theme.accent, ui.px(2)), plot)
        for n, (x, y) in enumerate(points):
            centre = Rect(plot.x + round(x), plot.y + round(y), 0, 0)
            filled = n < len(self.marked) and self.marked[n]
            ui.box(centre.centred(dot, dot), "accent" if filled else "card", 4, "accent", 1.5)
