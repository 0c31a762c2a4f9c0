"""What paying needs, from printed pages."""

import pytest

from intake_desk_documents.formats import examine
from intake_desk_documents.limits import Limits
from tests.specialists.documents.paper import items, pdf, printed, read, rows

COLUMNS = (50, 300, 380, 470)
HEAD = ("# Kite Studio Ltd | | # INVOICE", "4 Mill Lane, Leeds LS1 4AP | | Invoice no. 77", "| | Date: 4 March 2026")
HEADING = "Description | Qty | Unit price | Amount"
ITEMS = ("Logo design | 2 | 300.00 | 600.00", "Business cards, 85 x 55 mm | 500 | 0.20 | 100.00")
SUMS = ("| | Subtotal | 700.00", "| | VAT 20% | 140.00", "| | Total | £840.00")


def invoice(*lines):
    return pdf(rows(*HEAD, *lines, columns=COLUMNS))


@pytest.mark.parametrize(
    ("terms", "due"),
    [
        ("Due date: 18 March 2026", "2026-03-18"),
        ("Terms: Net 30", "2026-04-03"),
        ("2/10 net 45", "2026-04-18"),
        ("Payment is due within 14 days of the invoice date.", "2026-03-18"),
        ("Payment within thirty (30) days", "2026-04-03"),
        ("Terms: 30 days EOM", "2026-04-30"),
        ("Forma de pago: transferencia a 60 días", "2026-05-03"),
        ("Due on receipt", "2026-03-04"),
        ("Returns are accepted within 30 days", None),
        ("Late payment bears interest after 30 days", None),
    ],
)
def test_the_due_date_is_stated_or_follows_from_the_terms(terms, due):
    assert read(invoice(*SUMS, terms)).get("due_date") == due


@pytest.mark.parametrize(
    ("line", "order"),
    [
        ("PO number: 4500-118", "4500-118"),
        ("Your order: PO-31", "PO-31"),
        ("Su pedido nº 2026/14", "2026/14"),
        ("Ihre Bestellung: B-5512", "B-5512"),
        ("PO Box 4411", None),
    ],
)
def test_the_order_number(line, order):
    result = read(invoice(line, *SUMS))
    assert (result["number"], result.get("order_number")) == ("77", order)


def test_the_customer_is_told_from_the_issuer():
    result = read(invoice("", "Bill to", "Harbour Foods Ltd", "9 Quay Road, Hull HU1 2AA", "", *SUMS))
    assert (result["issuer"], result["customer"]) == ("Kite Studio Ltd", "Harbour Foods Ltd")


def test_two_rates_of_tax_are_added_and_a_withholding_is_kept_apart():
    sums = ("Base imponible | 1.500,00", "IVA 21% | 210,00", "IVA 10% | 50,00", "Retención IRPF 15% | -225,00")
    result = printed("# Factura 12", *sums, "Total factura | 1.535,00 €")
    assert result.items() >= {"net": "1500.00", "tax": "260.00", "withheld": "225.00", "notes": []}.items()


def test_a_deposit_under_the_total_leaves_less_to_pay():
    result = read(invoice(*SUMS, "| | Less deposit | -200.00"))
    assert (result["total"], result["amount_due"]) == ("840.00", "640.00")


def test_a_credit_note_names_the_invoice_that_it_corrects():
    lines = (
        "# Factura rectificativa R-3",
        "Rectifica a la factura A-17",
        "Base imponible | -100,00",
        "IVA 21% | -21,00",
    )
    expected = {"type": "credit_note", "number": "R-3", "corrects": "A-17", "net": "100.00", "total": "121.00"}
    assert printed(*lines, "Total | -121,00 €").items() >= expected.items()


def test_a_wrapped_description_stays_with_its_item():
    assert items(invoice(HEADING, ITEMS[0], "with two revisions", ITEMS[1], *SUMS)) == [
        ("Logo design with two revisions", "2", "300.00", "600.00"),
        ("Business cards, 85 x 55 mm", "500", "0.20", "100.00"),
    ]


@pytest.mark.parametrize("repeated", [[HEADING], []])
def test_a_table_goes_on_over_a_page_break(repeated):
    first = rows(*HEAD, HEADING, ITEMS[0], "| | Carried forward | 600.00", "Page 1 of 2", columns=COLUMNS)
    second = rows(*repeated, "| | Brought forward | 600.00", ITEMS[1], *SUMS, "Page 2 of 2", columns=COLUMNS)
    assert [line[-1] for line in items(pdf(first, second))] == ["600.00", "100.00"]
    assert read(pdf(first, second))["notes"] == []


