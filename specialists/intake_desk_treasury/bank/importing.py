"""Importing a statement's movements, each once."""

import pickle
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from intake_desk import File, Language, ToolContext, ToolError
from intake_desk_treasury import directory, heavy
from intake_desk_treasury.bank import overlap, parsing, plan, storing
from intake_desk_treasury.bank.plan import Incoming, Plan
from intake_desk_treasury.formats.statement import ZERO, Conventions, Statement
from intake_desk_treasury.money import to_micros
from intake_desk_treasury.resources import treasury_of
from intake_desk_treasury.results.statements import Imported, ImportedAccount, StatementAccount
from intake_desk_treasury.spelling import one_line

MAX_MICROS = 2**62
ATTEMPTS = 10


async def record(context: ToolContext, reference: str, account: str | None, conventions: Conventions) -> Imported:
    file = await context.files.read(reference)
    format_name, found = await heavy.on_file(context, _read, file, conventions, context.language)
    given = one_line(account or "")[:64] or None
    statements = [replace(each, account=await _name(context, each.account or given)) for each, _ in found]
    # Imports wait here, where they hold no connection, and not for the database's lock.
    async with treasury_of(context).bank.importing:
        done = await _store(context, file.name, statements)
    accounts = [
        ImportedAccount(**{**dict(each), "account": name}, added=added, already_known=each.movement_count - added)
        for (_, each), (name, added) in zip(found, done.added, strict=True)
    ]
    return Imported(file=file.name, format=format_name, accounts=accounts)


async def _name(context: ToolContext, account: str | None) -> str | None:
    """The ledger's account of the same name would hide this one from every question."""
    if account and directory.with_id(await treasury_of(context).ledger.find(account), account):
        return f"{account}-bank"
    return account


async def _store(context: ToolContext, name: str, statements: Sequence[Incoming]) -> Plan:
    database = treasury_of(context).bank.database
    for _ in range(ATTEMPTS):
        version, known = await context.workers.in_thread(storing.read, database, statements)
        size = sum(len(each.rows) for each in statements) + sum(
            len(page) for each in known.rows.values() for page in each
        )
        planned = await heavy.run(context, name, size, plan.make, statements, known)
        if refused := next((each for each in planned.accounts if not directory.may_use(context, each)), None):
            raise ToolError(
                f'You may not use the account "{refused}", so nothing was imported.',
                es=f'No puedes usar la cuenta "{refused}", así que no se importó nada.',
            )
        if await context.workers.in_thread(storing.write, database, statements, version, planned):
            return planned
    raise ToolError(
        "Other imports keep changing this account, so nothing was imported. Try again shortly.",
        es="Otras importaciones no dejan de cambiar esta cuenta, así que no se importó nada. Inténtalo en un momento.",
    )


def _read(
    file: File, conventions: Conventions, language: Language
) -> tuple[str, list[tuple[Incoming, StatementAccount]]]:
    format_name, statements = parsing.parse(file, conventions)
    return format_name, [(_incoming(file, each, format_name), parsing.figures(each, language)) for each in statements]


def _incoming(file: File, statement: Statement, format_name: str) -> Incoming:
    parsing.require_dates(file, statement)
    balances = (statement.opening, statement.closing, *(each.balance for each in statement.entries))
    if to_micros(max(abs(each or ZERO) for each in balances) + statement.credits + statement.debits) > MAX_MICROS:
        raise ToolError(
            "The statement's amounts add up to more than an account can hold (4.6 million million).",
            es="Los importes del extracto suman más de lo que cabe en una cuenta (4,6 billones).",
        )
    rows = overlap.booked(statement, format_name)
    return Incoming(
        account=statement.account,
        currency=statement.currency,
        holder=statement.holder,
        opening_micros=_micros(statement.opening),
        closing_micros=_micros(statement.closing),
        as_of=statement.as_of,
        span=(rows[0].day, rows[-1].day) if rows else None,
        withdrawn=statement.withdrawn,
        rows=pickle.dumps(rows),
    )


def _micros(amount: Decimal | None) -> int | None:
    return None if amount is None else to_micros(amount)
