"""A report as one HTML page that needs no other file, no script and no network."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape

from ecs import counted
from game import __version__
from game.sim import charts, wording
from game.sim.intervals import Estimate
from game.sim.simulation import Report
from game.sim.style import STYLE
from game.sim.summary import Spread, Summary
from game.sim.tournament import Meeting
from game.sim.wording import Change, Rates, Sheet, number, percent, span

_MOST_ERRORS_SHOWN = 5


def as_page(report: Report) -> str:
    title = escape(report.plan.title)
    chips = [f"<li>{escape(phrase)}</li>" for phrase in wording.conditions(report)]
    for variant in report.sides[1:]:
        chips.append(f'<li class="variant">variant: {escape(", ".join(variant.changes))}</li>')
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} balance report</title>
<style>{STYLE}</style>
</head>
<body>{charts.HATCHING}
<header><div><p>Balance report</p><h1>{title}</h1><ul>{"".join(chips)}</ul></div></header>
<main>{"".join(_notices(report))}{"".join(_sections(report))}</main>
<footer>Tilewright {__version__}. {wording.pace(report)}. Every interval is at 95%.</footer>
</body>
</html>
"""


def _notices(report: Report) -> Iterator[str]:
    if report.stopped_by is not None:
        yield '<p class="notice">The run was stopped early. These are the games that finished.</p>'
    for line in wording.unused_commands(report):
        yield f'<p class="notice">{escape(line)}</p>'
    for error, games in wording.crashes(report).most_common(_MOST_ERRORS_SHOWN):
        yield f'<p class="notice"><b>{counted(games, "game")} crashed.</b> {escape(error)}</p>'


def _sections(report: Report) -> Iterator[str]:
    sides = list(enumerate(wording.named_sides(report)))
    yield _section("What the variant changes", "cards", map(_change, wording.changes(report)))
    yield "<h2>Results</h2>"
    for index, (side, suffix) in sides:
        yield f'<div class="cards">{"".join(_headlines(report, side, suffix, index))}</div>'
    yield f'<div class="cards wide">{"".join(_histograms(report))}</div>'
    cards = (card for _, named in sides for card in _tournament(*named))
    yield _section("Tournament", "cards wide", cards)
    rates = (_rates(one, n) for n, named in sides for one in wording.seat_rates(report, *named))
    yield _section("Who wins", "cards wide", rates)
    keys = {"side0": "Baseline, above", "side1": "Variant, below"}
    bars = map(_bars, wording.overall_sheets(report))
    yield _section("How the games went", "flow", bars, _legend(keys) if report.difference else "")
    yield _section("By bot", "cards wide", map(_heat_map, wording.bot_sheets(report)))


def _section(title: str, layout: str, cards: Iterable[str], legend: str = "") -> str:
    body = "".join(cards)
    return body and f'<h2>{title}</h2>{legend}<div class="{layout}">{body}</div>'


def _card(title: str, *parts: str) -> str:
    return f'\n<section class="card"><h3>{escape(title)}</h3>{"".join(parts)}</section>'


def _big(value: str, unit: str, note: str) -> str:
    return f'<p class="big">{value}<small>{escape(unit)}</small></p><p>{escape(note)}</p>'


def _change(change: Change) -> str:
    estimate = change.estimate
    reach = 1.15 * max(abs(estimate.low), abs(estimate.high)) or 1
    note = f"{change.verdict.capitalize()}: {span(estimate, change.write)}"
    return _card(
        change.name,
        _big(change.write(estimate.value), change.unit, note),
        charts.interval(estimate, -reach, reach, side=1),
    )


def _headlines(report: Report, side: Summary, suffix: str, index: int) -> Iterator[str]:
    rate = side.win_rate
    note = f"{side.outcomes['won']:,} of {counted(side.games, 'game')}; interval {span(rate)}"
    yield _card(
        f"Win rate{suffix}", _big(percent(rate.value), "", note), charts.interval(rate, 0, 1, index)
    )
    rounds, scores = [s.rounds for s in report.sides], [s.score for s in report.sides]
    yield _card(f"Mean length{suffix}", _spread(rounds, index, f" {report.plan.round_name}s"))
    yield _card(f"Mean score{suffix}", _spread(scores, index, ""))


