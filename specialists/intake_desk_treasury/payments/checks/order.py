"""Whether an invoice stays within its order."""

from intake_desk import ToolContext
from intake_desk_treasury.directory import may_use
from intake_desk_treasury.payments.checks.invoice import warn_of_conflict
from intake_desk_treasury.payments.findings import Findings
from intake_desk_treasury.payments.proposal import Proposal
from intake_desk_treasury.references import invoice_key, refers_to
from intake_desk_treasury.register.document import Document
from intake_desk_treasury.resources import treasury_of
from intake_desk_treasury.wording.findings import BEFORE_TAX, WITH_TAX


def order_number(proposal: Proposal) -> str | None:
    """The one that the invoice names, or else the only order that came with the only invoice."""
    if proposal.entry is None:
        return None
    if named := next((each.order_number for each in proposal.entry.copies if each.order_number), None):
        return named
    order = _companion(proposal)
    return order.number if order else None


async def check_order(context: ToolContext, proposal: Proposal, findings: Findings) -> None:
    invoice, number, companion = proposal.invoice, order_number(proposal), _companion(proposal)
    if invoice is None:
        return
    recorded = await treasury_of(context).register.numbered(number) if number else []
    copies = [each for each in (*recorded, *proposal.evidence.documents) if _is_order(each, number)]
    if companion and companion not in copies:
        if number and companion.number:
            findings.warn("order_differs", number=invoice.title, named=number, attached=companion.number)
        else:
            copies.append(companion)
    # The smallest decides, so that recording or attaching a larger copy gains nothing.
    order = min((each for each in copies if each.total_micros), key=lambda each: each.total_micros or 0, default=None)
    if order is None:
        if copies:
            findings.warn("not_checked:order", order=copies[0].title)
        return
    for copy in copies:
        if {"amount", "currency"} & set(order.differences(copy)) and order.is_visible_to(context.caller):
            warn_of_conflict(context, order, copy, findings)
    if order.currency and invoice.currency and order.currency != invoice.currency:
        findings.warn("not_checked:order", order=order.title)
    else:
        await _compare(context, proposal, invoice, order, findings)
    if first := next((each for each in copies if each.recorded_by and each.is_visible_to(context.caller)), None):
        findings.passed("order_recorded_by", number=first.title, who=first.recorded_by, file=first.file)


def _is_order(document: Document, number: str | None) -> bool:
    is_named = refers_to(number, document.number) or refers_to(document.number, number)
    return document.kind == "purchase_order" and is_named


def _companion(proposal: Proposal) -> Document | None:
    given = [*proposal.evidence.named, *proposal.evidence.fresh]
    orders = [each for each in given if each.kind == "purchase_order"]
    return orders[0] if len(orders) == 1 and sum(each.kind == "invoice" for each in given) <= 1 else None


async def _compare(
    context: ToolContext, proposal: Proposal, invoice: Document, order: Document, findings: Findings
) -> None:
    total = invoice.total_micros or proposal.amount_micros
    billed, ordered, basis = total, order.total_micros or 0, WITH_TAX
    tolerance = 1 + context.settings.order_tolerance_percent / 100
    if invoice.net_micros and order.net_micros:
        billed, ordered, basis = invoice.net_micros, order.net_micros, BEFORE_TAX
    elif (
        invoice.net_micros and not order.tax_micros and ordered / tolerance <= invoice.net_micros <= ordered * tolerance
    ):
        # Many orders state no tax, and are billed with it on top.
        billed, basis = invoice.net_micros, BEFORE_TAX
    own = {context.idempotency_key, *(each.key for each in (proposal.entry.payments if proposal.entry else ()))}
    found = await treasury_of(context).payments.on_order(invoice_key(order.number) or " ")
    others = [each for each in found if each.key not in own and each.destination == proposal.payee.account]
    earlier = sum(each.amount_micros or 0 for each in others) * billed // total
    amounts = {"billed": billed, "ordered": ordered, "earlier": earlier, "excess": billed + earlier - ordered}
    facts = {name: findings.money(amount, invoice.currency) for name, amount in amounts.items()}
    names = {"number": invoice.title, "order": order.title, "basis": basis}
    is_open = order.is_visible_to(context.caller) and all(may_use(context, each.source) for each in others)
    if billed + earlier <= ordered * tolerance:
        findings.passed("within_order", **names)
    elif not is_open:
        findings.warn("over_order:hidden", **names)
    else:
        findings.warn("over_order:with_earlier" if earlier else "over_order", **names, **facts)
