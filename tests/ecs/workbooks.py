"""The least of a workbook that a spreadsheet program would open. Each tab is a list of rows."""

import zipfile
from xml.sax.saxutils import escape

_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_LINKS = '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'


def write_workbook(file, first_row=1, **tabs):
    parts = (_ods if file.suffix == ".ods" else _xlsx)(tabs, first_row)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, text in parts.items():
            zipped.writestr(name, text)
    return file


def _xlsx(tabs, first_row):
    def cell(place, value):
        if value == "#DIV/0!":
            return f'<c r="{place}" t="e"><v>{value}</v></c>'
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c r="{place}" t="{"nb"[isinstance(value, bool)]}"><v>{value * 1}</v></c>'

    parts, sheets, links = {}, "", ""
    for n, (name, rows) in enumerate(tabs.items(), 1):
        sheets += f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>'
        links += f'<Relationship Id="r{n}" Type="{_OFFICE}/worksheet" Target="worksheets/{n}.xml"/>'
        data = ""
        for y, row in enumerate(rows, first_row):
            cells = "".join(cell(f"{chr(65 + x)}{y}", value) for x, value in enumerate(row))
            data += f'<row r="{y}">{cells}</row>'
        parts[f"xl/worksheets/{n}.xml"] = (
            f"<worksheet {_MAIN}><sheetData>{data}</sheetData></worksheet>"
        )
    top = f'<Relationship Id="r" Type="{_OFFICE}/officeDocument" Target="xl/workbook.xml"/>'
    book = f'<workbook {_MAIN} xmlns:r="{_OFFICE}"><sheets>{sheets}</sheets></workbook>'
    return parts | {
        "_rels/.rels": f"{_LINKS}{top}</Relationships>",
        "xl/workbook.xml": book,
        "xl/_rels/workbook.xml.rels": f"{_LINKS}{links}</Relationships>",
    }


def _ods(tabs, first_row):
    def cell(value):
        kind = {str: "string", bool: "boolean"}.get(type(value), "float")
        key = "value" if kind == "float" else f"{kind}-value"
        text = escape(value) if kind == "string" else str(value).lower()
        return f'<table:table-cell office:value-type="{kind}" office:{key}="{text}"/>'

    def gap(rows):
        empty = '<table:table-cell table:number-columns-repeated="1024"/>'
        return f'<table:table-row table:number-rows-repeated="{rows}">{empty}</table:table-row>'

    tables = ""
    for name, rows in tabs.items():
        body = "".join(f"<table:table-row>{''.join(map(cell, r))}</table:table-row>" for r in rows)
        above = gap(first_row - 1) if first_row > 1 else ""
        # LibreOffice writes the empty rows too, down to the last.
        tables += f'<table:table table:name="{name}">{above}{body}{gap(10**6)}</table:table>'
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f"<office:document-content>{body}</office:document-content>",
    }
