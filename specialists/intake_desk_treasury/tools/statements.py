"""The tools for statements."""

from datetime import date
from typing import Annotated

from intake_desk import Risk, Slot, ToolContext, tool
from intake_desk_treasury.bank import importing, statements
from intake_desk_treasury.formats.statement import Conventions, DateOrder, DecimalMark
from intake_desk_treasury.period import Period
from intake_desk_treasury.reconciling import sides
from intake_desk_treasury.results.reconciliation import Reconciliation
from intake_desk_treasury.results.statements import Figure, Imported, StatementSummary
from intake_desk_treasury.slots import EXAMPLES
from intake_desk_treasury.slots import statements as slots
from intake_desk_treasury.wording import reconciliation
from intake_desk_treasury.wording import statements as wording

StatementFile = Annotated[str, "An attachment's id or name, or a path in the inbox", slots.FILE]
Dates = Annotated[DateOrder | None, "Only if the user says so", slots.DATE_ORDER]
Decimals = Annotated[DecimalMark | None, "Only if the user says so", slots.DECIMAL_MARK]
MoneyOut = Annotated[
    str | None, 'Only if the user says which amounts are debits: "positive", "negative" or their marks', slots.MONEY_OUT
]
Since = Annotated[str | None, "First day (2026-01-31), or an RFC 3339 time", Slot("since")]
Until = Annotated[str | None, "Last day, included, or an RFC 3339 time", Slot("until")]


@tool(risk=Risk.READ, examples=EXAMPLES / "read_statement.txt", render=wording.statement)
async def read_statement(
    context: ToolContext,
    file: StatementFile,
    date_order: Dates = None,
    decimal_mark: Decimals = None,
    money_out: MoneyOut = None,
    figures: Annotated[list[Figure] | None, "Those asked for, if not all", slots.FIGURES] = None,
    at: Annotated[date | None, "For the balance at the end of this day", Slot("at")] = None,
) -> StatementSummary:
    """A bank statement's balances and totals by account, and if they agree. Any bank format, CSV, Excel or PDF."""
    conventions = Conventions(date_order, decimal_mark, money_out)
    return await statements.summarize(context, file, conventions, figures or [], at)


@tool(risk=Risk.SOFT_WRITE, idempotent=True, examples=EXAMPLES / "import_statement.txt", render=wording.imported)
async def import_statement(
    context: ToolContext,
    file: StatementFile,
    account: Annotated[str | None, "A name for the bank account, only if the file gives none"] = None,
    date_order: Dates = None,
    decimal_mark: Decimals = None,
    money_out: MoneyOut = None,
) -> Imported:
    """Records a bank statement's movements, each once, to be asked about later. It adds no funds that can be paid."""
    return await importing.record(context, file, account, Conventions(date_order, decimal_mark, money_out))


@tool(risk=Risk.READ, examples=EXAMPLES / "reconcile.txt", render=reconciliation.reconciliation)
async def reconcile(
    context: ToolContext,
    account: Annotated[str | None, "The ledger's. Without it, the statement's IBAN tells", slots.LEDGER_ACCOUNT] = None,
    file: Annotated[str | None, "A statement. Without it, those imported", slots.FILE_UNLESS_IMPORTED] = None,
    since: Since = None,
    until: Until = None,
    date_order: Dates = None,
    money_out: MoneyOut = None,
) -> Reconciliation:
    """Matches a bank statement with the ledger: what only the bank has, what only the books have, and what differs."""
    period = Period.between(since, until, context.timezone)
    found = await sides.reconcile(context, account, file, period, Conventions(date_order, money_out=money_out))
    return found.model_copy(update={"table": reconciliation.table(found, context.language)})


TOOLS = [read_statement, import_statement, reconcile]
