"""The forms of a balance report, which `sim` and `report` share."""

# ruff: noqa: PLC0415 - the other commands start without the simulator

import itertools
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

from typer import Option

from ecs import InputError
from game.cli import console

if TYPE_CHECKING:
    from game.sim.report import Report

By = Annotated[
    list[str] | None,
    Option(metavar="KIND", help="Rank each card, role or team by its owners' victories."),
]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object, not columns.")]
Csv = Annotated[Path | None, Option(metavar="FILE", help="Write a row for each game.")]
SeatsCsv = Annotated[
    Path | None, Option(metavar="FILE", help="Write a row for each seat of each game.")
]
Page = Annotated[
    Path | None, Option("--report", metavar="OUT.html", help="Write a page with charts.")
]


class Outputs(NamedTuple):
    as_json: bool
    csv: Path | None
    seats_csv: Path | None
    page: Path | None

    @property
    def files(self) -> dict[str, Path]:
        named = {"--csv": self.csv, "--seats-csv": self.seats_csv, "--report": self.page}
        return {flag: path for flag, path in named.items() if path}

    def check(self) -> None:
        for (one, first), (other, second) in itertools.combinations(self.files.items(), 2):
            if first.resolve() == second.resolve():
                raise InputError(f"{one} and {other} name the same file")
        for path in self.files.values():
            console.check_writable(path)

    def write(self, reports: Sequence["Report"], more_json: Mapping[str, object]) -> None:
        from rich.console import Console

        from game.cli.sim_columns import as_columns
        from game.sim import exports
        from game.sim.page import as_page

        # Either kind of output is still worth having when the other cannot be written.
        try:
            if self.csv:
                console.write_file(self.csv, exports.as_csv(reports))
            if self.seats_csv:
                console.write_file(self.seats_csv, exports.as_seats_csv(reports))
            if self.page:
                console.write_file(self.page, as_page(reports).encode(errors="replace"))
        finally:
            if self.as_json:
                print(exports.as_json(reports, more_json))
            else:
                print("\n\n".join(as_columns(report, Console()) for report in reports).rstrip())
