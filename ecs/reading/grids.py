"""A spreadsheet's file as rows of text, whether it is CSV, TSV or a workbook."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ecs.basics.errors import InputError, nearest
from ecs.basics.limits import MAX_SHEET_BYTES
from ecs.basics.words import listed
from ecs.reading.decoding import key_form
from ecs.reading.files import decode_text, find_file, read_bytes

WORKBOOKS = (".xlsx", ".ods")
SUFFIXES = (".csv", ".tsv", *WORKBOOKS)
#: What designers call the columns that every sheet has.
USUAL_HEADINGS = {
    "id": ("card-id",),
    "name": ("title", "card", "card-name"),
    "copies": ("copy", "count", "quantity", "qty"),
}
#: How far down the headings may be.
TOP_ROWS = 50


class Grid(NamedTuple):
    rows: list[list[str]]
    #: What parts the cells, or "" in a workbook.
    separator: str


def find_sheet(folder: Path, name: str) -> Path | None:
    """Of two, neither is taken: an edit to the other would seem to do nothing."""
    found = [file for suffix in SUFFIXES if (file := find_file(folder, name + suffix))]
    if found[1:]:
        both = listed(file.name for file in found)
        raise InputError(f"{both} are the same sheet; keep only the one that you edit")
    return found[0] if found else None


def no_such_sheet(folder: Path, name: str) -> str:
    complaint = f"its folder has no {listed([name + suffix for suffix in SUFFIXES], 'or')}"
    files = [file.name for file in folder.iterdir() if not file.name.startswith((".", "~$"))]
    near = nearest(f"{name}.csv", files, 0.6)
    return f"{complaint}; save {near} under one of those names" if near else complaint


def read_grid(file: Path, name: str) -> Grid:
    """Of a workbook's tabs, it takes the one called `name`, or else the first with headings."""
    raw = read_bytes(file)
    if raw.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")) or file.suffix.lower() in WORKBOOKS:
        from ecs.reading.workbooks import tabs_of  # noqa: PLC0415 - a browser has no reader

        tabs = tabs_of(raw, name)
        return Grid(next((rows for rows in tabs if _width_of_headings(rows)), []), "")
    if len(raw) > MAX_SHEET_BYTES:
        raise InputError(f"it is larger than the limit of {MAX_SHEET_BYTES // 2**20} MB for CSV")
    lines = io.StringIO(decode_text(raw)).readlines()

    def fit(separator: str) -> int:
        return _width_of_headings([_split([line], separator) for line in lines[:TOP_ROWS]])

    try:
        separator = max(",;\t|", key=fit)
        # Excel shows no row for a first line such as "sep=;".
        return Grid(list(_records(lines[_names_separator(lines) :], separator)), separator)
    except csv.Error as error:
        raise InputError(f"it is not CSV: {error}") from None


def workbook_as_csv(file: Path) -> bytes:
    """A CSV file that reads as the workbook does, and holds nothing but its cells."""
    csv.writer(text := io.StringIO()).writerows(read_grid(file, file.stem).rows)
    return text.getvalue().encode()


def heading_form(cell: str) -> str:
    """The spelling under which `Points`, `points:` and `Points (VP)` are one heading."""
    return key_form(re.sub(r"\([^()]*\)|\[[^][]*]|[:?*]", " ", cell))


def _width_of_headings(rows: Sequence[list[str]]) -> int:
    """How many cells are filled in the widest early row that has a heading for ids or names."""
    wanted = {"id", "name", *USUAL_HEADINGS["id"], *USUAL_HEADINGS["name"]}
    headed = (row for row in rows[:TOP_ROWS] if not wanted.isdisjoint(map(heading_form, row)))
    return max((sum(map(bool, row)) for row in headed), default=0)


def _names_separator(lines: list[str]) -> bool:
    return bool(lines and re.fullmatch(r'"?sep=."?\n', lines[0], re.IGNORECASE))


def _split(lines: list[str], separator: str, *, strict: bool = False) -> list[str]:
    return next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict))


def _records(lines: list[str], separator: str) -> Iterator[list[str]]:
    reader, start = csv.reader(lines, delimiter=separator, skipinitialspace=True), 0
    for number, cells in enumerate(reader, 1):
        # A quote that is left open would swallow the rows below it.
        if any("\n" in cell for cell in cells):
            try:
                _split(lines[start : reader.line_num], separator, strict=True)
            except csv.Error:
                raise InputError(f'row {number} opens a quote (") and does not close it') from None
        start = reader.line_num
        yield cells
