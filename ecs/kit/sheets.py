"""Sheets: a spreadsheet's rows as rule values."""

import csv
from collections.abc import Mapping
from typing import Any, Self

import msgspec

from ecs.core.faces import Face
from ecs.core.reader import Reader
from ecs.core.ruleset import Ruleset, Source
from ecs.reading.files import read_text


class SheetRow(msgspec.Struct, frozen=True, kw_only=True):
    """One row of a sheet. A subclass's fields are its other columns."""

    id: str
    name: str = ""
    copies: int = 1

    def face(self) -> Face:
        """Override this, and the rows are cards with faces."""
        return Face(self.name)

    @classmethod
    def rows(cls, world: Reader) -> Mapping[str, Self]:
        """Every row, by its id."""
        sheet = world._values[world.ruleset.sheets[cls]]
        rows: Mapping[str, Self] = msgspec.structs.astuple(sheet)[0]
        return rows

    @classmethod
    def pack(cls, world: Reader) -> list[str]:
        """Each id as often as it has `copies`, for `Plugin.cards`."""
        return [id for id, row in cls.rows(world).items() for _ in range(row.copies)]

    @classmethod
    def faces(cls, world: Reader) -> dict[str, Face]:
        return {id: row.face() for id, row in cls.rows(world).items()}


def add_sheet(ruleset: Ruleset, source: Source, name: str, row: Any) -> None:
    assert source.folder is not None
    ruleset.sheets[row] = kind = msgspec.defstruct("Sheet", [(name, dict[str, row])])
    ruleset.book.kinds.append(kind)
    rows = ruleset.book.defaults[name] = {}
    for cells in csv.DictReader(read_text(source.folder / f"{name}.csv").splitlines()):
        rows[cells["id"]] = {key: _cell(text) for key, text in cells.items() if text}


def _cell(text: str) -> Any:
    if text[0].isdigit() and " " in text:
        return {part.split()[1]: int(part.split()[0]) for part in text.split(",")}
    return int(text) if text.isdigit() else text
