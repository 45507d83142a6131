"""A report for other programs: JSON and CSV."""

import csv
import io
import json

import msgspec

from game.sim.simulation import Report

# Readers may count columns, so a new one goes last.
_COLUMNS = ("seed", "outcome", "rounds", "score", "commands", "bots", "error", "variant", "winners")


def as_json(report: Report) -> str:
    baseline, *variants = report.sides
    whole = {
        "ruleset": report.plan.ruleset,
        "mods": report.plan.mods,
        "complete": report.stopped_by is None,
        **msgspec.structs.asdict(baseline),
        "crash_saves": [str(path) for path in report.crash_saves],
    }
    if variants:
        whole |= {"variant": variants[0], "difference": report.difference}
    # The standard encoder writes plain ASCII, which survives any console.
    return json.dumps(msgspec.to_builtins(whole))


def as_csv(report: Report) -> bytes:
    """A row for each game. `variant` is empty for the baseline."""
    text = io.StringIO()
    sheet = csv.writer(text)
    sheet.writerow(_COLUMNS)
    for number, side in enumerate(report.sides):
        variant = tuple(side.changes) if number else ()
        for row in side.results:
            cells = msgspec.structs.asdict(row) | {"variant": variant}
            sheet.writerow(_cell(cells[column]) for column in _COLUMNS)
    return text.getvalue().encode(errors="replace")


def _cell(value: object) -> object:
    text = " ".join(map(str, value)) if isinstance(value, tuple) else value
    # A spreadsheet would run such a text as a formula.
    if isinstance(text, str) and text.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{text}"
    return text
