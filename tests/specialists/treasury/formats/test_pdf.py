from datetime import date
from decimal import Decimal

import pytest

from intake_desk import ToolError
from intake_desk_treasury.formats import reader
from intake_desk_treasury.formats.statement import Conventions, by_account
from tests.specialists.documents.paper import pdf, rows

COLUMNS = (40, 120, 330, 410, 490)


def printed(text, **options):
    return pdf(*(rows(*page.strip().splitlines(), columns=COLUMNS) for page in text.split("---")), **options)


def read(content):
    return by_account(reader.read("file", content, Conventions())[1])


# Each has a credit of 1,250.50 and debits of 4.50 and 81.20. From 1,000.00 they lead to 2,164.80.
LAYOUTS = {
    "signed, over two pages": """
        Extracto de cuenta
        IBAN: ES93 9999 0001 3000 0000 0017
        Saldo inicial: 1.000,00 €
        Fecha | Concepto | Importe | Saldo
        02/03/2026 | Nómina | 1.250,50 | 2.250,50
        ---
        Fecha | Concepto | Importe | Saldo
        13/03/2026 | Café | -4,50 | 2.246,00
        19/03/2026 | Luz 02/2026 | -81,20 | 2.164,80
        Saldo final: 2.164,80 €""",
    "newest first": """
        Fecha | Concepto | Importe | Saldo
        19/03/2026 | Luz | -81,20 | 2.164,80
        13/03/2026 | Café | -4,50 | 2.246,00
        02/03/2026 | Nómina | 1.250,50 | 2.250,50""",
    "paid out and paid in, with no years": """
        1 March 2026 to 31 March 2026
        Date | Details | Paid out | Paid in | Balance
        1 Mar | Balance brought forward | | | 1,000.00
        2 Mar | Salary | | 1,250.50 | 2,250.50
        13 Mar | Coffee | 4.50
        19 Mar | Power | 81.20 | | 2,164.80""",
    "sections of unsigned amounts": """
        March 1, 2026 through March 31, 2026
        Beginning balance | | $1,000.00
        Ending balance | | $2,164.80
        Deposits
        03/02 | Salary | $1,250.50
        Withdrawals
        03/13 | Coffee | $4.50
        03/19 | Power | $81.20""",
    "marks, with only the opening dated in full": """
        Alter Kontostand vom 28.02.2026 | | 1.000,00 H
        Datum | Vorgang | Betrag
        02.03. | Gehalt | 1.250,50 H
        13.03. | Kaffee | 4,50 S
        19.03. | Strom | 81,20 S
        Neuer Kontostand | | 2.164,80 H""",
    "no columns": """
        Opening balance 1,000.00
        2026-03-02 Salary 1,250.50 2,250.50
        2026-03-13 Coffee at the corner shop -4.50 2,246.00
        2026-03-19 Electricity bill -81.20 2,164.80""",
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("turn", [False, True], ids=["upright", "sideways"])
def test_a_printed_statement_is_read_when_its_balances_confirm_it(layout, turn):
    [statement] = read(printed(LAYOUTS[layout], turn=turn))
    assert [(each.day, each.amount) for each in statement.entries] == [
        (date(2026, 3, 2), Decimal("1250.50")),
        (date(2026, 3, 13), Decimal("-4.50")),
        (date(2026, 3, 19), Decimal("-81.20")),
    ]
    assert statement.closing == Decimal("2164.80")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_row_that_is_missing_or_misprinted_gives_no_figures(layout):
    without = "\n".join(line for line in LAYOUTS[layout].splitlines() if "4.50" not in line.replace(",", "."))
    for text in (without, LAYOUTS[layout].replace("81,20", "87,20").replace("81.20", "87.20")):
        with pytest.raises(ToolError, match="do not confirm"):
            read(printed(text))


def test_a_statement_that_lacks_its_last_page_is_refused_or_says_so():
    first_page = LAYOUTS["signed, over two pages"].split("---")[0]
    assert "1 of its 2 pages" in read(printed(f"Página 1 de 2{first_page}"))[0].notes[0].en
    with pytest.raises(ToolError, match="do not confirm"):
        read(printed(f"Saldo final: 2.164,80{first_page}"))


def test_a_description_that_starts_above_its_date_stays_with_its_row():
    first = [(40, 100, "02/03/2026"), (120, 100, "Alquiler"), (330, 100, "-10,00"), (410, 100, "90,00")]
    second = [(120, 120, "Transferencia a"), (40, 126, "13/03/2026"), (330, 126, "-5,00"), (410, 126, "85,00")]
    [statement] = read(pdf([*first, *second, (120, 132, "Papelería Norte")]))
    assert [each.description.split() for each in statement.entries] == [
        ["Alquiler"],
        ["Transferencia", "a", "Papelería", "Norte"],
    ]


def test_a_scan_and_an_invoice_are_named_for_what_they_lack():
    with pytest.raises(ToolError, match="no text"):
        read(pdf([]))
    with pytest.raises(ToolError, match="no table of dated movements"):
        read(printed("Invoice F-12\nPaper | | 100.00\nTotal | | 121.00"))
