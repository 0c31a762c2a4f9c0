"""Reading a statement for a caller."""

from collections.abc import Sequence
from datetime import date

from intake_desk import Caller, File, Language, ToolContext
from intake_desk_treasury import heavy
from intake_desk_treasury.bank import parsing
from intake_desk_treasury.formats.statement import ZERO, Conventions, Statement
from intake_desk_treasury.money import from_micros, to_micros
from intake_desk_treasury.movements import balances
from intake_desk_treasury.results.statements import Figure, StatementAccount, StatementSummary
from intake_desk_treasury.wording import movements as wording


async def summarize(
    context: ToolContext, reference: str, conventions: Conventions, asked: Sequence[Figure], at: date | None
) -> StatementSummary:
    file = await context.files.read(reference)
    format_name, accounts = await heavy.on_file(context, _read, file, conventions, at, context.caller, context.language)
    if at and any(each.balance_at is None for each in accounts):
        context.report_unhandled(at.isoformat(), wording.no_balance_on(at)[context.language])
    verdicts = {each.balances for each in accounts}
    verdict = False if False in verdicts else None if None in verdicts else True
    return StatementSummary(
        file=file.name, format=format_name, accounts=accounts, balances=verdict, asked=list(asked), at=at
    )


def _read(
    file: File, conventions: Conventions, at: date | None, caller: Caller, language: Language
) -> tuple[str, list[StatementAccount]]:
    format_name, statements = parsing.parse(file, conventions, drop_repeats=False)
    return format_name, [_account(file, each, at, language) for each in parsing.allowed(file, statements, caller)]


def _account(file: File, statement: Statement, at: date | None, language: Language) -> StatementAccount:
    account = parsing.figures(statement, language)
    if at is None:
        return account
    closing = None if statement.closing is None or statement.balances is False else to_micros(statement.closing)
    found = balances.on_day(at, parsing.lines_of(file, statement), closing, statement.as_of)
    if found is None or not found.covered:
        return account
    return account.model_copy(update={"balance_at": from_micros(found.micros) + ZERO})
