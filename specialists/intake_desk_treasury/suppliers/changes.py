"""Adding a supplier and changing its IBAN. What is approved is stored, and exactly that is then done."""

from intake_desk import Prepared, Text, ToolContext, ToolError
from intake_desk_treasury import directory
from intake_desk_treasury.payments.findings import Findings, refusal
from intake_desk_treasury.register import document as documents
from intake_desk_treasury.register.document import Document
from intake_desk_treasury.register.status import local_day
from intake_desk_treasury.resources import treasury_of
from intake_desk_treasury.results.accounts import Account
from intake_desk_treasury.results.suppliers import Change, Supplier
from intake_desk_treasury.spelling import fold
from intake_desk_treasury.suppliers import details
from intake_desk_treasury.suppliers.history import SupplierChange
from intake_desk_treasury.suppliers.iban import compact, is_valid
from intake_desk_treasury.suppliers.identity import aliases, country_of, name_key, parties
from intake_desk_treasury.wording import suppliers as wording
from intake_desk_treasury.wording.findings import ANOTHER_ACCOUNT
from intake_desk_treasury.wording.parts import titled


async def prepare_addition(
    context: ToolContext,
    name: str | None,
    iban: str | None,
    tax_id: str | None,
    currency: str | None,
    document: str | None,
) -> Prepared:
    ledger, findings = treasury_of(context).ledger, Findings(context)
    ledger.require("open")
    printed = await _printed(context, document)
    name, tax_id = details.checked_name(name or printed.supplier), details.checked_name(tax_id or printed.tax_id)
    if name is None:
        raise refusal("no_name")
    iban = _given_iban(iban or printed.iban)
    currency = currency or printed.currency
    if currency is None:
        currency = details.likely_currency(iban, await ledger.accounts(None, directory.MAX_COMPARED))
    change = SupplierChange(
        key=context.idempotency_key,
        action="added",
        account=await free_id(context, name),
        currency=details.checked_currency(currency),
        holder=name,
        tax_id=tax_id,
        iban=iban,
        requested_by=context.caller.id,
    )
    change = await treasury_of(context).suppliers.get(change.key) or change
    for other in await _refuse_known(context, change):
        if name_key(other.holder) == name_key(name) and other.currency == change.currency:
            findings.warn("name_in_use", other=_named(context, other))
    return await _proposed(context, change, printed, findings)


async def authorize_change(context: ToolContext, supplier: str) -> None:
    if directory.KIND in context.caller.only:
        await directory.ledger_account(context, supplier)


async def prepare_change(context: ToolContext, supplier: str, iban: str | None, document: str | None) -> Prepared:
    treasury_of(context).ledger.require("set_iban")
    account, printed = await directory.ledger_account(context, supplier), await _printed(context, document)
    change = SupplierChange(
        key=context.idempotency_key,
        action="iban_changed",
        account=account.account,
        currency=account.currency or "",
        holder=account.holder,
        tax_id=account.tax_id,
        iban=_given_iban(iban or printed.iban),
        previous_iban=compact(account.iban),
        requested_by=context.caller.id,
    )
    change = await treasury_of(context).suppliers.get(change.key) or change
    if change.iban is None:
        raise refusal("no_iban")
    if change.iban == change.previous_iban:
        raise refusal("same_iban", supplier=account.holder or account.account, iban=change.iban)
    return await _proposed(context, change, printed, Findings(context))


async def release(context: ToolContext) -> None:
    await treasury_of(context).suppliers.withdraw(context.idempotency_key)