def _spread(spreads: Sequence[Spread], side: int, unit: str) -> str:
    own = spreads[side]
    note = f"Median {number(own.median)}; from {own.least:,} to {own.most:,}"
    scale = min(0, *(each.least for each in spreads)), max(0, *(each.most for each in spreads))
    band = charts.interval(Estimate(own.mean, own.least, own.most), *scale, side, mark=False)
    return _big(number(own.mean), unit, note) + band


def _histograms(report: Report) -> Iterator[str]:
    lengths = charts.Lengths([side.results for side in report.sides], report.plan.round_name)
    for index, (side, suffix) in enumerate(wording.named_sides(report)):
        yield _card(
            f"Games by their last {report.plan.round_name}{suffix}",
            _legend(
                {end: f"{side.outcomes[end]:,} {end}" for end in wording.outcomes_shown(report)}
            ),
            f'<div class="plot">{lengths.chart(index)}</div>',
        )


def _legend(meanings: Mapping[str, str]) -> str:
    keys = (f"<li>{charts.key(style)}{meaning}</li>" for style, meaning in meanings.items())
    return f'<ul class="legend">{"".join(keys)}</ul>'


def _bars(sheet: Sheet) -> str:
    largest = max(abs(amount) for amounts in sheet.rows.values() for amount in amounts)
    rows = [
        _bar_row("" if side else label, charts.bar(amount, largest, side), sheet.write(amount))
        for label, amounts in sheet.rows.items()
        for side, amount in enumerate(amounts)
    ]
    note = f"<p>{escape(sheet.unit.capitalize())}</p>"
    return _card(sheet.title, note, f'<div class="bars">{"".join(rows)}</div>')


def _rates(rates: Rates, index: int) -> str:
    rows = [
        _bar_row(
            name,
            charts.interval(rate, 0, 1, index),
            f"{percent(rate.value)} <small>of {games:,}</small>",
        )
        for name, (games, rate) in rates.rows.items()
    ]
    return _card(rates.title, f"<p>{rates.note}</p>", f'<div class="bars">{"".join(rows)}</div>')


def _bar_row(label: str, chart: str, value: str) -> str:
    style = ' class="first"' if label else ""
    return f"<span{style}>{escape(label)}</span><div{style}>{chart}</div><b{style}>{value}</b>"


def _heat_map(sheet: Sheet) -> str:
    """Columns in which the bots that stand out in a row are shaded."""
    rows = []
    for label, amounts in sheet.rows.items():
        least, scale = min(amounts), max(map(abs, amounts)) or 1
        cells = (
            f'<td style="--heat:{min(40, 40 * (amount - least) / scale):.0f}%">'
            f"{sheet.write(amount)}</td>"
            for amount in amounts
        )
        rows.append(f"<tr><th>{escape(label)}</th>{''.join(cells)}</tr>")
    return _table(sheet.title, sheet.unit.capitalize(), sheet.columns, rows)


def _tournament(side: Summary, suffix: str) -> Iterator[str]:
    bots, meetings = wording.cross_table(side)
    rows = [
        f"<tr><th>{escape(bot)}</th>{''.join(map(_meeting, row))}</tr>"
        for bot, row in meetings.items()
    ]
    if rows:
        yield _table(f"Cross-table{suffix}", wording.CROSS_TABLE_NOTE, bots, rows)
    if first := wording.first_player(side, suffix):
        note = f"Victories, less another seat's: {span(first.estimate, first.write)}"
        figure = _big(first.write(first.estimate.value), first.unit, note)
        yield _card(first.name, figure, charts.interval(first.estimate, -1, 1, side=1))


def _meeting(meeting: Meeting | None) -> str:
    if meeting is None:
        return '<td style="--heat:0%"></td>'
    score = meeting.score
    interval = f"{100 * score.low:.0f}&nbsp;to&nbsp;{100 * score.high:.0f}"
    heat = max(0, 80 * (score.value - 0.5))
    return f'<td style="--heat:{heat:.0f}%">{score.value:.0%}<br><small>{interval}</small></td>'


def _table(title: str, note: str, columns: Sequence[str], rows: Sequence[str]) -> str:
    head = "".join(f"<th><span>{escape(column)}</span></th>" for column in ["", *columns])
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(rows)}</tbody></table>"
    return _card(title, f"<p>{escape(note)}</p>", f'<div class="scroll">{table}</div>')
