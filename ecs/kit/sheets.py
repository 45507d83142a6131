"""Sheets: a spreadsheet's rows as rule values."""

from collections.abc import Mapping
from typing import Annotated, Self

import msgspec

from ecs.basics.limits import MAX_COPIES
from ecs.core.faces import Face
from ecs.core.reader import Reader


class SheetRow(msgspec.Struct, frozen=True, kw_only=True):
    """One row of a sheet; see `Plugin.sheet`. A subclass's fields are its other columns.

    A blank cell takes its field's default.
    """

    #: What commands and piles call it. Where its cell is blank, it is made from the name.
    id: str
    name: str = ""
    copies: Annotated[int, msgspec.Meta(ge=0, le=MAX_COPIES)] = 1

    def face(self) -> Face:
        """Override this, and the rows are cards with faces."""
        return Face(self.name)

    @classmethod
    def rows(cls, world: Reader) -> Mapping[str, Self]:
        """Every row by its id, in the sheet's order."""
        try:
            rows: Mapping[str, Self] = world._values[cls]
        except KeyError:
            raise TypeError(f"give {cls.__name__} to plugin.sheet(), so that it has rows") from None
        return rows

    @classmethod
    def pack(cls, world: Reader, **cells: object) -> list[str]:
        """Each id as often as it has `copies`, for `Plugin.cards`. `tier=2` takes only those."""
        # Every sample asks, so the answer is kept with the rule values.
        if (asked := (cls, *cells.items())) not in world._values:
            rows = list(cls.rows(world).values())
            for column, wanted in cells.items():
                rows = [row for row in rows if getattr(row, column) == wanted]
            world._values[asked] = [row.id for row in rows for _ in range(row.copies)]
        return list(world._values[asked])

    @classmethod
    def faces(cls, world: Reader) -> dict[str, Face]:
        """Each row's face by its id."""
        return {id: row.face() for id, row in cls.rows(world).items()}
