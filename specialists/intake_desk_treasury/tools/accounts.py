"""The tools for accounts."""

from typing import Annotated

from intake_desk import Risk, Slot, ToolContext, tool
from intake_desk_treasury import directory
from intake_desk_treasury.money import mentions_micros
from intake_desk_treasury.movements.balance_at import balance_at
from intake_desk_treasury.payments import funds
from intake_desk_treasury.resources import treasury_of
from intake_desk_treasury.results.accounts import Accounts, Balance, Funds, Holds
from intake_desk_treasury.slots import EXAMPLES
from intake_desk_treasury.slots import accounts as slots
from intake_desk_treasury.slots.register import DOCUMENT, NUMBER
from intake_desk_treasury.wording import accounts as wording

MAX_LISTED = 200
AccountName = Annotated[str, "An account's id (such as ops-main), holder, tax id or IBAN", slots.ACCOUNT]


@tool(risk=Risk.READ, examples=EXAMPLES / "get_balance.txt", render=wording.balance)
async def get_balance(
    context: ToolContext,
    account: AccountName,
    at: Annotated[str | None, "Only for a past balance: a day (2026-01-31) or an RFC 3339 time", Slot("at")] = None,
) -> Balance:
    """An account's available and held funds, in micro-units (1 unit = 1,000,000µ)."""
    found = await directory.any_account(context, account)
    balance = await balance_at(context, found, at) if at else Balance(**dict(found))
    return balance.model_copy(update={"in_micros": mentions_micros(context.text)})


@tool(risk=Risk.READ, examples=EXAMPLES / "check_funds.txt", render=wording.funds)
async def check_funds(
    context: ToolContext,
    account: AccountName,
    amount_micros: Annotated[int | None, "In micro-units: 12.50 is 12500000", slots.AMOUNT] = None,
    currency: Annotated[str | None, "ISO 4217 code, whenever the request has one", Slot("currency")] = None,
    documents: Annotated[list[str] | None, "Invoices to cover: attachments or paths in the inbox", DOCUMENT] = None,
    numbers: Annotated[list[str] | None, "Recorded invoices to cover", NUMBER] = None,
) -> Funds:
    """Whether an account's available funds cover an amount or, without one, what is due on some invoices."""
    found = await directory.any_account(context, account)
    if amount_micros is not None:
        return funds.compare(context, found, [(amount_micros, currency)])
    return funds.compare(context, found, await funds.amounts_due(context, documents or [], numbers or []))


@tool(risk=Risk.READ, examples=EXAMPLES / "list_holds.txt", render=wording.holds)
async def list_holds(context: ToolContext, account: AccountName) -> Holds:
    """The funds held in an account for payments that are not yet approved."""
    found = await directory.any_account(context, account)
    holds = [] if found.imported else await treasury_of(context).ledger.holds(found.account, MAX_LISTED)
    return Holds(account=found.account, currency=found.currency, held_micros=found.held_micros, holds=list(holds))


@tool(risk=Risk.READ, examples=EXAMPLES / "list_accounts.txt", render=wording.accounts)
async def list_accounts(context: ToolContext) -> Accounts:
    """The ledger's accounts and those imported from statements, with holders and balances."""
    found = await directory.visible(context, MAX_LISTED + 1)
    return Accounts(accounts=found[:MAX_LISTED], more=len(found) > MAX_LISTED)


TOOLS = [get_balance, check_funds, list_holds, list_accounts]