async def make(context: ToolContext) -> Supplier:
    """The history is written first, so that no crash leaves a change that nobody is named for."""
    treasury = treasury_of(context)
    change = await treasury.suppliers.get(context.idempotency_key)
    if change is None:
        raise refusal("withdrawn")
    current = await account_with_id(context, change.account)
    is_done = change.made_at and current and compact(current.iban) == change.iban
    if change.action == "added" and not is_done:
        await _refuse_known(context, change)
        if current:
            raise refusal("supplier_exists", name=change.holder, other=_named(context, current))
        await treasury.suppliers.make(change.key, context.approved_by)
        await treasury.ledger.open(change.account, change.currency, change.holder, change.tax_id, change.iban)
    elif not is_done:
        if current is None or compact(current.iban) != change.previous_iban:
            raise refusal("changed_since", supplier=change.holder or change.account)
        await treasury.suppliers.make(change.key, context.approved_by)
        await treasury.ledger.set_iban(change.account, change.iban or "")
    made = await account_with_id(context, change.account)
    if made is None or compact(made.iban) != change.iban:
        raise refusal("changed_since", supplier=change.holder or change.account)
    return await described(context, made)


async def described(context: ToolContext, account: Account) -> Supplier:
    changes = [
        Change(date=local_day(context, each.made_at), **each.model_dump(include=set(Change.model_fields)))
        for each in await treasury_of(context).suppliers.changes(account.account)
        if each.made_at
    ]
    return Supplier(changes=changes, **account.model_dump(include=set(Supplier.model_fields)))


async def _proposed(context: ToolContext, change: SupplierChange, printed: Document, findings: Findings) -> Prepared:
    if printed.parties and not printed.parties & parties(change.holder or change.account, change.tax_id):
        findings.warn("other_issuer", file=printed.file, issuer=printed.supplier or printed.tax_id)
    if change.iban:
        await _check_iban(context, change, change.iban, findings)
    if change.iban and printed.iban and printed.iban != change.iban:
        findings.warn("iban_differs:document", iban=printed.iban, file=printed.file)
    await treasury_of(context).suppliers.store([change])
    summary = wording.proposal(change, context.language)
    return Prepared(summary, warnings=findings.warnings, checks=findings.checks, unbounded=True)


async def _check_iban(context: ToolContext, change: SupplierChange, iban: str, findings: Findings) -> None:
    if is_valid(iban):
        findings.passed("iban_valid")
    else:
        findings.warn("iban_invalid", iban=iban)
    home = country_of(change.tax_id) or (change.previous_iban or "")[:2]
    if home and iban[:2] != home:
        findings.warn("iban_foreign", country=wording.country(iban[:2]), home=wording.country(home))
    holders = await treasury_of(context).ledger.known_as([fold(iban)])
    for other in holders:
        if other.account != change.account and compact(other.iban) == iban:
            findings.warn("iban_in_use", other=_named(context, other))


async def _refuse_known(context: ToolContext, change: SupplierChange) -> list[Account]:
    """Returns the other accounts that share a name with the new supplier."""
    found = await treasury_of(context).ledger.known_as(aliases(change.holder, change.tax_id))
    others = [each for each in found if each.account != change.account]
    for other in others:
        if details.is_same_supplier(other, change.holder, change.tax_id, change.currency):
            raise refusal("supplier_exists", name=change.holder, other=_named(context, other))
    return others


async def _printed(context: ToolContext, file: str | None) -> Document:
    return (await documents.read(context, file))[0] if file else Document("", "other")


async def free_id(context: ToolContext, name: str) -> str:
    ids = details.ids_for(name)
    while await account_with_id(context, account := next(ids)):
        pass
    return account


async def account_with_id(context: ToolContext, account: str) -> Account | None:
    found = await treasury_of(context).ledger.find(account)
    return next((each for each in found if each.account.casefold() == account.casefold()), None)


def _given_iban(text: str | None) -> str | None:
    iban = compact(text)
    if iban and (len(iban) > details.MAX_IBAN_LENGTH or not iban.isascii()):
        raise ToolError(
            f"An IBAN has at most {details.MAX_IBAN_LENGTH} Latin letters and digits.",
            es=f"Un IBAN tiene como máximo {details.MAX_IBAN_LENGTH} letras latinas y cifras.",
        )
    return iban


def _named(context: ToolContext, account: Account) -> str | Text:
    return titled(account.account, account.holder) if directory.may_use(context, account.account) else ANOTHER_ACCOUNT
