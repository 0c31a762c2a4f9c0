"""Reading and importing a statement for a caller."""

import asyncio
from collections.abc import Sequence
from decimal import Decimal

from intake_desk import File, Language, ToolContext, ToolError
from intake_desk_treasury.bank import importing, parsing
from intake_desk_treasury.directory import KIND
from intake_desk_treasury.formats.statement import ZERO, Conventions, Statement
from intake_desk_treasury.resources import treasury_of
from intake_desk_treasury.results.statements import Imported, ImportedAccount, StatementAccount, StatementSummary
from intake_desk_treasury.spelling import one_line


async def summarize(context: ToolContext, reference: str, conventions: Conventions) -> StatementSummary:
    file = await context.files.read(reference)
    format_name, found = await parsing.on_file(context, _summary, file, conventions, context.language)
    accounts = [each for each in found if not each.account or context.caller.may_use(KIND, each.account)]
    if not accounts:
        raise ToolError(
            f"{file.name} is the statement of an account that you may not use.",
            es=f"{file.name} es el extracto de una cuenta que no puedes usar.",
        )
    verdicts = {each.balances for each in accounts}
    balances = False if False in verdicts else None if None in verdicts else True
    return StatementSummary(file=file.name, format=format_name, accounts=accounts, balances=balances)


async def record(context: ToolContext, reference: str, account: str | None, conventions: Conventions) -> Imported:
    file, treasury = await context.files.read(reference), treasury_of(context)
    format_name, statements = await parsing.on_file(context, parsing.parse, file, conventions)
    for each in statements:
        parsing.require_dates(file, each)
        each.account = each.account or one_line(account or "")[:64] or None
        # The ledger's account of the same name would hide this one from every question.
        if each.account and any(
            _same(found.account, each.account) for found in await treasury.ledger.find(each.account)
        ):
            each.account += "-bank"
    stored = await importing.store(
        treasury.bank.database, statements, format_name, lambda name: context.caller.may_use(KIND, name)
    )
    figures = await asyncio.to_thread(_figures, statements, context.language)
    accounts = [
        ImportedAccount(**{**dict(each), "account": name}, added=added, already_known=each.movement_count - added)
        for each, (name, added) in zip(figures, stored, strict=True)
    ]
    return Imported(file=file.name, format=format_name, accounts=accounts)


def _summary(file: File, conventions: Conventions, language: Language) -> tuple[str, list[StatementAccount]]:
    format_name, statements = parsing.parse(file, conventions, drop_repeats=False)
    return format_name, _figures(statements, language)


def _figures(statements: Sequence[Statement], language: Language) -> list[StatementAccount]:
    return [
        StatementAccount(
            account=each.account,
            currency=each.currency,
            opening=_with_cents(each.opening),
            closing=_with_cents(each.closing),
            movement_count=len(each.entries),
            credits=each.credits,
            debits=each.debits,
            balances=each.balances,
            first_date=min(each.days, default=None),
            last_date=max(each.days, default=None),
            pending_count=each.pending,
            notes=[note[language] for note in (each.undated, *each.notes) if note],
        )
        for each in statements
    ]


def _with_cents(amount: Decimal | None) -> Decimal | None:
    return None if amount is None else amount + ZERO


def _same(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()
