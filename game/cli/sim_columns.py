"""A balance report as columns for a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from game.cli.console import printable
from game.sim import rankings, wording
from game.sim.intervals import Estimate
from game.sim.rankings import Ranking
from game.sim.report import Report
from game.sim.summary import Spread, Summary
from game.sim.tournament import Meeting
from game.sim.wording import Change, Rates, Sheet, number, percent, points, span

_STYLES = {"strong": "bold green", "weak": "bold red", "never taken": "bold red", "too few": "dim"}


def as_columns(report: Report, terminal: Console) -> str:
    """Drawn to suit `terminal`, but left for the caller to write."""
    with terminal.capture() as drawn:
        heading = _plain(f"{report.title}: {', '.join(report.conditions)}")
        terminal.print(heading, style="bold")
        for variant in report.sides[1:]:
            terminal.print(_plain(f"Variant: {', '.join(variant.changes)}"), style="bold")
        for notice in report.notices:
            terminal.print(_plain(notice))
        for parts in _parts(report):
            terminal.line()
            terminal.print(*parts, sep="\n")
        for line in wording.unused_commands(report):
            terminal.line()
            terminal.print(_plain(line))
        terminal.line()
        terminal.print(Text(wording.pace(report), style="dim"))
    return drawn.get()


def _parts(report: Report) -> Iterator[Sequence[Grid | Text]]:
    """Among rivals, who won comes first."""
    named, sides = wording.named_sides(report), report.sides
    rates = [_rates(one) for side in named for one in wording.seat_rates(report, *side)]
    results = [
        *(
            [end.capitalize(), *(f"{side.outcomes[outcome]:,}" for side in sides)]
            for outcome, end in wording.outcomes_shown(report).items()
        ),
        *(
            [wording.spread_name(report, name), *map(_spread, each)]
            for name, each in wording.spreads(report).items()
        ),
    ]
    if wording.has_win_rate(report):
        results[:0] = [
            ["Win rate", *(percent(side.win_rate.value) for side in sides)],
            ["95% interval", *(span(side.win_rate) for side in sides)],
        ]
    else:
        yield from rates
    yield [_grid(["Results", *(wording.SIDE_NAMES if report.difference else [""])], results)]
    yield from _changes("Change in victories", wording.victory_changes(report))
    yield from _changes("Variant less baseline", wording.changes(report))
    yield from ([grid] for side in named for grid in _tournament(*side))
    yield from rates if wording.has_win_rate(report) else ()
    yield from map(_ranking, rankings.rankings(report))
    for title, rows in rankings.ranked_changes(report).items():
        names = rankings.names_of(rows)
        cells = (
            [names[r.value], points(r.victories.value), span(r.victories, points), r.verdict]
            for r in rows
        )
        yield [
            _grid([title, "Difference", "95% interval", ""], cells),
            _note(rankings.CHANGES_NOTE),
        ]
    if sides[0].by:
        yield [_plain(rankings.CAUTION)]
    sheets = wording.thinking(report), *wording.overall_sheets(report), *wording.bot_sheets(report)
    yield from ([_sheet(sheet)] for sheet in sheets if sheet)


def _changes(title: str, changes: Sequence[Change]) -> Iterator[Sequence[Grid | Text]]:
    rows = [
        [c.name, c.write(c.estimate.value) + c.unit, span(c.estimate, c.write), c.verdict]
        for c in changes
    ]
    if rows:
        yield [_grid([title, "Difference", "95% interval", ""], rows)]


def _rates(rates: Rates) -> list[Grid | Text]:
    own_shares = bool(rates.fair) and not rates.common_fair
    grid = _grid([rates.title, "Games", "Rate", "95% interval", *["Fair share"] * own_shares], [])
    for name, (games, rate) in rates.rows.items():
        fair = [percent(rates.fair[name])] if own_shares else []
        grid.add_row(_plain(name), f"{games:,}", percent(rate.value), span(rate), *fair)
    return [grid, _note(f"A fair share is {rates.common_fair}.")] if rates.common_fair else [grid]


def _ranking(ranking: Ranking) -> list[Grid | Text]:
    """In whole percents, so that it fits 80 columns."""
    offers, pars, names = (
        ranking.has_offers,
        not ranking.has_one_par,
        rankings.names_of(ranking.rows),
    )
    headings = [*["Taken", "95%"] * offers, "Seats", "Won", "95%", *["Par"] * pars, ""]
    grid = _grid([ranking.title, *headings], [])
    grid.collapse_padding = True
    for row in ranking.rows:
        cells = [
            *_rounded(row.taken) * offers,
            f"{row.seats:,}",
            *_rounded(row.victories if row.seats else None),
            *[f"{row.par:.0%}"] * pars,
        ]
        grid.add_row(_plain(names[row.value]), *cells, row.verdict, style=_STYLES.get(row.verdict))
    notes = [*["Taken is of the seats that were offered it."] * offers, *ranking.notes()]
    findings = (Text(printable(line), style="bold") for line in ranking.findings())
    return [grid, _note(" ".join(notes)), *findings]


def _rounded(rate: Estimate | None) -> list[str]:
    return (
        [f"{rate.value:.0%}", f"{100 * rate.low:.0f} to {100 * rate.high:.0f}"]
        if rate
        else ["", ""]
    )


def _sheet(sheet: Sheet) -> Grid:
    return _grid(
        [f"{sheet.title}, {sheet.unit}", *sheet.columns],
        ([label, *map(sheet.write, amounts)] for label, amounts in sheet.rows.items()),
    )


def _note(words: str) -> Text:
    return Text(printable(words), style="dim")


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
