"""A QR code as a widget, so that every front end can draw one."""

import functools
import itertools
from dataclasses import dataclass

import segno

from game.ui.geometry import Rect
from game.ui.layout import Layout, Size, Widget

# The clear margin that a reader needs, in modules.
_MARGIN = 4


@dataclass(eq=False)
class QrCode(Widget):
    text: str
    points: float

    def measure(self, ui: Layout, width: int) -> Size:
        side = min(width, ui.px(self.points))
        return side, side

    def place(self, ui: Layout, rect: Rect) -> None:
        modules, runs = _dark_runs(self.text)
        ground = rect.centred(*self.size(ui, rect.width))
        # Whole pixels, or a camera would see the seams.
        step = max(1, ground.width // (modules + 2 * _MARGIN))
        left, top, _, _ = ground.centred(modules * step, modules * step)
        ui.box(ground, "#ffffff", 8)
        for x, y, length in runs:
            ui.box(Rect(left + x * step, top + y * step, length * step, step), "#000000")


@functools.lru_cache(maxsize=32)
def _dark_runs(text: str) -> tuple[int, list[tuple[int, int, int]]]:
    """How many modules make a side, and each dark stretch of a row."""
    rows, runs = segno.make_qr(text, error="L").matrix, []
    for y, row in enumerate(rows):
        x = 0
        for dark, run in itertools.groupby(row):
            length = len(list(run))
            if dark:
                runs.append((x, y, length))
            x += length
    return len(rows), runs
