"""A report as one HTML page that needs no other file, no script and no network."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape

from ecs import counted
from game import __version__
from game.sim import charts, rankings, wording
from game.sim.intervals import Estimate
from game.sim.owners import Owned, OwnedChange
from game.sim.rankings import Ranking
from game.sim.report import Report
from game.sim.style import STYLE
from game.sim.summary import Spread, Summary
from game.sim.tournament import Meeting
from game.sim.wording import Change, Rates, Sheet, number, percent, points, span

_MOST_ERRORS_SHOWN = 5


def as_page(reports: Sequence[Report]) -> str:
    title = escape(" and ".join(dict.fromkeys(report.title for report in reports)))
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} balance report</title>
<style>{STYLE}</style>
</head>
<body>{charts.HATCHING}
{"".join(map(_body, reports))}</body>
</html>
"""


def _body(report: Report) -> str:
    chips = [f"<li>{escape(phrase)}</li>" for phrase in report.conditions]
    for variant in report.sides[1:]:
        chips.append(f'<li class="variant">variant: {escape(", ".join(variant.changes))}</li>')
    return f"""<header><div>
<p>Balance report</p><h1>{escape(report.title)}</h1><ul>{"".join(chips)}</ul>
</div></header>
<main>{"".join(_notices(report))}{"".join(_sections(report))}</main>
<footer>Tilewright {__version__}. {wording.pace(report)}. Every interval is at 95%.</footer>
"""


def _notices(report: Report) -> Iterator[str]:
    if report.stopped_by is not None:
        yield '<p class="notice">The run was stopped early. These are the games that finished.</p>'
    for line in (*report.notices, *wording.unused_commands(report)):
        yield f'<p class="notice">{escape(line)}</p>'
    for error, games in wording.crashes(report).most_common(_MOST_ERRORS_SHOWN):
        yield f'<p class="notice"><b>{counted(games, "game")} crashed.</b> {escape(error)}</p>'


def _sections(report: Report) -> Iterator[str]:
    sides = list(enumerate(wording.named_sides(report)))
    yield _section("What the variant changes", "cards", map(_change, wording.changes(report)))
    if changes := wording.victory_changes(report):
        rows = [(change.name, change.estimate, change.verdict) for change in changes]
        note = "The variant less the baseline, in points, on the same seeds."
        yield f'<div class="cards">{_differences("Victories", note, rows)}</div>'
    rates = (_rates(one, n) for n, named in sides for one in wording.seat_rates(report, *named))
    who_wins, rivals = _section("Who wins", "cards wide", rates), not wording.has_win_rate(report)
    yield who_wins * rivals + "<h2>Results</h2>"
    for index, (side, suffix) in sides:
        yield f'<div class="cards">{"".join(_headlines(report, side, suffix, index))}</div>'
    yield f'<div class="cards wide">{"".join(_histograms(report))}</div>'
    cards = (card for _, named in sides for card in _tournament(*named))
    yield _section("Tournament", "cards wide", cards) + who_wins * (not rivals)
    owners = [
        *map(_ranking, rankings.rankings(report)),
        *(_ranked_changes(*each) for each in rankings.ranked_changes(report).items()),
    ]
    yield _section("What the winners had", "stack", owners, f"<p>{rankings.CAUTION}</p>")
    if thinking := wording.thinking(report):
        yield _section("At the table", "cards wide", [_heat_map(thinking, hottest=0)])
    keys = {"side0": "Baseline, above", "side1": "Variant, below"}
    bars = map(_bars, wording.overall_sheets(report))
    yield _section("How the games went", "flow", bars, _legend(keys) if report.difference else "")
    yield _section(
        "By player" if report.saved else "By bot",
        "cards wide",
        map(_heat_map, wording.bot_sheets(report)),
    )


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
        charts.interval(estimate, -reach, reach, "side1", mark=0),
    )


def _headlines(report: Report, side: Summary, suffix: str, index: int) -> Iterator[str]:
    if wording.has_win_rate(report):
        rate, games = side.win_rate, counted(len(report.counted(side)), "game")
        note = f"{side.outcomes['won']:,} of {games}; interval {span(rate)}"
        chart = charts.interval(rate, 0, 1, f"side{index}", mark=0.5)
        yield _card(f"Win rate{suffix}", _big(percent(rate.value), "", note), chart)
    for name, spreads in wording.spreads(report).items():
        unit = {"length": f" {report.round_name}s", "margin": " to the winner"}.get(name, "")
        yield _card(f"Mean {name}{suffix}", _spread(spreads, index, unit))


