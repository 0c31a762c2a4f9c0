"""Whether the supplier has credited something that the payment does not deduct."""

from intake_desk import ToolContext
from intake_desk_treasury.payments.findings import Findings
from intake_desk_treasury.payments.proposal import Proposal, parties_of
from intake_desk_treasury.references import is_same
from intake_desk_treasury.register.document import Document
from intake_desk_treasury.register.entries import Entry, apply_credits, entries_of
from intake_desk_treasury.register.status import with_payments
from intake_desk_treasury.resources import treasury_of

MAX_NAMED = 5


async def check_credits(context: ToolContext, proposal: Proposal, findings: Findings) -> list[Document]:
    """Returns the credit notes that the payment deducts."""
    notes = await _open_notes(context, proposal)
    seen = [each for each in notes if each.is_visible_to(context.caller)]
    deducted = _deducted(proposal, seen)
    for note in deducted:
        findings.passed(
            "credit_deducted", number=note.title, amount=findings.money(note.total_micros or 0, note.currency)
        )
    left = [each for each in seen if each not in deducted]
    for note in left[:MAX_NAMED]:
        amount = findings.money(note.total_micros or 0, note.currency)
        key = "open_credit_note:corrects" if note.corrects else "open_credit_note"
        findings.warn(key, number=note.title, amount=amount, corrects=note.corrects)
    if len(left) > MAX_NAMED:
        findings.warn("open_credit_note:more", count=len(left) - MAX_NAMED)
    if len(seen) < len(notes):
        findings.warn("open_credit_note:hidden")
    return deducted


async def _open_notes(context: ToolContext, proposal: Proposal) -> list[Document]:
    treasury, payee = treasury_of(context), proposal.payee
    recorded = await treasury.register.credit_notes(parties_of(payee))
    attached = [each for each in proposal.evidence.documents if each.kind == "credit_note"]
    copies = [*(each for each in attached if each.parties & parties_of(payee)), *recorded]
    notes = entries_of(sorted(copies, key=lambda each: not each.is_visible_to(context.caller)))
    if not notes:
        return []
    deducting = await treasury.payments.with_credits(payee.account)
    deducting = [each for each in deducting if each.key != context.idempotency_key]
    apply_credits(notes, deducting)
    notes = [each for each in notes if not each.closed]
    cancelled = [invoice for each in notes for invoice in await _cancelled(context, each.first, proposal)]
    apply_credits([*notes, *cancelled], deducting)
    return [each.first for each in notes if not each.closed]


async def _cancelled(context: ToolContext, note: Document, proposal: Proposal) -> list[Entry]:
    """The invoice that the note may cancel. Paying that very invoice must still warn."""
    number = proposal.invoice.number if proposal.invoice else proposal.reference
    if not note.corrects or is_same(note.corrects, number):
        return []
    copies = await treasury_of(context).register.numbered(note.corrects)
    whole = [each for each in copies if each.total_micros == note.total_micros]
    return [await with_payments(context, each) for each in entries_of(whole)]


def _deducted(proposal: Proposal, notes: list[Document]) -> list[Document]:
    """One note, those that correct this invoice, or all: whichever adds up to what the payment leaves unpaid."""
    entry = proposal.entry
    if entry is None:
        return []
    notes = [each for each in notes if each.number_key and each.currency in (proposal.currency, None)]
    correcting = [each for each in notes if is_same(each.corrects, entry.first.number)]
    short = entry.unpaid_micros - proposal.amount_micros
    choices = (correcting, *([each] for each in notes), notes)
    return next((some for some in choices if some and sum(each.total_micros or 0 for each in some) == short), [])
