"""Documents and their lines as tables, and a table as CSV."""

import csv
import io
from collections.abc import Sequence
from decimal import Decimal

from intake_desk import Column, File, Language, Table, Text
from intake_desk_documents.identity import full_number, shown_name
from intake_desk_documents.results import FieldName, Fields
from intake_desk_documents.wording.terms import AMOUNTS, KINDS, LABELS

FILE = Text("File", es="Archivo")
TYPE = Text("Type", es="Tipo")
ITEM = Text("Description", es="Concepto")
QUANTITY = Text("Quantity", es="Cantidad")
PRICE = Text("Unit price", es="Precio unitario")
AMOUNT = Text("Amount", es="Importe")


def of_documents(documents: Sequence[Fields], names: Sequence[FieldName], language: Language) -> Table:
    """The file and type come first, and the currency last. A credit note's amounts are negative."""
    shown: list[FieldName] = [*(name for name in names if name != "currency"), "currency"]
    columns = [Column(title=FILE[language]), Column(title=TYPE[language])]
    for name in shown:
        kind = "money" if name in AMOUNTS else "date" if name in ("date", "due_date") else "text"
        columns.append(Column(title=LABELS[name][language], kind=kind))
    rows = [
        [shown_name(each), KINDS[each.type].one[language], *(_cell(each, name) for name in shown)] for each in documents
    ]
    return Table(columns=columns, rows=rows)


def of_lines(document: Fields, language: Language) -> Table:
    columns = [Column(title=ITEM[language]), Column(title=QUANTITY[language], kind="number")]
    columns += [Column(title=each[language], kind="money", unit=document.currency) for each in (PRICE, AMOUNT)]
    rows = [[line.description, line.quantity, line.unit_price, line.amount] for line in document.lines]
    return Table(columns=columns, rows=rows)


def as_csv(table: Table, name: str) -> File:
    with io.StringIO() as out:
        writer = csv.writer(out)
        writer.writerow(column.title for column in table.columns)
        writer.writerows([_inert(cell) if isinstance(cell, str) else cell for cell in row] for row in table.rows)
        # Excel shows accents only after a byte order mark.
        return File.of(name, out.getvalue().encode("utf-8-sig", errors="replace"), "text/csv")


def _cell(document: Fields, name: FieldName) -> str | Decimal | None:
    if name == "number":
        return full_number(document)
    value = (document.amount_due or document.total) if name == "amount_due" else getattr(document, name)
    if value is None:
        return None
    if name in AMOUNTS:
        return -Decimal(value) if document.type == "credit_note" else Decimal(value)
    return str(value)


def _inert(text: str) -> str:
    """A spreadsheet would run it as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
