"""Whether an invoice was paid, and who asked and who approved."""

from collections.abc import Sequence
from datetime import date, datetime
from zoneinfo import ZoneInfo

from intake_desk import Text, ToolContext, ToolError
from intake_desk_treasury import directory
from intake_desk_treasury.payments.history import Recorded
from intake_desk_treasury.references import invoice_key, is_same, refers_to
from intake_desk_treasury.register import document
from intake_desk_treasury.register.document import Document
from intake_desk_treasury.register.entries import Entry, entries_of, settles
from intake_desk_treasury.resources import treasury_of
from intake_desk_treasury.results.register import Invoice, PaymentMade, PaymentStatus
from intake_desk_treasury.suppliers.identity import parties
from intake_desk_treasury.wording.invoices import payment_made
from intake_desk_treasury.wording.parts import in_each_language

MAX_PAYMENTS = 20


def today(context: ToolContext) -> date:
    return datetime.now(ZoneInfo(context.timezone)).date()


def local_day(context: ToolContext, at: datetime) -> date:
    return at.astimezone(ZoneInfo(context.timezone)).date()


async def supplier_named(
    context: ToolContext, name: str, attached: Sequence[Document] = ()
) -> tuple[str, frozenset[str]]:
    """Its name and what tells it apart. One that has sent invoices need not have an account."""
    try:
        account = await directory.ledger_account(context, name, anyones=True)
    except ToolError:
        typed = parties(name, name)
        recorded = await treasury_of(context).register.visible_to(context.caller, typed)
        if copy := next((each for each in (*attached, *recorded) if each.parties & typed), None):
            return copy.supplier or name, copy.parties
        raise
    shown = account.holder if directory.may_use(context, account.account) else None
    return shown or name, parties(account.holder or account.account, account.tax_id)


async def with_payments(context: ToolContext, entry: Entry) -> Entry:
    first = entry.first
    found = await treasury_of(context).payments.resembling(first.number, first.amount_micros)
    entry.payments = [each for each in found if any(settles(each, copy) for copy in entry.copies)]
    return entry


async def payment_status(
    context: ToolContext, number: str | None, supplier: str | None, file: str | None
) -> PaymentStatus:
    treasury = treasury_of(context)
    copies = await document.read(context, file) if file else []
    if number:
        copies = [each for each in copies if refers_to(number, each.number)]
        copies += [each for each in await treasury.register.referred_to(number) if each.is_visible_to(context.caller)]
    if file and not number and not any(each.kind == "invoice" and each.number for each in copies):
        raise ToolError(
            "That file shows no invoice with a number to look for.",
            es="En ese archivo no hay ninguna factura con un número que buscar.",
        )
    if not (number or file):
        return await _latest(context, supplier)
    name, wanted = await supplier_named(context, supplier, copies) if supplier else (None, frozenset[str]())
    copies = [each for each in copies if not wanted or each.parties & wanted]
    exact = [each for each in copies if is_same(number, each.number)]
    entries = [await with_payments(context, each) for each in entries_of(exact or copies)[:MAX_PAYMENTS]]
    settled = {payment.key for each in entries for payment in each.payments}
    others = [each for each in await _referenced(context, number, bool(entries)) if each.key not in settled]
    others = [each for each in others if not wanted or each.parties & wanted]
    return PaymentStatus(
        number=number,
        supplier=name,
        invoices=[invoice_of(context, each) for each in entries],
        payments=[payment_of(context, each) for each in others[:MAX_PAYMENTS]],
        more=len(others) > MAX_PAYMENTS or len(entries_of(exact or copies)) > MAX_PAYMENTS,
    )


async def _referenced(context: ToolContext, number: str | None, is_recorded: bool) -> list[Recorded]:
    """With this reference or, if nothing has exactly that number, with it as a part."""
    payments = treasury_of(context).payments
    exact = await payments.resembling(number, None)
    key = invoice_key(number)
    if exact or is_recorded or not key:
        return exact
    partial = await payments.containing(key, MAX_PAYMENTS + 1)
    return [each for each in partial if directory.may_use(context, each.source)]


async def _latest(context: ToolContext, supplier: str | None) -> PaymentStatus:
    if not supplier:
        raise ToolError(
            "Give an invoice's number or document, or a supplier.",
            es="Indica el número o el documento de una factura, o un proveedor.",
        )
    payee = await directory.ledger_account(context, supplier, anyones=True)
    only = context.caller.only.get(directory.KIND)
    found = await treasury_of(context).payments.latest(payee.account, only, MAX_PAYMENTS + 1)
    payments = [payment_of(context, each) for each in found[:MAX_PAYMENTS]]
    return PaymentStatus(number=None, supplier=supplier, invoices=[], payments=payments, more=len(found) > MAX_PAYMENTS)


def payment_of(context: ToolContext, payment: Recorded) -> PaymentMade:
    if not directory.may_use(context, payment.source):
        return PaymentMade(state=payment.state)
    return PaymentMade(
        state=payment.state,
        reference=payment.reference,
        source=payment.source,
        destination=payment.destination,
        holder=payment.holder,
        amount_micros=payment.amount_micros,
        currency=payment.currency,
        date=None if payment.state == "unknown" else local_day(context, payment.posted_at or payment.proposed_at),
        requested_by=payment.requested_by,
        approved_by=payment.approved_by,
        batch=payment.batch,
    )


def payments_told(context: ToolContext, payments: Sequence[Recorded]) -> Text:
    shown = [payment_of(context, each) for each in payments[:3]]
    return in_each_language(lambda language: " ".join(payment_made(each, language) for each in shown))


def invoice_of(context: ToolContext, entry: Entry) -> Invoice:
    first = entry.first
    return Invoice(
        kind=first.kind,
        number=first.title,
        supplier=first.supplier,
        tax_id=first.tax_id,
        date=first.date,
        due_date=first.due_date,
        currency=first.currency,
        total_micros=first.total_micros,
        unpaid_micros=entry.unpaid_micros,
        status=entry.status,
        files=entry.files,
        conflicts=entry.conflicts,
        recorded_by=first.recorded_by,
        payments=[payment_of(context, each) for each in entry.payments],
    )
