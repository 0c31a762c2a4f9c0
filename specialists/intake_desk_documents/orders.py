"""Finding each invoice's order, and each order's invoices."""

from collections.abc import Sequence

from intake_desk import Locale, ToolError
from intake_desk_documents.duplicates import without_repeats
from intake_desk_documents.identity import full_number, has_number, shown_name
from intake_desk_documents.matching import Comparison
from intake_desk_documents.results import Fields, Kind, Match
from intake_desk_documents.stack import Entry, Stack
from intake_desk_documents.wording import comparison


async def compared(stack: Stack, entries: Sequence[Entry]) -> tuple[list[Match], list[str]]:
    """The matches, and why each of the rest has none. The side that is not among `entries` comes from the inbox."""
    locale = Locale(stack.context.language)
    invoices, orders = _of("invoice", entries), _of("purchase_order", entries)
    if not (invoices or orders):
        raise ToolError(comparison.NOTHING_TO_COMPARE)
    # One order that is given with its invoices is theirs, whichever they name.
    only = orders[0] if len(orders) == 1 and len(invoices) == 1 else None
    if not invoices:
        invoices = [each for each in _of("invoice", await stack.inbox()) if _order_of(each, orders)]
    lacking = [each.order_number for each in invoices if each.order_number and not (only or _order_of(each, orders))]
    known = [*orders, *(_of("purchase_order", await stack.in_inbox_by(lacking)) if lacking else [])]
    pairs = [(invoice, only or _order_of(invoice, known)) for invoice in invoices]
    matches, unmatched = [], []
    for invoice, order in pairs:
        if order is None:
            reason = comparison.ORDER_NOT_FOUND if invoice.order_number else comparison.NAMES_NO_ORDER
            unmatched.append(reason[locale.language].format(name=_name(invoice), order=invoice.order_number))
            continue
        others = [each for each, its_order in pairs if its_order is order and each is not invoice]
        matches.append(await stack.context.workers.in_thread(Comparison(invoice, order, locale).match, others))
    unbilled = [order for order in orders if not any(order is each for _, each in pairs)]
    unmatched += [comparison.NOT_INVOICED[locale.language].format(name=_name(each)) for each in unbilled]
    return matches, unmatched


def _of(kind: Kind, entries: Sequence[Entry]) -> list[Fields]:
    return without_repeats([each.fields for each in entries if each.fields.type == kind])


def _order_of(invoice: Fields, orders: Sequence[Fields]) -> Fields | None:
    number = invoice.order_number or ""
    named = (each for ending in (False, True) for each in orders if has_number(each, number, ending=ending))
    return next(named, None) if number else None


def _name(document: Fields) -> str:
    return full_number(document) or shown_name(document)
