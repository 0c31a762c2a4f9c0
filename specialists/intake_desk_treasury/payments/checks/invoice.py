"""Whether a payment agrees with its invoice, and the invoice with its copies."""

from intake_desk import ToolContext
from intake_desk_treasury.money import MICROS
from intake_desk_treasury.payments.findings import Findings
from intake_desk_treasury.payments.proposal import Proposal, parties_of
from intake_desk_treasury.references import refers_to
from intake_desk_treasury.register.document import Document
from intake_desk_treasury.register.entries import Entry
from intake_desk_treasury.resources import treasury_of
from intake_desk_treasury.suppliers.iban import compact
from intake_desk_treasury.suppliers.identity import tax_key
from intake_desk_treasury.wording.invoices import compared

ROUNDING_MICROS = MICROS
"""What is due may be rounded up to a whole unit."""


async def check_invoice(context: ToolContext, proposal: Proposal, credited_micros: int, findings: Findings) -> None:
    entry = proposal.entry
    if entry is None:
        await _check_unseen(context, proposal, findings)
        return
    _check_issuer(proposal, entry.first, findings)
    _check_amount(proposal, entry, credited_micros, findings)
    _check_number(proposal, entry.first, findings)
    _check_reading(entry.first, findings)
    _check_copies(context, entry, findings)


def _check_issuer(proposal: Proposal, invoice: Document, findings: Findings) -> None:
    payee = proposal.payee
    facts = {"number": invoice.title, "payee": payee.holder or payee.account, "tax_id": invoice.tax_id}
    issuer = ", ".join(filter(None, (invoice.supplier, invoice.tax_id)))
    if not invoice.parties:
        findings.warn("payee_differs:unread", **facts)
    elif not invoice.parties & parties_of(payee):
        findings.warn("payee_differs", issuer=issuer, **facts)
    elif not (invoice.tax_id and payee.tax_id):
        findings.passed("payee_matches:name", **facts)
    elif tax_key(invoice.tax_id) == tax_key(payee.tax_id):
        findings.passed("payee_matches", **facts)
    else:
        findings.warn("payee_differs:tax_id", **facts)


def _check_amount(proposal: Proposal, entry: Entry, credited_micros: int, findings: Findings) -> None:
    invoice = entry.first
    if invoice.currency and invoice.currency != proposal.currency:
        findings.warn("currency_differs", number=invoice.title, theirs=invoice.currency, ours=proposal.currency)
    if invoice.amount_micros is None:
        findings.warn("amount_differs:unread", number=invoice.title)
        return
    due = findings.money(entry.unpaid_micros - credited_micros, invoice.currency)
    if proposal.amount_micros == entry.unpaid_micros - credited_micros:
        findings.passed("amount_matches", number=invoice.title, due=due)
    else:
        amount = findings.money(proposal.amount_micros, proposal.currency)
        findings.warn("amount_differs", number=invoice.title, due=due, amount=amount)


def _check_number(proposal: Proposal, invoice: Document, findings: Findings) -> None:
    reference = proposal.reference or ""
    has_digits = any(char.isdigit() for char in reference)
    if invoice.number and has_digits and not refers_to(reference, invoice.number):
        findings.warn("number_differs", number=invoice.number, reference=reference)


def _check_reading(invoice: Document, findings: Findings) -> None:
    net, tax, total = invoice.net_micros, invoice.tax_micros, invoice.total_micros
    if invoice.kind == "receipt":
        findings.warn("receipt", number=invoice.title)
    if total and (invoice.payable_micros or 0) > total + ROUNDING_MICROS:
        excess = findings.money((invoice.payable_micros or 0) - total, invoice.currency)
        findings.warn("earlier_balance", number=invoice.title, excess=excess)
    for doubt in invoice.doubts.split():
        if doubt == "does_not_add_up" and net is not None and tax is not None and total and net + tax != total:
            computed, stated = (findings.money(each, invoice.currency) for each in (net + tax, total))
            findings.warn("does_not_add_up:total", number=invoice.title, computed=computed, total=stated)
        else:
            findings.warn(doubt, number=invoice.title)


def _check_copies(context: ToolContext, entry: Entry, findings: Findings) -> None:
    invoice = entry.first
    for copy in entry.copies:
        if invoice.differences(copy):
            warn_of_conflict(context, invoice, copy, findings)
    recorded = (each for each in entry.copies if each.recorded_by and each.is_visible_to(context.caller))
    if first := next(recorded, None):
        findings.passed("recorded_by", number=first.title, who=first.recorded_by, file=first.file)


def warn_of_conflict(context: ToolContext, used: Document, copy: Document, findings: Findings) -> None:
    if not copy.is_visible_to(context.caller):
        findings.warn("conflict:hidden", number=used.title)
    elif copy.recorded_by:
        findings.warn("conflict", number=used.title, file=copy.file, who=copy.recorded_by, how=compared(copy, used))
    else:
        findings.warn("conflict:attached", number=used.title, file=copy.file, how=compared(copy, used))


async def _check_unseen(context: ToolContext, proposal: Proposal, findings: Findings) -> None:
    """An invoice that only someone else may see still guards the payment, without saying what it holds."""
    if not proposal.reference:
        return
    for copy in await treasury_of(context).register.numbered(proposal.reference):
        if copy.is_visible_to(context.caller) or not copy.parties & parties_of(proposal.payee):
            continue
        other_iban = copy.iban and proposal.payee.iban and copy.iban != compact(proposal.payee.iban)
        agrees = copy.kind == "invoice" and copy.amount_micros == proposal.amount_micros and not other_iban
        if not agrees and copy.kind != "purchase_order":
            findings.warn("conflict:hidden", number=proposal.reference)
