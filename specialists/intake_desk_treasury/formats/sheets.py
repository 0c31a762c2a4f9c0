"""Workbooks: xlsx, xls, xlsb and ods, and the HTML and XML tables that banks also hand out as .xls."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from lxml import etree
from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from intake_desk import Text, ToolError
from intake_desk_treasury.formats import bank_csv, xml
from intake_desk_treasury.formats.bank_csv.table import MAX_COLUMNS, Row, clean, within_limits
from intake_desk_treasury.formats.faults import damaged, locked, no_table, too_many, unsupported
from intake_desk_treasury.formats.statement import Conventions, Statement
from intake_desk_treasury.spelling import one_line

MAX_SHEETS = 200
MAX_CELLS = 100_000_000
"""The library's own limit, on the rectangle that a sheet's values span."""
ZIP, COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SPREADSHEET_ML = "urn:schemas-microsoft-com:office:spreadsheet"


class Sheet(NamedTuple):
    name: str
    rows: list[Row]
    hidden: bool = False


def is_workbook(content: bytes) -> bool:
    return content.startswith(COMPOUND) or (
        content.startswith(ZIP) and re.search(rb"xl/w|xl/_rels|xl/s|opendocument\.spreadsheet", content) is not None
    )


def is_markup(head: str) -> bool:
    return _SPREADSHEET_ML in head or re.search(r"<(?:table|html)[\s>]", head, re.IGNORECASE) is not None


def read_workbook(content: bytes, conventions: Conventions) -> list[Statement]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        if len(book.sheet_names) > MAX_SHEETS:
            raise too_many(MAX_SHEETS, "sheets", "hojas")
        sheets = [
            Sheet(
                each.name,
                _rows(book.get_sheet_by_name(each.name).to_python(skip_empty_area=False)),
                each.visible != SheetVisibleEnum.Visible,
            )
            for each in book.sheets_metadata
            if each.typ == SheetTypeEnum.WorkSheet
        ]
    except CalamineError as error:
        if isinstance(error, PasswordError) or "EncryptedPackage".encode("utf-16-le") in content:
            raise locked() from None
        if "WordDocument".encode("utf-16-le") in content:
            raise unsupported("a Word document", "un documento de Word") from None
        if "Cell limit" in str(error):
            raise too_many(MAX_CELLS, "cells, empty ones included", "celdas, contando las vacías") from None
        raise damaged("Excel") from None
    return _statements(sheets, conventions)


def read_markup(text: str, conventions: Conventions) -> list[Statement]:
    if re.search(r"<(?:\w+:)?Workbook[\s>]", text[:2_000]):
        name = f"{{{_SPREADSHEET_ML}}}Name"
        found = xml.elements(text, "{*}Worksheet")
        sheets = [Sheet(each.get(name, ""), _rows(map(_xml_cells, each.iter("{*}Row")))) for each in found]
    else:
        page = etree.fromstring(text.encode(), etree.HTMLParser(encoding="utf-8", no_network=True))
        innermost = (row for row in page.iter("tr") if row.find(".//tr") is None) if page is not None else ()
        sheets = [Sheet("", _rows(map(_html_cells, innermost)))]
    return _statements(sheets, conventions)


def _xml_cells(row: etree._Element) -> list[object]:
    cells: list[object] = []
    for cell in row.iter("{*}Cell"):
        position = _count(cell.get(f"{{{_SPREADSHEET_ML}}}Index"))
        cells += [""] * (position - 1 - len(cells))
        data = cell.find("{*}Data")
        text = "" if data is None else "".join(map(str, data.itertext()))
        is_number = data is not None and "Number" in data.attrib.values() and re.fullmatch(r"-?\d{1,15}\.\d+", text)
        cells += [float(text) if is_number else text, *[""] * _count(cell.get(f"{{{_SPREADSHEET_ML}}}MergeAcross"))]
    return cells


def _html_cells(row: etree._Element) -> Iterator[str]:
    for cell in row.iterchildren("td", "th"):
        for line_break in cell.iter("br"):
            line_break.tail = f" {line_break.tail or ''}"
        yield " ".join("".join(map(str, cell.itertext())).split())
        yield from [""] * (_count(cell.get("colspan")) - 1)


def _count(attribute: str | None) -> int:
    return min(int(attribute), MAX_COLUMNS) if attribute and re.fullmatch("[0-9]{1,5}", attribute) else 0


def _rows(grid: Iterable[Iterable[object]]) -> list[Row]:
    rows = (Row(line, [_text(value) for value in values]) for line, values in enumerate(grid, 1))
    return within_limits(row for row in rows if any(row.cells))


def _text(value: object) -> str:
    """Dates and numbers are spelled so that they can be read in only one way."""
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, float):
        digits = f"{value:.6f}".rstrip("0").rstrip(".")
        return f"{digits}0" if re.search(r"\.[0-9]{3}$", digits) else digits
    return clean(str(value))


def _statements(sheets: Sequence[Sheet], conventions: Conventions) -> list[Statement]:
    found: list[tuple[str, Statement]] = []
    skipped = []
    for sheet in sheets:
        name = one_line(sheet.name[:40])
        try:
            statements = [] if sheet.hidden else _in_sheet(sheet.rows, conventions)
        except ToolError as error:
            if len(sheets) == 1:
                raise
            raise ToolError(f'Sheet "{name}": {error.message}', es=f'Hoja "{name}": {error.es}') from None
        found += [(name, each) for each in statements]
        if sheet.rows and not statements:
            skipped.append(f'"{name}"')
    if not found:
        raise no_table()
    _name_by_sheet([(name, each) for name, each in found if not each.account and each.days])
    if skipped:
        found[0][1].notes.append(
            Text(
                f"Sheets that are hidden or have no table of movements were left out: {', '.join(skipped)}.",
                f"Se omitieron las hojas ocultas o sin tabla de movimientos: {', '.join(skipped)}.",
            )
        )
    return [each for _, each in found]


def _in_sheet(rows: Sequence[Row], conventions: Conventions) -> list[Statement]:
    if any(any(row.cells[1:]) for row in rows):
        return bank_csv.read_rows(rows, conventions)
    # A CSV file that was opened with the wrong separator has each of its lines in one cell.
    text = "".join(f"{row.cells[0]}\n" for row in rows)
    return bank_csv.read(text, conventions) if bank_csv.has_table(text) else []


def _name_by_sheet(unnamed: Sequence[tuple[str, Statement]]) -> None:
    """Sheets that follow each other in time are one account's periods. Those that overlap are different accounts."""
    spans = sorted((min(each.days), max(each.days), name) for name, each in unnamed)
    if any(later[0] < earlier[1] and later[2] != earlier[2] for earlier, later in pairwise(spans)):
        for name, each in unnamed:
            each.account = name
