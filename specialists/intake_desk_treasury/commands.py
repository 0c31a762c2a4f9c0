"""`desk ledger`: running the built-in ledger."""

import re
from decimal import Decimal
from typing import Annotated
from uuid import uuid4

from intake_desk import ToolContext, ToolError
from intake_desk_treasury import directory
from intake_desk_treasury.ledger.audit import audit
from intake_desk_treasury.ledger.books import Books
from intake_desk_treasury.money import check_amount, in_words, to_micros
from intake_desk_treasury.payments import steps
from intake_desk_treasury.references import checked_reference
from intake_desk_treasury.resources import treasury_of
from intake_desk_treasury.spelling import fold, is_iban, one_line
from intake_desk_treasury.suppliers.details import checked_currency, checked_id
from intake_desk_treasury.wording import accounts as wording

MAX_FAULTS_SHOWN = 50
MAX_ACCOUNTS_SHOWN = 100_000


async def open_account(
    context: ToolContext,
    account: Annotated[str, "The new account's id, such as ops-main"],
    currency: Annotated[str, "Its ISO 4217 currency code"] = "USD",
    holder: Annotated[str, "Who it belongs to"] = "",
    tax_id: Annotated[str, "The holder's tax id"] = "",
    iban: Annotated[str, "The holder's IBAN"] = "",
) -> str:
    """Opens an account. It can then be found by its id, holder, tax id or IBAN."""
    books, account, currency = _books(context), checked_id(account), checked_currency(currency)
    if iban and not is_iban(iban):
        raise ToolError(f'"{iban}" is not an IBAN: its length or its check digits are wrong.')
    if max(len(holder), len(tax_id)) > directory.MAX_NAME_LENGTH:
        raise ToolError(f"A holder or tax id has at most {directory.MAX_NAME_LENGTH} characters.")
    details = (one_line(holder) or None, one_line(tax_id) or None, fold(iban).upper() or None)
    if not await books.open(account, currency, *details):
        raise ToolError(f'There is already an account "{account}". Nothing was changed.')
    return f"Opened {account} in {currency}."


async def deposit(
    context: ToolContext,
    account: Annotated[str, "The account that receives the money"],
    amount: Annotated[str, "In units, such as 250.00, or in micro-units, such as 250000000µ"],
    reference: Annotated[str, "Where it came from. An account takes each reference once"] = "",
) -> str:
    """Records money that came in from outside the ledger."""
    books, amount_micros, label = _books(context), _micros(amount), checked_reference(reference)
    check_amount(amount_micros)
    found = await directory.ledger_account(context, account)
    key = f"deposit:{found.account}:{label or uuid4().hex}"
    new = await books.deposit(key, found.account, amount_micros, found.currency or "", label)
    done = (
        f"Deposited {in_words(amount_micros, found.currency, 'en')}." if new else "That deposit was already recorded."
    )
    return f"{done} {wording.balance(await directory.ledger_account(context, found.account), 'en')}"


async def void_hold(context: ToolContext, key: Annotated[str, "The key that the request's answer gave"]) -> str:
    """Frees a hold that its request could not release. It never undoes a payment."""
    await steps.void(context, key)
    return f"No funds are held under {key} now."


async def list_accounts(context: ToolContext) -> str:
    """Lists the accounts and their balances."""
    found = await directory.visible(context, MAX_ACCOUNTS_SHOWN)
    return "\n".join(wording.balance(each, "en") for each in found) or "There are no accounts."


async def audit_books(context: ToolContext) -> str:
    """Recomputes every balance from the entries, and fails if the books are off."""
    found = await audit(_books(context).database)
    counts = f"Accounts: {found.accounts}. Entries: {found.entries}. Open holds: {found.open_holds}."
    if found.faults:
        head = f"The books are off. {counts} Faults: {len(found.faults)}."
        raise ToolError("\n".join([head, *found.faults[:MAX_FAULTS_SHOWN]]))
    return f"The books balance. {counts}"


def _books(context: ToolContext) -> Books:
    ledger = treasury_of(context).ledger
    if not isinstance(ledger, Books):
        raise ToolError("Treasury's settings name another ledger. Use that ledger's own tools for this.")
    return ledger


def _micros(amount: str) -> int:
    if micros := re.fullmatch(r"([0-9]{1,30}) ?[µμu]", amount):
        return int(micros[1])
    if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", amount):
        raise ToolError(f'"{amount}" could mean two amounts. Write {amount.replace(".", "")} or {amount}0.')
    if re.fullmatch(r"[0-9]{1,20}(\.[0-9]{1,6})?", amount):
        return to_micros(Decimal(amount))
    raise ToolError(
        f'"{amount}" is not an amount. Write units with a decimal point and no grouping (1250.50), '
        "or micro-units (1250500000µ)."
    )
