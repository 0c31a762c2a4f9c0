"""Whether a payment has been made already."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from intake_desk import Text, ToolContext
from intake_desk_treasury.directory import may_use
from intake_desk_treasury.ledger.protocol import already_paid
from intake_desk_treasury.payments.findings import Findings, Refusal, filled, refusal
from intake_desk_treasury.payments.history import Recorded
from intake_desk_treasury.payments.proposal import Proposal, parties_of
from intake_desk_treasury.references import codes_in, is_same
from intake_desk_treasury.register.status import payments_told
from intake_desk_treasury.resources import treasury_of
from intake_desk_treasury.spelling import fold

MAX_CODES = 200
_BOTH = Text("{why} {earlier}", es="{why} {earlier}")


async def refuse_repeat(context: ToolContext, proposal: Proposal, findings: Findings) -> list[Recorded]:
    """Returns the payments to the supplier that only resemble this one."""
    found = await treasury_of(context).payments.resembling(proposal.reference, proposal.amount_micros)
    payee, entry = proposal.payee, proposal.entry
    others = [each for each in found if each.key != context.idempotency_key]
    others = [each for each in others if each.destination == payee.account or each.parties & parties_of(payee)]
    same = [each for each in others if is_same(each.reference, proposal.reference)]
    if entry and entry.payments:
        number, earlier = entry.first.title, payments_told(context, entry.payments)
        if entry.status != "part_paid":
            raise refusal("already_paid", number=number, earlier=earlier)
        rest = findings.money(entry.unpaid_micros, proposal.currency)
        if same or is_same(proposal.reference, number):
            raise refusal("paid_in_part", number=number, earlier=earlier, rest=rest)
        findings.warn("paid_in_part", number=number, earlier=earlier, rest=rest)
    if same:
        why = already_paid(payee.account, same[0].reference if may_use(context, same[0].source) else proposal.reference)
        raise Refusal(filled(_BOTH, why=why.text, earlier=payments_told(context, same)))
    settling = {each.key for each in entry.payments} if entry else set()
    return [each for each in others if each.key not in settling and each.amount_micros == proposal.amount_micros]


async def warn_of_repeat(
    context: ToolContext, payment: Recorded, alike: Sequence[Recorded], findings: Findings
) -> None:
    """Runs once the payment is stored, so that of two proposed at one moment at least one sees the other."""
    history, days = treasury_of(context).payments, context.settings.recent_days
    since = datetime.now(UTC) - timedelta(days=days)
    # Two invoices that were both seen are two, however alike their numbers.
    alike = [each for each in alike if not (each.invoice_key and payment.invoice_key)]
    codes = codes_in(payment.reference or "")
    is_as_typed = payment.reference and fold(payment.reference) in fold(context.text)
    if not payment.invoice_key and not is_as_typed:
        codes += codes_in(context.text)[:MAX_CODES]
    mentioned = await history.numbered(payment.destination, codes) if codes else []
    mentioned = [each for each in mentioned if each.key != payment.key and not _is_for(each, payment.invoice_key)]
    if mentioned:
        findings.warn(
            "possible_repeat:mentioned", number=mentioned[0].reference, earlier=payments_told(context, mentioned[:1])
        )
    elif similar := alike or await history.same_amount(payment, since):
        findings.warn("possible_repeat", earlier=payments_told(context, similar[:1]))
    elif payment.reference:
        findings.passed("not_paid_before", reference=payment.reference)
    else:
        findings.passed("not_paid_before:amount", days=days)


def _is_for(payment: Recorded, invoice_key: str | None) -> bool:
    return invoice_key is not None and invoice_key in (payment.invoice_key, payment.number_key)
