"""Treasury's tools."""

from typing import Annotated

from pydantic import Field

from intake_desk import Risk, ToolContext, tool
from intake_desk_treasury import directory, payments, phrases, statements, wording
from intake_desk_treasury.formats.statement import Conventions, DateOrder, DecimalMark
from intake_desk_treasury.period import Period
from intake_desk_treasury.records import Account, Accounts, Holds, Imported, Movements, StatementSummary, Transfer
from intake_desk_treasury.resources import treasury_of

MAX_LISTED = 200

AccountName = Annotated[str, "An account's id (such as ops-main), holder, tax id or IBAN", phrases.ACCOUNT]
StatementFile = Annotated[str, "An attachment's id or name, or a path in the inbox", phrases.FILE]
Dates = Annotated[DateOrder | None, "Only when a CSV file's dates are ambiguous and the user says which"]
Decimals = Annotated[DecimalMark | None, "Only when a CSV file's amounts are ambiguous and the user says which"]


@tool(risk=Risk.READ, examples=phrases.GET_BALANCE, render=wording.balance)
async def get_balance(context: ToolContext, account: AccountName) -> Account:
    """An account's available and held funds, in micro-units (1 unit = 1,000,000µ)."""
    return await directory.any_account(context, account)


@tool(risk=Risk.READ, examples=phrases.LIST_HOLDS, render=wording.holds)
async def list_holds(context: ToolContext, account: AccountName) -> Holds:
    """The funds held in an account for payments that are not yet approved."""
    found = await directory.any_account(context, account)
    holds = [] if found.imported else await treasury_of(context).ledger.holds(found.account, MAX_LISTED)
    return Holds(account=found.account, currency=found.currency, held_micros=found.held_micros, holds=list(holds))


@tool(risk=Risk.READ, examples=phrases.LIST_MOVEMENTS, render=wording.movements)
async def list_movements(
    context: ToolContext,
    account: AccountName,
    since: Annotated[str | None, "First day (2026-01-31), or an RFC 3339 time", phrases.SINCE] = None,
    until: Annotated[str | None, "Last day, included, or an RFC 3339 time", phrases.UNTIL] = None,
    limit: Annotated[int, "How many of the newest to list", Field(ge=1, le=1_000)] = 50,
) -> Movements:
    """An account's movements, newest first, with the count and the totals of the whole period."""
    period = Period.between(since, until)
    found = await directory.any_account(context, account)
    treasury = treasury_of(context)
    activity = await (treasury.bank if found.imported else treasury.ledger).movements(found.account, period, limit)
    return Movements(
        account=found.account,
        currency=found.currency,
        imported=found.imported,
        since=since,
        until=until,
        **dict(activity),
    )


@tool(risk=Risk.READ, examples=phrases.LIST_ACCOUNTS, render=wording.accounts)
async def list_accounts(context: ToolContext) -> Accounts:
    """The ledger's accounts and those imported from statements, with holders and balances."""
    found = await directory.visible(context, MAX_LISTED + 1)
    return Accounts(accounts=found[:MAX_LISTED], more=len(found) > MAX_LISTED)


@tool(risk=Risk.READ, examples=phrases.READ_STATEMENT, render=wording.statement)
async def read_statement(
    context: ToolContext, file: StatementFile, date_order: Dates = None, decimal_mark: Decimals = None
) -> StatementSummary:
    """A bank statement's balances and totals by account, and if they agree: camt.053, MT940, OFX, Norma 43, CSV."""
    return await statements.summarize(context, file, Conventions(date_order, decimal_mark))


@tool(risk=Risk.SOFT_WRITE, idempotent=True, examples=phrases.IMPORT_STATEMENT, render=wording.imported)
async def import_statement(
    context: ToolContext,
    file: StatementFile,
    account: Annotated[str | None, "A name for the bank account, only if the file gives none"] = None,
    date_order: Dates = None,
    decimal_mark: Decimals = None,
) -> Imported:
    """Records a bank statement's movements, each once, to be asked about later. It adds no funds that can be paid."""
    return await statements.record(context, file, account, Conventions(date_order, decimal_mark))


@tool(
    risk=Risk.HARD_WRITE,
    idempotent=True,
    examples=phrases.PAY,
    prepare=payments.prepare,
    release=payments.release,
    render=wording.payment,
)
async def pay(
    context: ToolContext,
    source: Annotated[str, "The account that pays", phrases.SOURCE],
    destination: Annotated[str, "The payee's account id, holder, tax id or IBAN", phrases.DESTINATION],
    amount_micros: Annotated[int, "In micro-units: 12.50 is 12500000", phrases.AMOUNT],
    currency: Annotated[str | None, "ISO 4217 code, whenever the request or invoice has one", phrases.CURRENCY] = None,
    reference: Annotated[str | None, "The invoice number or the like; each is paid once", phrases.REFERENCE] = None,
) -> Transfer:
    """Transfers money between two of the ledger's accounts. The funds are held until a person decides."""
    return await payments.post(context, source)
