"""`tilewright bench`."""

# ruff: noqa: PLC0415 - other commands should not pay for these imports

import os
import platform
import tempfile
from typing import TYPE_CHECKING, Annotated

import msgspec
from typer import Option

from ecs import InputError, unknown

if TYPE_CHECKING:
    from game.bench.kit import Measurement


def bench(
    only: Annotated[
        list[str] | None,
        Option(metavar="PART", help="window, games, processes, browser, web or tables."),
    ] = None,
    quick: Annotated[bool, Option("--quick", help="Few repeats: a check, not a result.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Measure speed and memory, each figure beside its baseline. It takes a few minutes."""
    from game.bench.kit import Bench
    from game.bench.suite import PARTS, SEARCH, measure
    from game.mods.catalog import Catalog

    parts = tuple(part.strip().lower() for part in only or PARTS)
    if strays := [part for part in parts if part not in (*PARTS, SEARCH)]:
        raise InputError(unknown("part", strays[0], (*PARTS, SEARCH)))
    rows = []
    # Its games must not end up among the player's saves, nor the player's settings in its figures.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["TILEWRIGHT_HOME"] = home
        run = Bench(Catalog(safe=True), quick=quick)
        for row in measure(run, parts):
            rows.append(row._asdict() | {"met": row.met})
            if not as_json:
                print(_line(row), flush=True)
    machine = f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    machine += f", {run.renderer}"
    if as_json:
        print(
            msgspec.json.encode({"machine": machine, "rows": rows, "skipped": run.skipped}).decode()
        )
    else:
        print(*(f"Skipped {reason}." for reason in run.skipped), f"On {machine}.", sep="\n")


def _line(row: "Measurement") -> str:
    verdict = {True: "met", False: "MISSED", None: ""}[row.met]
    parts = [f"{_number(row.value)} {row.unit}"]
    if row.baseline:
        parts.append(f"{row.value / row.baseline:.2f} x {_number(row.baseline)} ({row.against})")
    if row.spread:
        parts.append(f"from {' to '.join(map(_number, row.spread))}{' x' * bool(row.baseline)}")
    if row.met is not None:
        bound = "at least" if row.most is None else "at most"
        parts.append(f"target {bound} {_number(row.most or row.least or 0)}")
    return f"{verdict:<7}{row.figure}: {'; '.join(parts)}"


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
