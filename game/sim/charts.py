"""Small inline SVG charts. Widths are percentages, so they fit any page and text keeps its size."""

import itertools
import math
from collections import Counter
from collections.abc import Sequence
from html import escape

from game.sim.intervals import Estimate
from game.sim.playing import Row
from game.sim.summary import OUTCOMES
from game.sim.wording import counted

_MOST_COLUMNS = 30
_MOST_TICKS = 7
_PLOT_TOP, _PLOT_HEIGHT = 18, 140


def bar(amount: float, largest: float, side: int) -> str:
    width = 100 * abs(amount) / largest if largest else 0
    return _svg(
        10,
        '<rect class="track" width="100%" height="10" rx="3"/>'
        f'<rect class="side{side}" width="{width:.2f}%" height="10" rx="3"/>',
    )


def interval(estimate: Estimate, least: float, most: float, side: int = 0) -> str:
    """A dot and its interval, on a scale that has a mark at its middle."""
    value, low, high = (
        100 * (x - least) / (most - least) for x in (estimate.value, estimate.low, estimate.high)
    )
    return _svg(
        18,
        '<rect class="track" y="7" width="100%" height="4" rx="2"/>'
        '<line class="axis" x1="50%" x2="50%" y2="18"/>'
        f'<rect class="side{side} soft" x="{low:.2f}%" y="4" width="{high - low:.2f}%" '
        'height="10" rx="5"/>'
        f'<circle class="side{side}" cx="{value:.2f}%" cy="9" r="5"/>',
    )


def lengths(rows: Sequence[Row], least: int, most: int, round_name: str) -> str:
    """A histogram of how long games lasted, stacked by how they ended."""
    step = _round_step(most - least + 1, _MOST_COLUMNS)
    first, columns = least // step, most // step - least // step + 1
    games = Counter[tuple[int, str]]((row.rounds // step - first, row.outcome) for row in rows)
    tallest = max(sum(games[column, end] for end in OUTCOMES) for column in range(columns))
    rung = _round_step(tallest, 4)
    top = rung * math.ceil(tallest / rung) or 1
    floor, width = _PLOT_TOP + _PLOT_HEIGHT, 90 / columns

    shapes = []
    for level in range(0, top + 1, rung):
        y = floor - _PLOT_HEIGHT * level / top
        shapes.append(f'<line class="grid" x1="10%" x2="100%" y1="{y:.1f}" y2="{y:.1f}"/>')
        shapes.append(f'<text x="8%" y="{y + 4:.1f}" text-anchor="end">{level:,}</text>')
    for column in range(columns):
        start, x, y = (first + column) * step, 10 + column * width, float(floor)
        when = f"{round_name} {start}" + (f" to {start + step - 1}" if step > 1 else "")
        for end in filter(lambda end: games[column, end], OUTCOMES):
            height = _PLOT_HEIGHT * games[column, end] / top
            y -= height
            shapes.append(
                f'<rect class="{end}" x="{x + width * 0.08:.2f}%" y="{y:.1f}" '
                f'width="{width * 0.84:.2f}%" height="{height:.1f}" rx="1.5"><title>'
                f"{escape(when)}: {counted(games[column, end], 'game')} {end}</title></rect>"
            )
        if (first + column) % _round_step(columns, _MOST_TICKS) == 0:
            middle = x + width / 2
            shapes.append(
                f'<text x="{middle:.2f}%" y="{floor + 18}" text-anchor="middle">{start}</text>'
            )
    return _svg(floor + 24, "".join(shapes), f"Games by the {round_name} in which they ended")


def key(outcome: str) -> str:
    swatch = f'<rect class="{outcome}" width="12" height="12" rx="2"/>'
    return f'<svg width="12" height="12" aria-hidden="true">{swatch}</svg>'


#: Lost games are hatched, so that colour is not the only thing to tell them from won ones.
HATCHING = (
    '<svg class="defs" aria-hidden="true"><pattern id="hatch" width="5" height="5" '
    'patternUnits="userSpaceOnUse" patternTransform="rotate(45)">'
    '<rect class="stripe" width="5" height="5" opacity=".5"/>'
    '<rect class="stripe" width="3" height="5"/></pattern></svg>'
)


def _round_step(extent: int, most_steps: int) -> int:
    """The smallest of 1, 2, 5, 10, 20... that covers `extent` in so many steps."""
    steps = (int(digit * 10**power) for power in itertools.count() for digit in (1, 2, 5))
    return next(step for step in steps if step * most_steps >= extent)


def _svg(height: int, shapes: str, label: str = "") -> str:
    role = f'role="img" aria-label="{escape(label)}"' if label else 'aria-hidden="true"'
    return f'<svg class="chart" width="100%" height="{height}" {role}>{shapes}</svg>'