def test_the_source_of_a_total_says_where_it_stands_and_what_confirms_it():
    source = examine(invoice(HEADING, *ITEMS, *SUMS), Limits()).fields["total"].source
    left, top, right, bottom = source.box
    assert left < 480 / 595 < right < 520 / 595
    assert 190 / 842 < top < 202 / 842 < bottom < 210 / 842
    assert source.confirmed_by == ["net_plus_tax"]


@pytest.mark.parametrize(
    ("right", "wrong"), [("£840.00", "£860.00"), ("2 | 300.00", "3 | 300.00"), ("0.20 | 100.00", "0.30 | 150.00")]
)
def test_figures_that_do_not_add_up_get_a_note(right, wrong):
    lines = [line.replace(right, wrong) for line in (HEADING, *ITEMS, *SUMS)]
    assert read(invoice(*lines))["notes"] == ["does_not_add_up"]


def test_a_number_and_a_date_joined_by_a_slash_are_parted():
    result = printed("# Rechnung", "Kundennummer | 55120", "Nummer/Datum | 7700123/02.06.2026", "Endbetrag | 59,50 €")
    assert (result["number"], result["date"]) == ("7700123", "2026-06-02")


def test_a_row_of_totals_under_the_columns_is_no_item_and_gives_the_net_amount_and_the_tax():
    table = ("Description | Net | VAT | Gross", "Logo | 500.00 | 100.00 | 600.00", "Cards | 200.00 | 40.00 | 240.00")
    content = invoice(*table, "Totals | 700.00 | 140.00 | 840.00")
    assert read(content).items() >= {"net": "700.00", "tax": "140.00", "total": "840.00", "notes": []}.items()
    assert len(items(content)) == 2


def test_a_description_that_is_centred_on_its_figures_is_whole():
    page = rows(*HEAD, HEADING, "", "| 2 | 300.00 | 600.00", "", ITEMS[1], *SUMS, columns=COLUMNS)
    page += [(50, 138, "Logo design in"), (50, 150, "three colours and"), (50, 162, "two sizes")]
    assert items(pdf(page))[0][0] == "Logo design in three colours and two sizes"


def test_an_address_beside_the_numbers_label_is_not_the_number():
    assert printed("# Invoice", "Invoice number | BS1 4DJ", "INV-31", "Total | £5.00")["number"] == "INV-31"


def test_the_customer_is_the_company_over_an_attention_line():
    assert read(invoice("", "Harbour Foods", "Attention: Accounts", "", *SUMS))["customer"] == "Harbour Foods"


@pytest.mark.parametrize(
    ("line", "notes"),
    [
        ("This amount will be collected by Direct Debit", ["direct_debit"]),
        ("Forma de pago: | Domiciliación bancaria", ["direct_debit"]),
        ("We accept cards and direct debit", []),
    ],
)
def test_an_invoice_that_its_issuer_collects_is_noted(line, notes):
    assert read(invoice(*SUMS, line))["notes"] == notes


def test_expenses_in_a_table_of_their_own_are_items_too():
    expenses = ("Description | | | Amount", "Courier | | | 25.00", "| | Total | £725.00")
    assert [line[-1] for line in items(invoice(HEADING, *ITEMS, SUMS[0], *expenses))] == ["600.00", "100.00", "25.00"]


def bill(number, total, issuer="Kite Studio Ltd"):
    head = (f"# {issuer} | # INVOICE", f"4 Mill Lane, Leeds LS1 4AP | Invoice no. {number}", "| Date: 4 March 2026")
    return rows(*head, *([f"Total | £{total}"] if total else ["Logo design | 40.00"]))


UNTITLED = rows("# Otter Telecom Ltd | Bill number M-4", "| Bill date 1 Jun 2026", "Your phone bill", "Total | £96.00")


@pytest.mark.parametrize(
    ("pages", "found"),
    [
        (
            [bill(77, "10.00"), bill(78, "20.00"), bill(79, "20.00")],
            [("77", "10.00"), ("78", "20.00"), ("79", "20.00")],
        ),
        ([bill(77, None), bill(77, "40.00"), bill(78, "20.00")], [("77", "40.00"), ("78", "20.00")]),
        ([bill(1, "10.00"), bill(1, "20.00", "Otter Print Ltd")], [("1", "10.00"), ("1", "20.00")]),
        ([bill(77, "10.00"), bill(77, "10.00")], [("77", "10.00")]),
        ([bill(77, "10.00"), UNTITLED], [("77", "10.00"), ("M-4", "96.00")]),
    ],
    ids=["one a page", "one of two pages", "two issuers with one number", "a copy", "one with no title"],
)
def test_a_file_gives_each_invoice_that_it_holds(pages, found):
    first = examine(pdf(*pages), Limits())
    assert [(each.fields["number"].value, each.fields["total"].value) for each in (first, *first.others)] == found