def _spread(spreads: Sequence[Spread], side: int, unit: str) -> str:
    own = spreads[side]
    note = f"Median {number(own.median)}; from {own.least:,} to {own.most:,}"
    scale = min(0, *(each.least for each in spreads)), max(0, *(each.most for each in spreads))
    band = charts.interval(Estimate(own.mean, own.least, own.most), *scale, f"side{side}")
    return _big(number(own.mean), unit, note) + band


def _histograms(report: Report) -> Iterator[str]:
    lengths = charts.Lengths([report.counted(side) for side in report.sides], report.round_name)
    ends = wording.outcomes_shown(report).items()
    for index, (side, suffix) in enumerate(wording.named_sides(report)):
        yield _card(
            f"Games by their last {report.round_name}{suffix}",
            _legend({end: f"{side.outcomes[end]:,} {name}" for end, name in ends}),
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
            charts.interval(rate, 0, 1, f"side{index}", rates.fair.get(name, 0.5)),
            f"{percent(rate.value)} <small>of {games:,}</small>",
        )
        for name, (games, rate) in rates.rows.items()
    ]
    note = rates.note + " The line marks a fair share." * bool(rates.fair)
    return _card(rates.title, f"<p>{note}</p>", f'<div class="bars">{"".join(rows)}</div>')


def _ranking(ranking: Ranking) -> str:
    names, offers = rankings.names_of(ranking.rows), ranking.has_offers
    rows = [_owned(row, names[row.value], offers) for row in ranking.rows]
    scale = charts.scale(["0", "50%", "100%"])
    head = f"<div>Victories of those who had it{scale}</div><span></span>"
    head += '<div class="offers">Taken when offered</div>' * offers
    findings = "".join(f'<p class="finding">{escape(line)}</p>' for line in ranking.findings())
    note = f"<p>The line marks par. {escape(' '.join(ranking.notes()))}</p>"
    chart = f'<div class="ranking"><div class="head"><span></span>{head}</div>{"".join(rows)}</div>'
    return _card(ranking.title, findings, *[note, chart] * bool(rows))


def _owned(row: Owned, name: str, offers: bool) -> str:
    won, taken = "<div></div><b></b>", "<div></div><b></b>" * offers
    if row.seats:
        chart = charts.interval(row.victories, 0, 1, _tone(row.verdict), row.par)
        won = _rate_cells(chart, row.victories, f"{row.victories.value:.0%}", row.seats)
    if row.taken:
        chart = charts.interval(row.taken, 0, 1, "side1")
        taken = _rate_cells(chart, row.taken, f"{row.taken.value:.0%}", row.offered)
    return f"<div>{_tagged(name, row.verdict)}{won}{taken}</div>"


def _rate_cells(chart: str, rate: Estimate, figure: str, seats: int) -> str:
    return f'<div title="{span(rate)}">{chart}</div><b>{figure} <small>of {seats:,}</small></b>'


def _ranked_changes(title: str, rows: Sequence[OwnedChange]) -> str:
    names = rankings.names_of(rows)
    changes = [(names[row.value], row.victories, row.verdict) for row in rows]
    return _differences(title, rankings.CHANGES_NOTE, changes)


def _differences(title: str, note: str, rows: Sequence[tuple[str, Estimate, str]]) -> str:
    reach = max(
        abs(end) for _, change, _ in rows for end in (change.value, change.low, change.high)
    )
    lines = (
        f"<div>{_tagged(name, verdict)}"
        f"<div>{charts.interval(change, -reach, reach, _tone(verdict), mark=0)}</div>"
        f"<b>{points(change.value)} <small>{span(change, points)}</small></b></div>"
        for name, change, verdict in rows
    )
    return _card(title, f"<p>{note}</p>", f'<div class="ranking changes">{"".join(lines)}</div>')


def _tagged(name: str, verdict: str) -> str:
    return f'<span>{escape(name)} <em class="{_tone(verdict)}">{verdict}</em></span>'


def _tone(verdict: str) -> str:
    tones = {"strong": "up", "higher": "up", "weak": "down", "lower": "down", "never taken": "down"}
    return tones.get(verdict, "unsure" if verdict == "too few" else "level")


def _bar_row(label: str, chart: str, value: str) -> str:
    style = ' class="first"' if label else ""
    return f"<span{style}>{escape(label)}</span><div{style}>{chart}</div><b{style}>{value}</b>"


def _heat_map(sheet: Sheet, hottest: int = 40) -> str:
    """Columns in which the bots that stand out in a row are shaded."""
    rows = []
    for label, amounts in sheet.rows.items():
        least, scale = min(amounts), max(map(abs, amounts)) or 1
        cells = (
            f'<td style="--heat:{min(hottest, 40 * (amount - least) / scale):.0f}%">'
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
        yield _card(first.name, figure, charts.interval(first.estimate, -1, 1, "side1", mark=0))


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
