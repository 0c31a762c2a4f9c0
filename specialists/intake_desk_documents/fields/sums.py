"""A bill's figures: its total, how that is made up, what is left to pay, and whether they agree."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from intake_desk_documents.fields.amounts import Mark
from intake_desk_documents.fields.arithmetic import CENT, adds_up
from intake_desk_documents.fields.breakdown import Amount, Breakdown, breakdown
from intake_desk_documents.fields.entries import Entry, entries
from intake_desk_documents.fields.lines import Item, listed_items, table_items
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


def sums(pages: Sequence[Page], cells: Sequence[Cell], totals: Totals, mark: Mark | None) -> Sums:
    """Items are read from all the `pages`, and the amounts around the total from `cells`."""
    total = Amount(totals.total.size, totals.total.cell) if totals.total else None
    items = table_items(pages, total.cell if total else None, mark)
    itemised = {(item.cell.page, item.cell.row) for item in items}
    around = entries([cell for cell in cells if (cell.page, cell.row) not in itemised], mark)
    parts = breakdown(around, total, _sum(items))
    if not _lines_agree(items, around, parts, total):
        listed = listed_items(pages, total.cell if total else None, mark)
        items = listed if _lines_agree(listed, around, parts, total) else items
    lines_agree = _lines_agree(items, around, parts, total)
    due = Amount(totals.due.value, totals.due.cell) if totals.due and totals.due.value is not None else None
    if totals.total is None or total is None:
        return Sums(parts, items, due, [], consistent=lines_agree or not (items and parts.net))
    lines = _sum(items)
    checks: dict[Arithmetic, bool] = {
        "lines": bool(lines and abs(lines.value + parts.extras - total.value) <= CENT),
        "net_plus_tax": parts.confirmed,
    }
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


def _sum(items: Sequence[Item]) -> Amount | None:
    return Amount(abs(sum((item.amount for item in items), Decimal(0))), items[-1].cell) if items else None


def _lines_agree(items: Sequence[Item], around: Sequence[Entry], parts: Breakdown, total: Amount | None) -> bool:
    """Whether they come to one of the printed sums, before or after tax and discounts."""
    if (lines := _sum(items)) is None:
        return False
    printed = [each.size for each in around if each.role in ("subtotal", "net", "total")]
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
