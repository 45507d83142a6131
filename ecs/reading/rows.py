"""A sheet as a rule value: plain rows by their ids, each of which fits the row's type."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect

from ecs.basics.errors import InputError, unknown, within
from ecs.basics.limits import MAX_COPIES, MAX_ROWS
from ecs.reading.cells import read_cell
from ecs.reading.columns import Columns, id_from
from ecs.reading.decoding import convert, key_form
from ecs.reading.grids import read_grid

#: In place of a row, it takes the row away. In a cell it is null, which TOML lacks.
NONE = "none"
_LONGEST_ID = 60


class Rows(dict[str, Any]):
    """A whole sheet. Laid over another it replaces that, where a plain mapping would change it."""

    #: Whether it came from a save, and so may be older than the sheet's file.
    stored = False


class _Row(dict[str, Any]):
    """It has been checked, and has every column. Any change to it makes a plain dict."""


class Sheet:
    """Reads and checks the rows of one `Plugin.sheet`."""

    def __init__(self, name: str, row: type[msgspec.Struct]) -> None:
        self.name, self.row = name, row
        #: The rule values that hold it, under the field `rows`.
        self.kind: Any = msgspec.defstruct(
            "Sheet",
            [("rows", dict[str, row])],  # type: ignore[valid-type]
            rename={"rows": name},
        )
        shape = inspect.type_info(row)
        assert isinstance(shape, inspect.StructType)
        # Keyword fields come last in a class, but id, name and copies come first in a sheet.
        fields = sorted(shape.fields, key=lambda field: field.name not in ("id", "name", "copies"))
        self._fields = {field.encode_name: field for field in fields}
        self._required = [f.encode_name for f in fields if f.required and f.name != "id"]

    def read(self, file: Path, where: str, under: Rows | None = None) -> Rows:
        """A file's rows. Given rows to lie `under` it, its filled cells change or add to those."""
        with within(where):
            grid = read_grid(file, self.name)
            columns = Columns(grid, list(self._fields))
            absent = [key for key in self._required if key not in columns.places]
            if absent and under is None:
                raise InputError(f"it has no column {absent[0]!r}; add that heading")
            records = list(columns.records(self._required if under is None else ()))
            _check_count(len(records))
        rows, numbers = Rows(under or {}), dict[str, int]()
        ids = {id_from(row["name"]): key for key, row in rows.items()}
        spellings, decimal = {key_form(key): key for key in rows}, ".,"[grid.separator == ";"]
        for number, cells in records:
            try:
                key = self._id_in(cells, ids)
                key = spellings.setdefault(key_form(key), key)
                if (first := numbers.setdefault(key, number)) != number:
                    advice = "give each an id of its own, or keep one and raise its copies"
                    raise InputError(f"id: row {first} is {key!r} too; {advice}")
                rows[key] = self._checked(key, {**rows.get(key, {}), **cells, "id": key}, decimal)
            except InputError as error:
                column, problem = self._column_in(str(error))
                place = columns.place_of(number, column)
                said = problem if column in columns.places else error
                raise InputError(f"{where}, {place}: {said}") from None
        with within(where):
            if not rows:
                raise InputError("it has no rows below its headings")
            _check_totals(rows)
        return rows

    def settled(self, changed: Any, before: Mapping[str, Any]) -> Rows:
        """Rows that were just overlaid, with text read as in a cell, and defaults filled in."""
        if not isinstance(changed, Mapping):
            raise InputError(f"{self.name}: name a cell of this sheet, as {self.name}.ID.COLUMN")
        rows = Rows()
        rows.stored = getattr(changed, "stored", False)
        with within(self.name):
            _check_count(len(changed))
        for key, row in changed.items():
            rows[key] = row if isinstance(row, _Row) else self._settled_row(key, row, before)
            if rows[key] is None:
                del rows[key]
        with within(self.name):
            _check_totals(rows)
        return rows

    def from_a_save(self, saved: Any, today: Rows) -> Any:
        """The rows that a game began with. A column that is newer takes today's cells."""
        if not (isinstance(saved, dict) and all(isinstance(r, dict) for r in saved.values())):
            return saved
        rows = Rows(
            (key, {**today.get(key, {}), **{k: v for k, v in row.items() if k in self._fields}})
            for key, row in saved.items()
        )
        rows.stored = True
        return rows

    def _settled_row(self, key: str, row: Any, before: Mapping[str, Any]) -> _Row | None:
        path, is_gone = f"{self.name}.{key}", isinstance(row, str) and key_form(row) == NONE
        if not (is_gone or isinstance(row, Mapping)):
            raise InputError(f'{path}: name a column too, or write "{NONE}" to take the row out')
        if key not in before and (is_gone or "name" not in row):
            advice = "" if is_gone else " (to add a row, give it a name)"
            raise InputError(f"{self.name}: {unknown('row', key, before)}{advice}")
        if is_gone:
            return None
        if key != id_from(key) or row.get("id") not in (None, "", key):
            raise InputError(f"{path}: its id is its key, in letters, digits and hyphens")
        try:
            return self._checked(key, {**row, "id": key})
        except InputError as error:
            joint = "." if self._column_in(str(error))[0] else ": "
            raise InputError(f"{path}{joint}{error}") from None

    def _id_in(self, cells: Mapping[str, str], by_name: Mapping[str, str]) -> str:
        column = "id" if "id" in cells else "name"
        with within(column):
            key = id_from(read_cell(cells.get(column, ""), inspect.StrType()))
            if not 0 < len(key) <= _LONGEST_ID:
                raise InputError(
                    f"write a name or an id, of 1 to {_LONGEST_ID} letters or digits. "
                    "If the row is only a note, start it with #"
                )
        return key if column == "id" else by_name.get(key, key)

    def _checked(self, key: str, given: Mapping[str, Any], decimal: str = ".") -> _Row:
        cells, spellings = {}, {key_form(column): column for column in self._fields}
        for written, value in given.items():
            if (column := spellings.get(key_form(written))) is None:
                raise InputError(unknown("column", written, self._fields))
            with within(column):
                is_text = isinstance(value, str)
                cells[column] = (
                    read_cell(value, self._fields[column].type, decimal) if is_text else value
                )
        for column in (column for column in self._required if column not in cells):
            raise InputError(f"{column}: {_what_to_write(self._fields[column].type)}")
        name = cells.get("name") or re.sub("[-_]", " ", key).capitalize()
        cells["name"] = " ".join(name.split()) if isinstance(name, str) else name
        try:
            row = convert(cells, self.row, "row")
        except InputError as error:
            raise InputError(str(error).removeprefix("row: ")) from None
        return _Row({c: _as_stored(getattr(row, f.name)) for c, f in self._fields.items()})

    def _column_in(self, complaint: str) -> tuple[str, str]:
        """The column that a complaint starts with, if any, and the rest of it."""
        column = re.split(r"[:.[]", complaint)[0]
        rest = complaint.removeprefix(column).lstrip(":. ")
        return (column, rest) if column in self._fields else ("", complaint)


