"""Finding the tables of movements in a CSV file, among its titles and footers."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from intake_desk import ToolError
from intake_desk_treasury.formats.bank_csv import amounts, dates, vocabulary
from intake_desk_treasury.formats.bank_csv.vocabulary import Label, Role
from intake_desk_treasury.formats.faults import too_many, truncated

DELIMITERS = (";", ",", "\t", "|")
MAX_TITLE_ROWS = 100
MAX_COLUMNS = 300
MAX_ROWS = 250_000
MAX_OTHER_ROWS = 20_000
MONEY = (Role.AMOUNT, Role.DEBIT, Role.CREDIT)


class Row(NamedTuple):
    line: int
    cells: list[str]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass
class Table:
    header: list[str]
    columns: dict[Role, list[int]]
    """The columns that could play each role, best first."""
    english: bool = True
    titles: list[Row] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)

    def all(self, *roles: Role) -> list[int]:
        return [index for role in roles for index in self.columns.get(role, ())]

    def is_dated(self, row: Row) -> bool:
        return any(dates.readings(row.at(index)) for index in self.all(Role.DATE))


def rows_of(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any(cleaned := [clean(cell) for cell in cells[: MAX_COLUMNS + 1]]):
                yield Row(line, cleaned)
            line = reader.line_num + 1
    except csv.Error:
        raise ToolError(
            f"Line {line} has a cell of over {csv.field_size_limit():,} characters, or a quote that never closes.",
            es=f"La línea {line} tiene una celda de más de {csv.field_size_limit()} caracteres o comillas sin cerrar.",
        ) from None


def clean(cell: str) -> str:
    """Without the guards that keep a spreadsheet from reinterpreting a cell: ="0012" and '0012."""
    cell = cell.strip().strip("\ufeff\u200b\u200e")
    return cell[2:-1] if cell.startswith('="') else cell.strip("'")


def within_limits(found: Iterable[Row]) -> list[Row]:
    rows = list(islice(found, MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise too_many(MAX_ROWS, "rows", "filas")
    if any(any(row.cells[MAX_COLUMNS:]) for row in rows):
        raise too_many(MAX_COLUMNS, "columns", "columnas")
    return rows


def all_rows(text: str, delimiter: str) -> list[Row]:
    rows = within_limits(rows_of(text, delimiter))
    # Inside a quote that was never closed, the reader would take a further line for more of the same cell.
    if text.count('"') % 2 and list(islice(rows_of(f"{text}\nend", delimiter), len(rows), None)) == []:
        raise truncated(
            f"a quote on line {rows[-1].line} never closes", f"comillas sin cerrar en la línea {rows[-1].line}"
        )
    return rows


def headed(row: Row) -> Table | None:
    """The table that this row would be the header of."""
    cells = row.cells[:MAX_COLUMNS]
    if len(cells) < 2 or any(dates.readings(cell) or amounts.written(cell) for cell in cells if cell):
        return None
    named = sorted(
        (found[1], index, found[0], found[2]) for index, cell in enumerate(cells) if (found := vocabulary.column(cell))
    )
    table = Table(cells, {})
    for _, index, role, _ in named:
        table.columns.setdefault(role, []).append(index)
    if not table.all(*MONEY):
        # With no other column for money, "Debit/Credit" holds the signed amount rather than its direction.
        table.columns[Role.AMOUNT] = [at for at in table.all(Role.DIRECTION) if "/" in cells[at]]
    table.english = not any(foreign for _, _, role, foreign in named if role in (Role.DATE, Role.DESCRIPTION, *MONEY))
    return table if Role.DATE in table.columns and table.all(*MONEY) else None


def delimiter_of(text: str) -> str | None:
    """The one that gives the fullest header."""
    best, most = None, 0
    for delimiter in DELIMITERS:
        for row in islice(rows_of(text[:100_000], delimiter), MAX_TITLE_ROWS):
            if (table := headed(row)) and len(table.all(*Role)) > most:
                best, most = delimiter, len(table.all(*Role))
    return best


def tables_in(rows: Sequence[Row]) -> list[Table]:
    """A header that comes again after a page break continues its table, unless its titles name an account."""
    tables: list[Table] = []
    undated: list[Row] = []
    others = 0
    for row in rows:
        if tables and tables[-1].is_dated(row):
            tables[-1].rows += [*undated, row]
            undated = []
            continue
        if (others := others + 1) > MAX_OTHER_ROWS:
            raise too_many(MAX_OTHER_ROWS, "rows without a date", "filas sin fecha")
        if (table := headed(row)) is None:
            undated.append(row)
            continue
        if tables and not tables[-1].rows and not any(_has_money(tables[-1], each) for each in undated):
            undated = tables.pop().titles + undated
        elif tables:
            footer = _footer_length(tables[-1], undated)
            tables[-1].rows += undated[:footer]
            undated = undated[footer:]
        if not tables or tables[-1].header != table.header or any(map(_names_account, undated)):
            table.titles, undated = undated, []
            tables.append(table)
    if tables:
        tables[-1].rows += undated
    return tables


def _footer_length(table: Table, rows: Sequence[Row]) -> int:
    """How many of the rows between two tables belong to the first."""
    for index, row in enumerate(rows):
        labels = {vocabulary.label(cell) for cell in row.cells}
        if not (labels & {Label.OPENING, Label.CLOSING, Label.BALANCE, Label.IGNORED} or _has_money(table, row)):
            return index
    return len(rows)


def _has_money(table: Table, row: Row) -> bool:
    return not _names_account(row) and any(amounts.written(row.at(index)) for index in table.all(*MONEY))


def _names_account(row: Row) -> bool:
    return any(vocabulary.label(re.split("[:0-9]", cell)[0]) is Label.ACCOUNT for cell in row.cells)
