"""Reading a list of suppliers from a CSV or Excel file. It runs in a worker process."""

import csv
import io
from typing import NamedTuple

from bs4 import UnicodeDammit
from python_calamine import CalamineError, CalamineWorkbook

from intake_desk import ToolError
from intake_desk_treasury.spelling import fold, one_line

MAX_BYTES = 32 * 2**20
MAX_ROWS = 100_000
MAX_TITLE_ROWS = 20
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_HEADERS = {
    "name": "razon social, legal name, supplier name, vendor name, company name, nombre fiscal, nombre del proveedor, "
    "nombre proveedor, name, nombre, holder, titular, supplier, vendor, proveedor, acreedor, payee, company, empresa",
    "tax_id": "tax id, nif, cif, nif cif, cif nif, vat, vat number, vat no, vat id, "
    "tax number, ruc, rfc, rut, nit, cuit",
    "iban": "iban, cuenta iban, codigo iban, iban number, cuenta bancaria, bank account, numero de cuenta",
    "currency": "currency, currency code, moneda, divisa",
    "account": "id, account id, supplier id, vendor id, code, supplier code, vendor code, codigo, codigo proveedor",
}
"""Each column's headers, in order of preference."""


class Row(NamedTuple):
    line: int
    name: str = ""
    tax_id: str = ""
    iban: str = ""
    currency: str = ""
    account: str = ""


class Sheet(NamedTuple):
    rows: list[Row]
    unused: list[str]
    """The columns and sheets that were not read."""


def read(content: bytes) -> Sheet:
    tables = _sheets(content) if content.startswith(_WORKBOOKS) else _as_csv(content)
    for title, table in tables.items():
        for at, header in enumerate(table[:MAX_TITLE_ROWS]):
            columns = _columns(header)
            if "name" in columns and (len(columns) > 1 or max(map(len, table)) == 1):
                unused = [cell for index, cell in enumerate(header) if cell and index not in columns.values()]
                others = [name for name in tables if name != title and content.startswith(_WORKBOOKS)]
                return Sheet(_rows(table, at, columns), unused + [f"the sheet {name}" for name in others])
    raise ToolError(
        'The file has no header row with a "name" column and one of "tax id", "iban", "currency" or "id". '
        "Spanish headers work too."
    )


def _columns(header: list[str]) -> dict[str, int]:
    folded = [fold(cell) for cell in header]
    found = {
        name: [fold(each) for each in known.split(",") if fold(each) in folded] for name, known in _HEADERS.items()
    }
    return {name: folded.index(present[0]) for name, present in found.items() if present}


def _rows(table: list[list[str]], header: int, columns: dict[str, int]) -> list[Row]:
    if len(table) - header - 1 > MAX_ROWS:
        raise ToolError(f"The file has more than the limit of {MAX_ROWS:,} rows. Split it.")
    rows = []
    for line, cells in enumerate(table[header + 1 :], start=header + 2):
        if any(cells[len(table[header]) :]):
            raise ToolError(f"Row {line} has more cells than the header. Put a name that has a comma in quotes.")
        if any(cells) and cells != table[header]:
            rows.append(Row(line, **{name: cells[index] for name, index in columns.items() if index < len(cells)}))
    return rows


def _sheets(content: bytes) -> dict[str, list[list[str]]]:
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = {
            name: workbook.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in workbook.sheet_names
        }
    except CalamineError as error:
        raise ToolError(f"The workbook cannot be opened ({error}). Save it again, with no password.") from None
    return {name: [[_text(cell) for cell in row] for row in rows] for name, rows in sheets.items() if rows}


def _text(cell: object) -> str:
    """Excel keeps a tax id that is all digits as a number."""
    return one_line(str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell))


def _as_csv(content: bytes) -> dict[str, list[list[str]]]:
    """Split by each separator. Only the right one shows a header."""
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    tables = {}
    for separator in sorted(";\t,|", key=text.count, reverse=True)[: max(sum(each in text for each in ";\t,|"), 1)]:
        try:
            rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
            tables[separator] = [[one_line(cell) for cell in row] for row in rows]
        except csv.Error as error:
            raise ToolError(f"The file is not CSV or Excel ({error}).") from None
    return tables
