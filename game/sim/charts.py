"""Small inline SVG charts. Widths are percentages, so they fit any page and text keeps its size."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape

from ecs import counted
from game.sim.games import GameResult
from game.sim.intervals import Estimate
from game.sim.summary import OUTCOMES

_LEAST_COLUMNS, _MOST_COLUMNS = 8, 30
_MOST_TICKS = 7
_PLOT_HEIGHT, _FLOOR = 140, 154


def bar(amount: float, largest: float, side: int) -> str:
    width = 100 * abs(amount) / largest if largest else 0
    return _svg(
        10,
        '<rect class="track" width="100%" height="10" rx="3"/>'
        f'<rect class="side{side}" width="{width:.2f}%" height="10" rx="3"/>',
    )


def interval(
    estimate: Estimate, least: float, most: float, style: str, mark: float | None = None
) -> str:
    """A dot within a band, on a scale that may have a mark to compare it with."""
    value, low, high, at = (
        100 * (x - least) / (most - least or 1)
        for x in (estimate.value, estimate.low, estimate.high, mark or 0)
    )
    line = "" if mark is None else f'<line class="axis" x1="{at:.2f}%" x2="{at:.2f}%" y2="18"/>'
    return _svg(
        18,
        f'<rect class="track" y="7" width="100%" height="4" rx="2"/>'
        f'<rect class="{style} soft" x="{low:.2f}%" y="4" width="{high - low:.2f}%" '
        f'height="10" rx="5"/>{line}'
        f'<circle class="{style}" cx="{value:.2f}%" cy="9" r="5"/>',
    )


def scale(labels: Sequence[str]) -> str:
    """Labels for the start, the middle and the end of the intervals below it."""
    places = zip((0, 50, 100), ("start", "middle", "end"), labels, strict=True)
    texts = (
        f'<text x="{x}%" y="12" text-anchor="{end}">{label}</text>' for x, end, label in places
    )
    return _svg(16, "".join(texts))


class Lengths:
    """Histograms of how long games lasted, stacked by how they ended, all on the same scales."""

    def __init__(self, sides: Sequence[Sequence[GameResult]], round_name: str) -> None:
        rounds = {row.rounds for rows in sides for row in rows}
        step = _round_step(max(rounds) - min(rounds) + 1, _MOST_COLUMNS)
        spare = max(0, _LEAST_COLUMNS - (max(rounds) - min(rounds)) // step) // 2
        self._starts = range(
            max(0, min(rounds) // step - spare) * step, max(rounds) + spare * step + 1, step
        )
        self._games = [
            Counter[tuple[int, str]]((r.rounds // step * step, r.outcome) for r in rows)
            for rows in sides
        ]
        self._round_name = round_name
        tallest = max(max(Counter(r.rounds // step for r in rows).values()) for rows in sides)
        self._rung = _round_step(tallest, 5)
        self._top = self._rung * math.ceil(tallest / self._rung)

    def chart(self, side: int) -> str:
        label = f"Games by the {self._round_name} in which they ended"
        return _svg(_FLOOR + 24, "".join([*self._grid(), *self._columns(side)]), label)

    def _grid(self) -> Iterator[str]:
        for level in range(0, self._top + 1, self._rung):
            y = _FLOOR - _PLOT_HEIGHT * level / self._top
            yield f'<line class="grid" x2="100%" y1="{y:.1f}" y2="{y:.1f}"/>'
            yield f'<text x="-6" y="{y + 4:.1f}" text-anchor="end">{level:,}</text>'

    def _columns(self, side: int) -> Iterator[str]:
        step, width = self._starts.step, 100 / len(self._starts)
        for column, start in enumerate(self._starts):
            when = f"{self._round_name} {start}" + (f" to {start + step - 1}" if step > 1 else "")
            y = float(_FLOOR)
            for outcome in OUTCOMES:
                if games := self._games[side][start, outcome]:
                    height = _PLOT_HEIGHT * games / self._top
                    y -= height
                    yield (
                        f'<rect class="{outcome}" x="{(column + 0.08) * width:.2f}%" y="{y:.1f}" '
                        f'width="{0.84 * width:.2f}%" height="{height:.1f}" rx="1.5"><title>'
                        f"{escape(when)}: {counted(games, 'game')} {outcome}</title></rect>"
                    )
            if start // step % _round_step(len(self._starts), _MOST_TICKS) == 0:
                x = (column + 0.5) * width
                yield f'<text x="{x:.2f}%" y="{_FLOOR + 18}" text-anchor="middle">{start}</text>'


def key(style: str) -> str:
    swatch = f'<rect class="{style}" width="12" height="12" rx="2"/>'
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
