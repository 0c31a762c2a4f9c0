"""A bill's figures: its total, how that is made up, what is left to pay, and whether they agree."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from intake_desk_documents.fields.amounts import Mark
from intake_desk_documents.fields.arithmetic import CENT, adds_up
from intake_desk_documents.fields.breakdown import Amount, Breakdown, breakdown
from intake_desk_documents.fields.entries import Entry, entries
from intake_desk_documents.fields.lines import Item, listed_items, table_items
from intake_desk_documents.fields.till import Till
from intake_desk_documents.fields.total import Totals
from intake_desk_documents.layout import Cell, Page, words
from intake_desk_documents.results import Arithmetic

# "Deposit" alone may be one that is asked for.
SETTLED = words(
    "paid|prepaid|received|less|applied|pagado|cobrado|recibido|entregado|a cuenta|menos|regle|paye|verse|bezahlt",
    "erhalten|abzgl|betaald|pagato|versato",
)


@dataclass(frozen=True)
class Sums:
    parts: Breakdown
    items: Sequence[Item]
    due: Amount | None
    confirmed_by: Sequence[Arithmetic]
    consistent: bool


def sums(pages: Sequence[Page], cells: Sequence[Cell], totals: Totals, till: Till, mark: Mark | None) -> Sums:
    """Items are read from all the `pages`, and the amounts around the total from `cells`."""
    total = Amount(totals.total.size, totals.total.cell) if totals.total else None
    items = table_items(pages, total.cell if total else None, mark)
    itemised = {(item.cell.page, item.cell.row) for item in items}
    around = entries(
        [cell for cell in cells if (cell.page, cell.row) not in itemised and cell not in till.summary], mark
    )
    parts = breakdown(around, total, _sum(items))
    if total:
        parts = _with_summary(parts, total, till)
        # Fees and expenses are often listed apart, each with its own sum.
        longer = table_items(pages, total.cell, mark, every=True)
        items = longer if _lines_agree(longer, around, parts, total) else items
    if not _lines_agree(items, around, parts, total):
        listed = listed_items(pages, total.cell if total else None, mark)
        items = listed if _lines_agree(listed, around, parts, total) else items
    lines_agree = _lines_agree(items, around, parts, total)
    due = Amount(totals.due.value, totals.due.cell) if totals.due and totals.due.value is not None else None
    if totals.total is None or total is None:
        return Sums(parts, items, due, [], consistent=lines_agree or not (items and parts.net))
    if total.cell.page.scanned and lines_agree:
        # The amounts are borne out by their sum, so a price or a count that does not give one is misread.
        items = [replace(item, quantity=None, unit_price=None) if item.miscalculated else item for item in items]
    lines = _sum(items)
    checks: dict[Arithmetic, bool] = {
        "lines": bool(lines and abs(lines.value + parts.extras - total.value) <= CENT),
        "net_plus_tax": parts.confirmed,
        "cash_less_change": total.value == till.settled,
        "payment": total.value in till.payments,
    }
    if total.cell.page.scanned and (till.settled or till.payments):
        # A till's figures agree, so those that do not are misread.
        items = items if lines_agree else []
        if not parts.confirmed:
            parts = replace(parts, net=None, tax=parts.tax if _is_borne_out(parts.tax, around, till) else None)
    # An amount whose label is unknown may stand between the net amount and the total.
    explained = (
        parts.confirmed
        or parts.net is None
        or parts.net.value == total.value
        or adds_up(totals.total, mark, rows=max(0, total.cell.row - parts.net.cell.row))
    )
    consistent = (
        (lines_agree or not items)
        and explained
        and not any(item.miscalculated for item in items)
        and not _is_overtaxed(parts, around)
    )
    left = due or (None if totals.total.due else _left_to_pay(total, parts, around))
    return Sums(parts, items, left, [name for name, holds in checks.items() if holds], consistent)


def _with_summary(parts: Breakdown, total: Amount, till: Till) -> Breakdown:
    """A tax summary that comes to the total gives the net amount, where prices include tax."""
    unrounded = [total.value, *(before for before, after in till.rounded.items() if after == total.value)]
    if till.taxed is None or all(abs(till.taxed - amount) > CENT for amount in unrounded):
        return parts
    if parts.confirmed and parts.tax and parts.net:
        return parts
    tax, cell = sum((rate.tax for rate in till.rates), Decimal(0)), till.rates[0].cell
    extras = total.value - till.taxed
    return replace(parts, net=Amount(till.taxed - tax, cell), tax=Amount(tax, cell), extras=extras, confirmed=True)


def _is_borne_out(tax: Amount | None, around: Sequence[Entry], till: Till) -> bool:
    """Whether the summary repeats it, or it is its rate's share of an amount that is printed."""
    if tax is None or not tax.value or tax.value in (rate.tax for rate in till.rates):
        return True
    rates = [each.rate for each in around if each.cell is tax.cell and each.rate]
    shares = [each.size * share for each in till.amounts for rate in rates for share in (rate, rate / (1 + rate))]
    return any(abs(share - tax.value) <= CENT for share in shares)


def _sum(items: Sequence[Item]) -> Amount | None:
    return Amount(abs(sum((item.amount for item in items), Decimal(0))), items[-1].cell) if items else None


def _lines_agree(items: Sequence[Item], around: Sequence[Entry], parts: Breakdown, total: Amount | None) -> bool:
    """Whether they come to one of the printed sums, before or after tax and discounts."""
    if (lines := _sum(items)) is None:
        return False
    # Of the sums under one label, all but the largest are those of a section or a page.
    summed = sorted((each for each in around if each.role in ("subtotal", "net", "total")), key=lambda each: each.size)
    printed = list({re.sub("[^a-z]", "", each.wording): each.size for each in summed}.values())
    printed += [each.value for each in (parts.net, total) if each]
    changes = (0, parts.adjustments, parts.extras, parts.adjustments + parts.extras)
    slack = CENT * max(1, len(items) // 2)
    return any(abs(lines.value + change - amount) <= slack for amount in printed for change in changes)


def _is_overtaxed(parts: Breakdown, around: Sequence[Entry]) -> bool:
    """Less tax than its rate gives may be right, since some items are exempt."""
    taxes = [each for each in around if each.role == "tax" and each.value]
    if len(taxes) != 1 or not (taxes[0].rate and parts.net and parts.tax):
        return False
    most = (parts.net.value + abs(parts.extras) + abs(parts.adjustments)) * taxes[0].rate
    return parts.tax.value > most * Decimal("1.01") + 5 * CENT


def _left_to_pay(total: Amount, parts: Breakdown, around: Sequence[Entry]) -> Amount | None:
    """The total less what is withheld or paid under it, for a document that does not print the difference."""
    below = [each for each in around if each.cell.page is total.cell.page and each.cell.row > total.cell.row]
    taken = {
        each.size: each.cell
        for each in below
        if (each.role == "paid" and each.plain and (each.value < 0 or SETTLED.search(each.wording)))
        or (each.role == "withheld" and each.plain and parts.before_withholding)
    }
    left = total.value - sum(taken)
    return Amount(left, next(iter(taken.values()))) if 0 <= left < total.value else None
