"""The tools for statements."""

from typing import Annotated

from intake_desk import Risk, ToolContext, tool
from intake_desk_treasury.bank import statements
from intake_desk_treasury.formats.statement import Conventions, DateOrder, DecimalMark
from intake_desk_treasury.results.statements import Imported, StatementSummary
from intake_desk_treasury.slots import EXAMPLES
from intake_desk_treasury.slots import statements as slots
from intake_desk_treasury.wording import statements as wording

StatementFile = Annotated[str, "An attachment's id or name, or a path in the inbox", slots.FILE]
Dates = Annotated[DateOrder | None, "Only when a CSV file's dates are ambiguous and the user says which"]
Decimals = Annotated[DecimalMark | None, "Only when a CSV file's amounts are ambiguous and the user says which"]
MoneyOut = Annotated[
    str | None,
    'Only when the user says which amounts are debits: "positive", "negative", or their marks, such as "D,W"',
]


@tool(risk=Risk.READ, examples=EXAMPLES / "read_statement.txt", render=wording.statement)
async def read_statement(
    context: ToolContext,
    file: StatementFile,
    date_order: Dates = None,
    decimal_mark: Decimals = None,
    money_out: MoneyOut = None,
) -> StatementSummary:
    """A bank statement's balances and totals by account, and if they agree. Any bank format, CSV, Excel or PDF."""
    return await statements.summarize(context, file, Conventions(date_order, decimal_mark, money_out))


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
    return await statements.record(context, file, account, Conventions(date_order, decimal_mark, money_out))


TOOLS = [read_statement, import_statement]
