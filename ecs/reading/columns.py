"""Finding a sheet's headings and its real rows among titles, notes and totals."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence

from ecs.basics.errors import InputError, nearest
from ecs.reading.cells import is_failed_formula, is_number, plain
from ecs.reading.decoding import key_form
from ecs.reading.grids import TOP_ROWS, USUAL_HEADINGS, Grid, heading_form

_TOTALS = re.compile(r"(sub|grand )?totals?:?|(sum|average|mean):?", re.IGNORECASE)


def id_from(text: str) -> str:
    """A word that a command and a `--set` can hold.

    >>> id_from("Carver's Loft (No. 2)")
    'carvers-loft-no-2'
    """
    letters = re.sub("['’]", "", unicodedata.normalize("NFC", text).lower())
    kept = (c if c == "_" or unicodedata.category(c)[0] in "LMN" else " " for c in letters)
    return "-".join("".join(kept).split())


class Columns:
    """Where a grid has each of some keys."""

    def __init__(self, grid: Grid, keys: Sequence[str]) -> None:
        self._grid = grid
        self._rows = [list(map(plain, row)) for row in grid.rows]
        found = [_places(row, keys) for row in self._rows[:TOP_ROWS]]
        headed = [n for n, places in enumerate(found) if "id" in places or "name" in places]
        if not headed:
            raise InputError(
                f"it has no row of headings with id or name. Its columns are {', '.join(keys)}"
            )
        self._top = max(headed, key=lambda n: len(found[n]))
        self.places = found[self._top]
        self._check_other_headings(keys)

    def place_of(self, row: int, key: str) -> str:
        """As the spreadsheet shows it, such as "row 7, column G (points)"."""
        known = key in self.places
        return f"row {row}, column {_letters(self.places[key])} ({key})" if known else f"row {row}"

    def records(self, required: Collection[str]) -> Iterator[tuple[int, dict[str, str]]]:
        """Each real row's number, and its filled cells by their keys."""
        headings = self._rows[self._top]
        below = [
            (number, row, {k: row[n] for k, n in self.places.items() if n < len(row) and row[n]})
            for number, row in enumerate(self._rows[self._top + 1 :], self._top + 2)
        ]
        repeated = {key: headings[place] for key, place in self.places.items()}
        below = [
            (number, row, cells)
            for number, row, cells in below
            if cells and not (cells == repeated or _is_comment(row) or _is_sum(cells))
            if not _is_note(cells, self.places, bool(required))
        ]
        # Sums, and rows that are ready to be filled in, follow the last row that has a name.
        while below and not _label(below[-1][2]) and all(map(_is_figure, below[-1][2].values())):
            below.pop()
        for number, row, cells in below:
            if self._grid.separator == "," and any(row[len(headings) : len(headings) + 1]):
                raise InputError(
                    f"row {number} has more cells than there are headings; "
                    'put a cell that holds a comma in quotes, as "2 wood, 1 clay"'
                )
            yield number, cells

    def _check_other_headings(self, keys: Sequence[str]) -> None:
        """A misspelt column would leave every row at its default."""
        absent = {key_form(key): key for key in keys if key not in self.places}
        for place, written in enumerate(self._rows[self._top]):
            if place in self.places.values() or not written or written.startswith("#"):
                continue
            where = f"row {self._top + 1}, column {_letters(place)}"
            aside = "If it is only a note, start its heading with #"
            if twin := next((k for k in self.places if key_form(k) == key_form(written)), None):
                raise InputError(f"{where}: {twin} is a column twice. {aside}")
            if meant := _slip_of(heading_form(written), absent):
                raise InputError(
                    f"{where}: unknown column {written[:40]!r}; did you mean {absent[meant]!r}? "
                    + aside
                )


def _places(row: Sequence[str], keys: Sequence[str]) -> dict[str, int]:
    """A heading that is a key goes before one that only means it."""
    exact, loose = list(map(key_form, row)), list(map(heading_form, row))
    places = {key: exact.index(key_form(key)) for key in keys if key_form(key) in exact}
    for key in keys:
        for form in (key_form(key), *USUAL_HEADINGS.get(key, ())):
            if form in loose and loose.index(form) not in places.values():
                places.setdefault(key, loose.index(form))
    return places


def _slip_of(heading: str, absent: Collection[str]) -> str | None:
    for key in absent:
        shortened = ".*".join(map(re.escape, heading[:60].rstrip(".")))
        if sorted(heading) == sorted(key) or (heading[2:] and re.match(shortened, key)):
            return key
        # Without this, `Victory points` would leave every card with none.
        if key not in ("id", "name") and heading.split("-")[-1] == key:
            return key
    return nearest(heading, absent, 0.7)


def _letters(place: int) -> str:
    return (_letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def _label(cells: dict[str, str]) -> str:
    return cells.get("id") or cells.get("name", "")


def _is_figure(text: str) -> bool:
    return is_number(text) or text.lower() == "false"


def _is_comment(row: Sequence[str]) -> bool:
    """Neither a number such as #12 nor a colour starts one."""
    is_value = is_failed_formula(row[0]) or re.fullmatch("#([0-9]+|[0-9a-fA-F]{6})", row[0])
    return row[0].startswith(("#", "//")) and not is_value


def _is_sum(cells: dict[str, str]) -> bool:
    words = [text for text in cells.values() if not is_number(text)]
    return len(words) == 1 and _TOTALS.fullmatch(words[0]) is not None and len(cells) > 1


def _is_note(cells: dict[str, str], places: Mapping[str, int], needs_more: bool) -> bool:
    """Whether a row is only a remark, such as "Tier 2", and not a row with all at its default."""
    if len(cells) > 1:
        return False
    if "id" in cells:
        return cells["id"] != id_from(cells["id"]) and (needs_more or "name" in places)
    if "name" not in cells or ":" in cells["name"]:
        return True
    # A heading stands at the left edge. Further in, it is a card that has yet to be filled in.
    return needs_more and places["name"] == min(places.values())