def changes_between(base: Mapping[str, Any], rows: Mapping[str, Any]) -> dict[str, Any]:
    """A plain overlay that turns one sheet into another, but for the order of its rows."""
    changes: dict[str, Any] = {key: NONE for key in base if key not in rows}
    for key, row in rows.items():
        was = base.get(key, {})
        cells = {column: cell for column, cell in row.items() if was.get(column) != cell}
        for column, cell in cells.items():
            if isinstance(cell, dict) and isinstance(was.get(column), dict):
                cells[column] = cell | {token: 0 for token in was[column] if token not in cell}
        changes |= {key: cells} if cells else {}
    return changes


def _as_stored(value: Any) -> Any:
    """As it reads back from JSON. A count of 0 is no count, so an overlay can take one away."""
    if isinstance(value, dict):
        value = {key: count for key, count in value.items() if count != 0}
    elif isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    return NONE if value is None else msgspec.json.decode(msgspec.json.encode(value))


def _what_to_write(shape: inspect.Type) -> str:
    match shape:
        case inspect.Metadata():
            return _what_to_write(shape.type)
        case inspect.LiteralType():
            return f"it is empty; write one of {', '.join(map(str, shape.values))}"
        case inspect.IntType() | inspect.FloatType():
            return "it is empty; write a number"
        case inspect.BoolType():
            return "it is empty; write yes or no"
    return "it is empty; fill it in, or give the column a default in the row's class"


def _check_count(rows: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"it has more than the limit of {MAX_ROWS:,} rows")


def _check_totals(rows: Rows) -> None:
    _check_count(len(rows))
    if sum(row["copies"] for row in rows.values()) > MAX_COPIES:
        raise InputError(f"its copies add up to more than the limit of {MAX_COPIES:,}")
