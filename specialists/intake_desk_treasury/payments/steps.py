"""The steps of a payment: check and hold, then post or release."""

from collections.abc import Sequence

from intake_desk import Prepared, ToolContext, ToolError
from intake_desk_treasury.directory import KIND, ledger_account
from intake_desk_treasury.money import check_amount, mentions_micros
from intake_desk_treasury.payments.checks import check
from intake_desk_treasury.payments.checks.order import order_number
from intake_desk_treasury.payments.checks.payee import shown_iban
from intake_desk_treasury.payments.checks.repeats import refuse_repeat, warn_of_repeat
from intake_desk_treasury.payments.evidence import Asked, invoice_file
from intake_desk_treasury.payments.findings import Findings, Refusal
from intake_desk_treasury.payments.history import Recorded
from intake_desk_treasury.payments.proposal import Proposal, propose
from intake_desk_treasury.references import checked_reference, invoice_key
from intake_desk_treasury.register.document import Document
from intake_desk_treasury.resources import treasury_of
from intake_desk_treasury.results.accounts import Account
from intake_desk_treasury.results.payments import InvoiceCheck, Payment, Transfer
from intake_desk_treasury.spelling import one_line, reference_key
from intake_desk_treasury.suppliers.iban import compact, ibans_in
from intake_desk_treasury.wording import payments as wording

RECORDERS = ("recorded_by", "order_recorded_by", "first_iban")
"""These checks go in the summary too, which is all that some clients show."""


async def authorize(context: ToolContext, source: str) -> None:
    if KIND in context.caller.only:
        await ledger_account(context, source)


async def prepare(
    context: ToolContext,
    source: str,
    destination: str | None,
    amount_micros: int | None,
    currency: str | None,
    reference: str | None,
    document: str | None,
    iban: str | None,
    outstanding: bool,
    order: str | None,
) -> Prepared:
    if amount_micros is not None:
        check_amount(amount_micros)
    asked = Asked(
        destination, amount_micros, currency, checked_reference(reference), document, iban, outstanding, order
    )
    payer, findings = await ledger_account(context, source), Findings(context)
    proposal = await propose(context, asked, findings)
    transfer = _transfer(payer, proposal)
    alike = await refuse_repeat(context, proposal, findings)
    deducted = await check(context, proposal, payer, findings)
    payment = await hold(context, transfer, _recorded(context, transfer, proposal, deducted))
    await warn_of_repeat(context, payment, alike, findings)
    summary = wording.proposal(
        _payment(context, transfer, payment),
        holder=proposal.payee.holder,
        unused_iban=None if payment.iban else _offered_iban(context, proposal, payer),
        notes=[each.message for each in findings.checks if each.code in RECORDERS],
        language=context.language,
    )
    shown = await invoice_file(context, asked, proposal.evidence)
    return Prepared(
        summary, transfer.amount_micros, transfer.currency, findings.warnings, findings.checks, document=shown
    )


async def hold(context: ToolContext, transfer: Transfer, payment: Recorded) -> Recorded:
    """Funds first: a payment that was stored before a hold that is then refused would block its number for nothing."""
    treasury = treasury_of(context)
    await treasury.ledger.hold(payment.key, transfer)
    try:
        return await treasury.payments.propose(payment)
    except ToolError:
        await treasury.ledger.void(payment.key)
        raise


async def post(context: ToolContext, source: str) -> Payment:
    """Posts what was held and shown to the approver, even if a name or a file has come to mean another since."""
    await authorize(context, source)
    treasury, key = treasury_of(context), context.idempotency_key
    transfer = await treasury.ledger.post(key)
    return _payment(context, transfer, await treasury.payments.post(key, transfer, context.approved_by))


async def release(context: ToolContext) -> None:
    await void(context, context.idempotency_key)


async def void(context: ToolContext, key: str) -> None:
    treasury = treasury_of(context)
    if await treasury.ledger.void(key):
        await treasury.payments.void(key)
    else:
        # A crash came between the ledger's post and the history's. Posting again moves nothing.
        await treasury.payments.post(key, await treasury.ledger.post(key), context.approved_by)


async def dry_run(context: ToolContext, asked: Asked) -> InvoiceCheck:
    """What `prepare` would say, with nothing held or stored."""
    findings, number, refused = Findings(context), asked.reference, None
    try:
        proposal = await propose(context, asked, findings)
        number = proposal.reference
        await check(context, proposal, None, findings)
        await refuse_repeat(context, proposal, findings)
    except Refusal as error:
        refused = error.in_language(context.language)
    return InvoiceCheck(number=number, refusal=refused, warnings=findings.warnings, checks=findings.checks)


def _transfer(payer: Account, proposal: Proposal) -> Transfer:
    asked, payee = proposal.asked, proposal.payee
    if payer.account == payee.account:
        raise ToolError(
            f"{payer.account} is both payer and payee. Name two different accounts.",
            es=f"{payer.account} es a la vez origen y destino. Indica dos cuentas distintas.",
        )
    currency = one_line(asked.currency or "").upper()[:20] or payer.currency or ""
    if asked.amount_micros is None and proposal.invoice and proposal.invoice.currency:
        currency = proposal.invoice.currency
    for account in (payer, payee):
        if account.currency != currency:
            raise ToolError(
                f"The payment is in {currency}, but {account.account} is in {account.currency}. "
                "The ledger does not convert currencies.",
                es=f"El pago es en {currency}, pero {account.account} está en {account.currency}. "
                "El libro no convierte monedas.",
            )
    return Transfer(
        source=payer.account,
        destination=payee.account,
        amount_micros=proposal.amount_micros,
        currency=currency,
        reference=proposal.reference,
    )


def pending(key: str, transfer: Transfer, payee: Account, requested_by: str) -> Recorded:
    return Recorded(
        key=key,
        state="pending",
        **dict(transfer),
        reference_key=reference_key(transfer.reference),
        number_key=invoice_key(transfer.reference),
        holder=payee.holder,
        tax_id=payee.tax_id,
        iban=compact(payee.iban),
        requested_by=requested_by,
    )


def _recorded(context: ToolContext, transfer: Transfer, proposal: Proposal, deducted: Sequence[Document]) -> Recorded:
    payment = pending(context.idempotency_key, transfer, proposal.payee, context.caller.id)
    if invoice := proposal.invoice:
        payment.invoice_key, payment.invoice_party = invoice.number_key, invoice.party
        payment.order_key = invoice_key(order_number(proposal))
        payment.credit_keys = " ".join(each.number_key or "" for each in deducted) or None
        payment.credited_micros = sum(each.total_micros or 0 for each in deducted)
    return payment


def _payment(context: ToolContext, transfer: Transfer, recorded: Recorded | None) -> Payment:
    iban = shown_iban(context, transfer.destination, recorded.iban) if recorded and recorded.iban else None
    return Payment(**dict(transfer), iban=iban, in_micros=mentions_micros(context.text))


def _offered_iban(context: ToolContext, proposal: Proposal, payer: Account) -> str | None:
    offered = (compact(proposal.asked.iban), proposal.invoice.iban if proposal.invoice else None)
    return next((each for each in (*offered, *ibans_in(context.text)) if each and each != compact(payer.iban)), None)
