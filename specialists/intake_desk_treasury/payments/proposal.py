"""Working out whom to pay and how much."""

from dataclasses import dataclass

from intake_desk import ToolContext, ToolError
from intake_desk_treasury.directory import ledger_account
from intake_desk_treasury.money import check_amount
from intake_desk_treasury.payments.evidence import Asked, Evidence, gather
from intake_desk_treasury.payments.findings import Findings, refusal
from intake_desk_treasury.references import is_same, is_short_for
from intake_desk_treasury.register.document import Document
from intake_desk_treasury.register.entries import Entry
from intake_desk_treasury.register.status import payments_told, with_payments
from intake_desk_treasury.resources import treasury_of
from intake_desk_treasury.results.accounts import Account
from intake_desk_treasury.suppliers.identity import aliases, parties, tax_key


@dataclass(frozen=True)
class Proposal:
    asked: Asked
    payee: Account
    amount_micros: int
    reference: str | None
    evidence: Evidence
    entry: Entry | None
    """The invoice, with everyone's copies of it and its other payments."""

    @property
    def invoice(self) -> Document | None:
        return self.evidence.invoice

    @property
    def currency(self) -> str | None:
        return self.payee.currency


def parties_of(account: Account) -> frozenset[str]:
    return parties(account.holder or account.account, account.tax_id)


async def propose(context: ToolContext, asked: Asked, findings: Findings) -> Proposal:
    named, unknown = None, None
    try:
        named = await ledger_account(context, asked.destination, anyones=True) if asked.destination else None
    except ToolError as error:
        unknown = error
    typed = parties_of(named) if named else parties(asked.destination, asked.destination)
    evidence = await gather(context, asked, typed, findings)
    invoice = evidence.invoice
    # A trading name that is not on file, or a name that two accounts share, is settled by the invoice that bears it.
    if unknown and not (invoice and invoice.parties & typed):
        raise unknown
    if invoice is None:
        if named is None or asked.amount_micros is None:
            raise await _unknown(context, asked.reference, named)
        return Proposal(asked, named, asked.amount_micros, asked.reference, evidence, None)
    entry = await _entry(context, invoice, evidence)
    payee = named or await issuer_of(context, invoice)
    amount = _amount_due(invoice, entry) if asked.amount_micros is None else asked.amount_micros
    return Proposal(asked, payee, amount, _reference(asked.reference, invoice), evidence, entry)


async def _unknown(context: ToolContext, number: str | None, payee: Account | None) -> ToolError:
    """Asking for the payee and the amount would invite paying again what was paid with no document."""
    if number is None:
        return refusal("incomplete")
    found = await treasury_of(context).payments.resembling(number, None)
    if paid := [each for each in found if payee is None or each.parties & parties_of(payee)]:
        return refusal("already_paid", number=number, earlier=payments_told(context, paid))
    return refusal("unknown_invoice", number=number)


async def issuer_of(context: ToolContext, invoice: Document) -> Account:
    """By tax id, then by name. Among several, the one in the invoice's currency, then the one with its IBAN."""
    ledger = treasury_of(context).ledger
    found = await ledger.known_as(aliases(invoice.supplier, invoice.tax_id))
    found = found or [each for name in (invoice.tax_id, invoice.supplier) if name for each in await ledger.find(name)]
    by_tax_id = [each for each in found if invoice.tax_id and tax_key(each.tax_id) == tax_key(invoice.tax_id)]
    fitting = by_tax_id or [each for each in found if parties_of(each) & invoice.parties]
    fitting = [each for each in fitting if each.currency == invoice.currency] or fitting
    fitting = [each for each in fitting if invoice.iban and each.iban == invoice.iban] or fitting
    if len({each.account for each in fitting}) == 1:
        return fitting[0]
    if not invoice.parties:
        raise refusal("no_issuer", number=invoice.title)
    issuer = ", ".join(filter(None, (invoice.supplier, invoice.tax_id)))
    if fitting:
        raise refusal("which_account", issuer=issuer)
    ledger.require("accounts")
    raise refusal("unknown_issuer", number=invoice.title, issuer=issuer)


async def _entry(context: ToolContext, invoice: Document, evidence: Evidence) -> Entry:
    recorded = await treasury_of(context).register.numbered(invoice.number) if invoice.number else []
    copies = [each for each in (*recorded, *evidence.documents) if invoice.number and each.is_copy_of(invoice)]
    entry = await with_payments(context, Entry(list(dict.fromkeys([invoice, *copies]))))
    entry.payments = [each for each in entry.payments if each.key != context.idempotency_key]
    return entry


def _amount_due(invoice: Document, entry: Entry) -> int:
    if invoice.amount_micros is None:
        raise refusal("no_total", number=invoice.title)
    if invoice.amount_micros <= 0:
        raise refusal("nothing_due", number=invoice.title)
    check_amount(invoice.amount_micros)
    return entry.unpaid_micros or invoice.amount_micros


def _reference(typed: str | None, invoice: Document) -> str | None:
    """The number as the supplier writes it, unless the person wrote something more."""
    if not typed or is_same(typed, invoice.number) or is_short_for(typed, invoice.number):
        return invoice.number
    return typed
