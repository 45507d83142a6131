"""Reports for other programs: JSON and CSV."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import msgspec

from game.sim.figures import grouped, natural_order
from game.sim.games import Game, turn_order
from game.sim.report import Report

# Readers may count columns, so a new one goes last.
_COLUMNS = ("seed", "outcome", "rounds", "score", "commands", "bots", "error", "variant", "winners")
_SEAT_COLUMNS = (
    "seed",
    "variant",
    "seat",
    "name",
    "bot",
    "turn",
    "result",
    "won",
    "score",
    "rounds",
)
_OF_SAVES = ("ruleset", "file")


def as_json(reports: Sequence[Report], more: Mapping[str, object]) -> str:
    first, *others = map(_fields, reports)
    whole = first | ({"others": others} if reports[0].saved else {}) | dict(more)
    # The standard encoder writes plain ASCII, which survives any console.
    return json.dumps(msgspec.to_builtins(whole))


def _fields(report: Report) -> dict[str, Any]:
    baseline, *variants = report.sides
    whole = {
        "ruleset": report.ruleset,
        "mods": report.mods,
        "complete": report.stopped_by is None,
        **msgspec.structs.asdict(baseline),
        "crash_saves": [str(path) for path in report.crash_saves],
    }
    return whole | ({"variant": variants[0], "difference": report.difference} if variants else {})


def as_csv(reports: Sequence[Report]) -> bytes:
    """A row for each game."""
    rows = (
        msgspec.structs.asdict(row) | _labels(report, number)
        for report in reports
        for number, side in enumerate(report.sides)
        for row in side.results
    )
    return _sheet([*_COLUMNS, *_OF_SAVES * reports[0].saved], rows, {})


def as_seats_csv(reports: Sequence[Report]) -> bytes:
    """A row for each seat of each game, with a column for each kind that it had and each figure."""
    games = [
        (game, _labels(report, number))
        for report in reports
        for number, side in enumerate(report.games)
        for game in sorted(side, key=lambda game: (game.row.seed, game.row.file))
    ]
    columns = [*_SEAT_COLUMNS, *(*_OF_SAVES, "timed_moves", "seconds") * reports[0].saved]
    kinds = sorted({kind for game, _ in games for kind in game.holdings})
    figures = {name for game, _ in games for seat in _figures(game) for name in seat}
    # A kind keeps its prefix only if a game has called it "name", say, or "score".
    headings = {f"had {kind}": kind for kind in kinds if kind not in columns}
    columns += [*(f"had {kind}" for kind in kinds), *sorted(figures, key=natural_order)]
    rows = (
        dict.fromkeys(figures if game.tally else (), 0) | seat | labels
        for game, labels in games
        for seat in _seats_of(game)
    )
    return _sheet(columns, rows, headings)


def _seats_of(game: Game) -> Iterator[dict[str, object]]:
    row, figures = game.row, _figures(game)
    for seat, bot in enumerate(row.bots):
        cells: dict[str, object] = {"seed": row.seed, "seat": seat, "bot": bot, "file": row.file}
        cells |= {"turn": turn_order(row).index(seat) + 1, "rounds": row.rounds}
        cells |= {"won": int(seat in row.winners), "result": "unfinished"}
        if game.seats:
            name, result, score, _ = game.seats[seat]
            cells |= {"name": name, "result": result or "unfinished", "score": score}
        cells |= zip(("timed_moves", "seconds"), game.thinking.get(seat, ()), strict=False)
        cells |= {
            f"had {kind}": tuple(sorted(one.had[seat])) for kind, one in game.holdings.items()
        }
        yield cells | figures[seat]


def _figures(game: Game) -> list[dict[str, float]]:
    """By seat. A lone player has those that belong to no seat too."""
    seats: list[dict[str, float]] = [{} for _ in game.row.bots]
    for (group, label, seat), parts in game.tally.amounts.items() if game.tally else ():
        if seat is not None or len(seats) == 1:
            own, name = seats[seat or 0], f"{group}: {label}"
            own[name] = own.get(name, 0) + grouped({(group, label): parts})[group][label]
    return seats


def _labels(report: Report, side: int) -> dict[str, object]:
    """`variant` is empty for a simulation's baseline."""
    changes = report.sides[side].changes if side or report.saved else ()
    return {"variant": tuple(changes), "ruleset": report.ruleset}


def _sheet(
    columns: Sequence[str], rows: Iterable[Mapping[str, object]], headings: Mapping[str, str]
) -> bytes:
    text = io.StringIO()
    sheet = csv.writer(text)
    sheet.writerow(_cell(headings.get(column, column)) for column in columns)
    sheet.writerows([_cell(row.get(column)) for column in columns] for row in rows)
    return text.getvalue().encode(errors="replace")


def _cell(value: object) -> object:
    text = " ".join(map(str, value)) if isinstance(value, tuple) else value
    # A spreadsheet would run such a text as a formula.
    if isinstance(text, str) and text.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{text}"
    return int(text) if isinstance(text, float) and text.is_integer() else text
