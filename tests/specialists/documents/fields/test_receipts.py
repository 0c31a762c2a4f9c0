"""Till rolls, as OCR gives them: with misread labels, and amounts that drift off their rows."""

import pytest

from intake_desk_documents.fields import interpret
from intake_desk_documents.layout import Box, Page

HEAD = ("CORNER PANTRY", "12 Station Road", "Leeds LS1 4AP", "03/04/2026 12:41", "Bread | 3.20", "Cheese | 7.40")


def page(number, *lines, drift=0):
    boxes = []
    for row, line in enumerate(lines):
        label, *amounts = map(str.strip, line.split("|"))
        boxes += [Box(label, 0, 6 * len(label), 14 * row, 10)] if label else []
        for column, text in enumerate(reversed(amounts)):
            right = 260 - 70 * column
            boxes.append(Box(text, right - 6 * len(text), right, 14 * row + drift, 10))
    return Page(number, boxes, scanned=True, join=0.4)


def scanned(*lines, drift=0):
    return interpret([page(1, *lines, drift=drift)], "image", count=1)


def value(document, name):
    return document.fields[name].value if name in document.fields else None


TOTALS = {
    "a tax summary under it": (
        "10.60",
        "TOTAL | 10.60",
        "VAT summary | Net | VAT",
        "A 6% | 10.00 | 0.60",
        "Total | 10.00 | 0.60",
    ),
    "the tax that it includes": ("10.60", "TOTAL | 10.60", "Total includes 6% VAT | 0.60"),
    "before and after tax": ("11.66", "Total excl. VAT | 10.60", "Total VAT | 1.06", "Total incl. VAT | 11.66"),
    "rounding": ("11.25", "Tax 6% | 0.64", "Total | 11.24", "Rounding | 0.01", "Total | 11.25"),
    "cash and change": ("10.60", "Total | 10.60", "Total paid | 20.00", "Change | 9.40"),
    "a misread label": ("10.60", "T0TAI | 10.60", "CASH | 20.00", "CHANGE | 9.40"),
    "no label": ("10.60", "| 10.60", "CASH | 20.00", "CHANGE | 9.40"),
    "a count and savings": ("10.60", "Total items | 2", "Total | 10.60", "Total savings | 1.50"),
    "a lost decimal point": ("10.60", "Subtotal | 10.60", "Total | 1060", "Visa | 10.60"),
    "a misread digit": ("10.60", "Subtotal | 10.60", "Total | 18.60", "Cash | 20.00", "Change | 9.40"),
    "a tip": ("12.60", "Amount | 10.60", "Tip | 2.00", "Total | 12.60"),
    "a voucher and a card": ("10.60", "Total | 10.60", "Gift voucher | 5.00", "Visa | 5.60"),
    "a discount": ("9.60", "Total | 10.60", "Discount | -1.00", "Nett total | 9.60", "Cash | 10.00", "Change | 0.40"),
    "a payment for its label": (
        "11.66",
        "Gst 2",
        "Subtotal | 10.60",
        "GST | 1.06",
        "Payment | 11.66",
        "Cash | 20.00",
        "Change | 8.34",
    ),
    "only the amount before tax legible": ("11.66", "Total | 10.60", "VAT | 1.06", "Tot due | 11.66", "Visa | 11.66"),
    "only cash": (None, "Cash | 20.00"),
}


@pytest.mark.parametrize("case", TOTALS)
def test_the_total_of_a_receipt_with(case):
    total, *lines = TOTALS[case]
    assert value(scanned(*HEAD, *lines), "total") == total


@pytest.mark.parametrize("drift", [-6, 6])
def test_amounts_that_drift_off_their_rows_keep_their_labels(drift):
    document = scanned(*HEAD, "Total | 10.60", "Cash | 20.00", "Change | 9.40", drift=drift)
    assert document.fields["total"].source.text == "Total  10.60"
    assert document.fields["total"].source.confirmed_by == ["lines", "cash_less_change"]


@pytest.mark.parametrize(
    ("clue", "date"), [("Total | RM 10.60", "2026-04-03"), ("Tel (415) 555-0134", "2026-03-04"), ("Thanks", None)]
)
def test_the_currency_or_address_says_whether_the_day_comes_first(clue, date):
    assert value(scanned("CORNER PANTRY", "03/04/2026 12:41", "Total | 10.60", clue), "date") == date


@pytest.mark.parametrize(
    ("head", "issuer"),
    [
        (["paid by jo", "CORNER PANTRY"], "CORNER PANTRY"),
        (["FRESH EVERY DAY", "OTTER FOODS LTD"], "OTTER FOODS LTD"),
        (["C0RNER PANTRY"], "CORNER PANTRY"),
        (["OTTER BOOKS &", "STATIONERY"], "OTTER BOOKS & STATIONERY"),
    ],
)
def test_the_shop_is_the_name_over_the_address(head, issuer):
    assert value(scanned(*head, *HEAD[1:], "Total | 10.60", "Cash | 10.60"), "issuer") == issuer


def test_the_last_page_of_a_long_batch_is_not_joined_to_a_bill_before_the_pages_that_were_skipped():
    bills = [page(n, "INVOICE", f"Invoice no. {n}00", "Date: 4 March 2026", f"Total | {n}.00") for n in (1, 2)]
    first = interpret([*bills, page(9, "Grand total | 99.00")], "scanned_pdf", count=9)
    assert [value(each, "total") for each in (first, *first.others)] == ["1.00", "2.00"]
    assert "pages_skipped" in first.notes
