"""A simulation's report as columns for a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from game.cli.console import printable
from game.sim import wording
from game.sim.simulation import Report
from game.sim.summary import Spread, Summary
from game.sim.tournament import Meeting
from game.sim.wording import number, percent, span


def as_columns(report: Report, terminal: Console) -> str:
    """Drawn to suit `terminal`, but left for the caller to write."""
    with terminal.capture() as drawn:
        heading = _plain(f"{report.plan.title}: {', '.join(wording.conditions(report))}")
        terminal.print(heading, style="bold")
        for variant in report.sides[1:]:
            terminal.print(_plain(f"Variant: {', '.join(variant.changes)}"), style="bold")
        for grid in _grids(report):
            terminal.line()
            terminal.print(grid)
        for line in wording.unused_commands(report):
            terminal.line()
            terminal.print(_plain(line))
        terminal.line()
        terminal.print(Text(wording.pace(report), style="dim"))
    return drawn.get()


def _grids(report: Report) -> Iterator[Grid]:
    sides, ends = report.sides, wording.outcomes_shown(report)
    yield _grid(
        ["Results", *(wording.SIDE_NAMES if report.difference else [""])],
        [
            ["Win rate", *(percent(side.win_rate.value) for side in sides)],
            ["95% interval", *(span(side.win_rate) for side in sides)],
            *([end.title(), *(f"{side.outcomes[end]:,}" for side in sides)] for end in ends),
            [wording.length_name(report), *(_spread(side.rounds) for side in sides)],
            ["Score", *(_spread(side.score) for side in sides)],
        ],
    )
    if changes := wording.changes(report):
        yield _grid(
            ["Variant less baseline", "Difference", "95% interval", ""],
            (
                [c.name, c.write(c.estimate.value) + c.unit, span(c.estimate, c.write), c.verdict]
                for c in changes
            ),
        )
    for side, suffix in wording.named_sides(report):
        yield from _tournament(side, suffix)
        for rates in wording.seat_rates(report, side, suffix):
            yield _grid(
                [rates.title, "Games", "Rate", "95% interval"],
                (
                    [name, f"{games:,}", percent(rate.value), span(rate)]
                    for name, (games, rate) in rates.rows.items()
                ),
            )
    for sheet in [*wording.overall_sheets(report), *wording.bot_sheets(report)]:
        yield _grid(
            [f"{sheet.title}, {sheet.unit}", *sheet.columns],
            ([label, *map(sheet.write, amounts)] for label, amounts in sheet.rows.items()),
        )


def _tournament(side: Summary, suffix: str) -> Iterator[Grid]:
    bots, rows = wording.cross_table(side)
    if bots:
        grid = _grid([f"Cross-table{suffix}", *bots], [])
        for bot, meetings in rows.items():
            grid.add_row(_plain(bot), *(_meeting(one) if one else "" for one in meetings))
        grid.caption = f"{wording.CROSS_TABLE_NOTE}, with its 95% interval."
        yield grid
    if first := wording.first_player(side, suffix):
        figure, interval = first.write(first.estimate.value), span(first.estimate, first.write)
        yield _grid(
            [first.name, "Difference", "95% interval"],
            [["Victories, less another seat's", figure + first.unit, interval]],
        )


def _meeting(meeting: Meeting) -> str:
    score = meeting.score
    return f"{score.value:.0%}\n[dim]{100 * score.low:.0f} to {100 * score.high:.0f}"


def _spread(spread: Spread) -> str:
    return f"{number(spread.mean)} ({spread.least:,} to {spread.most:,})"


def _grid(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Grid:
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, min_width=56)
    grid.add_column(_plain(headings[0]), overflow="fold")
    for heading in headings[1:]:
        grid.add_column(_plain(heading), justify="right", overflow="fold")
    for row in rows:
        grid.add_row(*map(_plain, row))
    return grid


def _plain(text: str) -> Text:
    """A mod's words are never read as markup."""
    return Text(printable(text))
