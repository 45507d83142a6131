"""The log in the panel. Pointing at a line shows its place on the board."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from ecs import Square
from game.table.notes import LogLine
from game.ui.containers import Column, Scroll
from game.ui.geometry import Rect
from game.ui.layout import Layout, Spot, Traits, Widget
from game.ui.widgets import Text

_COLOURS = {"plain": "muted", "hint": "hint", "good": "good", "bad": "bad"}
_KEY = "log line "


def log_lines(
    log: Sequence[LogLine], show: Callable[[Sequence[Square]], object], height: float
) -> Widget:
    """Newest first. Tab stops at one line only, and the arrows reach the rest."""
    lines: list[Widget] = []
    first = True
    for age, line in enumerate(reversed(log)):
        colour = _COLOURS[line.tone]
        if line.squares:
            key, press = f"{_KEY}{age}", partial(show, line.squares)
            lines.append(
                _PlacedLine(line.text, "small", colour, key=key, press=press, tab_stop=first)
            )
            first = False
        else:
            lines.append(Text(line.text, "small", colour))
    return Scroll(Column(lines, gap=4), "log", height=height)


def squares_at(log: Sequence[LogLine], key: str | None) -> Sequence[Square]:
    """The place of the line whose control has this key, if it is a line's."""
    age = (key or "").removeprefix(_KEY)
    is_line = age != key and age.isdecimal() and int(age) < len(log)
    return log[-1 - int(age)].squares if is_line else ()


@dataclass(eq=False, kw_only=True)
class _PlacedLine(Text):
    key: str
    press: Callable[[], object]
    tab_stop: bool

    def traits(self, ui: Layout) -> Traits:
        return self.text, self.style, self.colour

    def place(self, ui: Layout, rect: Rect) -> None:
        if ui.skin.fingers:  # A line is too thin to tap.
            super().place(ui, rect)
            return
        spot = Spot(self.key, rect, self.press, tab_stop=self.tab_stop)
        if ui.spot(spot):
            ui.box(rect.inset(-ui.px(2)), "control", 4)
        super().place(ui, rect)
        ui.focus_ring(spot, 2)
