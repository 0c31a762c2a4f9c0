import io
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
import xlsxwriter

from intake_desk import ToolError
from intake_desk_treasury.formats import reader
from intake_desk_treasury.formats.statement import Conventions, by_account

HEADER = ["Fecha", "Concepto", "Importe", "Saldo"]
MARCH = [
    [date(2026, 3, 2), "Nómina", 1250.5, 2250.5],
    [date(2026, 3, 13), "Café", -4.5, 2246],
    [date(2026, 3, 19), "Luz", -81.2, 2246 - 81.2],
]


def workbook(**sheets):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"default_date_format": "mm/dd/yy", "in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for line, row in enumerate(rows):
                sheet.write_row(line, 0, row)
    return out.getvalue()


def read(content):
    return by_account(reader.read("file", content, Conventions())[1])


def marked_up(row, cell):
    return "".join(f"<{row}>{''.join(cell.format(value) for value in each)}</{row}>" for each in [HEADER, *MARCH])


SAVED = {
    "xlsx": workbook(Hoja=[["Movimientos"], [], HEADER, *MARCH, ["Total", None, 1164.8]]),
    "xls": (Path(__file__).parent / "excel97.xls").read_bytes(),
    "csv in one column": workbook(Hoja=[[";".join(map(str, row))] for row in [HEADER, *MARCH]]),
    "html": f"<html><table>{marked_up('tr', '<td>{}</td>')}</table></html>".encode(),
    "excel 2003 xml": (
        '<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet><Table>'
        f"{marked_up('Row', '<Cell><Data>{}</Data></Cell>')}</Table></Worksheet></Workbook>"
    ).encode(),
}


@pytest.mark.parametrize("kind", SAVED)
def test_whatever_a_bank_calls_excel_gives_the_same_month(kind):
    [statement] = read(SAVED[kind])
    assert [(each.day, each.description, each.amount) for each in statement.entries] == [
        (day, text, Decimal(str(amount))) for day, text, amount, _ in MARCH
    ]
    assert statement.closing == Decimal("2164.80")
    assert reader.may_be_statement(SAVED[kind])


def test_a_number_with_three_decimals_is_not_taken_for_thousands():
    [statement] = read(workbook(Hoja=[HEADER[:3], [date(2026, 3, 2), "Dinars", -1.234]]))
    assert statement.debits == Decimal("1.234")


def test_sheets_are_periods_or_accounts_and_one_that_is_left_out_is_named():
    april = [[date(2026, 4, 1), "Luz", -64.8, 2100]]
    [joined] = read(workbook(Marzo=[HEADER, *MARCH], Abril=[HEADER, *april], Ayuda=[["Llame al banco"]]))
    assert (len(joined.entries), joined.closing) == (4, 2100)
    assert '"Ayuda"' in joined.notes[0].en
    apart = read(workbook(Corriente=[HEADER, *MARCH], Ahorro=[HEADER, *MARCH]))
    assert [each.account for each in apart] == ["Corriente", "Ahorro"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (SAVED["xlsx"][:-200], "damaged or truncated"),
        (workbook(Hoja=[["Name", "Age"], ["x", 3]]), "no table"),
        (workbook(A=[HEADER, *MARCH], B=[HEADER, *MARCH, [date(2026, 3, 20), "x", "lots"]]), 'Sheet "B": Line 5'),
    ],
    ids=["cut", "no movements", "bad cell"],
)
def test_a_workbook_that_cannot_be_read_says_why(content, message):
    with pytest.raises(ToolError, match=message):
        read(content)
