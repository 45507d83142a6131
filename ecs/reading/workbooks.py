"""Excel's and LibreOffice's workbooks, which calamine reads once their size is known to be safe."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ecs.basics.errors import InputError
from ecs.basics.limits import MAX_WORKBOOK_BYTES, MAX_WORKBOOK_CELLS
from ecs.reading.decoding import key_form

_FAILURES = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
_FILLED_EXCEL_CELL = re.compile(
    rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,7})([0-9]{1,12})[^<>]*+(?<!/)>"""
)
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*+)>")
_ODS_REPEATS = re.compile(rb"""-repeated=["']([0-9]{1,18})""")


def tabs_of(raw: bytes, name: str) -> Iterator[list[list[str]]]:
    """The cells of the tab called `name`, or if there is none, of each that is not hidden."""
    try:
        _check_size(raw)
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        tabs = [tab for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
        named = [tab for tab in tabs if key_form(tab.name) == key_form(name)]
        for tab in named or [tab for tab in tabs if tab.visible == SheetVisibleEnum.Visible]:
            sheet = book.get_sheet_by_name(tab.name, load_merged_cells=False)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            yield [list(map(_as_text, row)) for row in rows]
    except _FAILURES as error:
        advice = "save it as .xlsx, .ods or .csv, with no password"
        raise InputError(f"it is not a workbook that can be read ({error}); {advice}") from None


def _as_text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    # A spreadsheet shows 15 digits, so its 0.1 * 30 is 3.
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _check_size(raw: bytes) -> None:
    """calamine lays out every cell up to the last, so one far corner would fill the memory."""
    with zipfile.ZipFile(io.BytesIO(raw)) as zipped:
        parts = [part for part in zipped.infolist() if part.filename.endswith((".xml", ".rels"))]
        if sum(part.file_size for part in parts) > MAX_WORKBOOK_BYTES:
            raise InputError(f"it unpacks past the limit of {MAX_WORKBOOK_BYTES // 2**20} MB")
        cells = 0
        for part in parts:
            with zipped.open(part) as opened:
                xml = opened.read(MAX_WORKBOOK_BYTES)
            cells += _ods_span(xml) if part.filename == "content.xml" else _excel_span(xml)
    if cells > MAX_WORKBOOK_CELLS:
        raise InputError(
            f"it spans more than the limit of {MAX_WORKBOOK_CELLS:,} cells; "
            "clear what lies far below or to the right"
        )


def _excel_span(xml: bytes) -> int:
    width = height = 0
    for cell in _FILLED_EXCEL_CELL.finditer(xml):
        column = sum((letter - 64) * 26**place for place, letter in enumerate(cell[1][::-1]))
        width, height = max(width, column), max(height, int(cell[2]))
    return width * height


def _ods_span(xml: bytes) -> int:
    earlier = width = height = row = column = 0
    for tag in _ODS_TAG.finditer(xml):
        times = int(found[1]) if (found := _ODS_REPEATS.search(tag[2])) else 1
        if tag[1] == b"table":
            earlier, width, height, row = earlier + width * height, 0, 0, 0
        elif tag[1] == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value" in tag[2] or b"formula" in tag[2]:
                width, height = max(width, column), row
    return earlier + width * height
