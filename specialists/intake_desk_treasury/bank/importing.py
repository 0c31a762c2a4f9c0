"""Storing statements' movements, each once."""

import hashlib
from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, Engine, func, insert, select, update

from intake_desk import ToolError
from intake_desk_treasury.bank import overlap
from intake_desk_treasury.bank.overlap import Booked
from intake_desk_treasury.bank.tables import bank_accounts, bank_movements
from intake_desk_treasury.database import threaded
from intake_desk_treasury.formats.statement import ZERO, Statement
from intake_desk_treasury.money import to_micros
from intake_desk_treasury.spelling import number_key

IMPORT_LOCK = 0x74726561
MAX_MICROS = 2**62


class Stored(NamedTuple):
    account: str
    added: int


@threaded
def store(
    database: Engine, statements: Sequence[Statement], format_name: str, may_use: Callable[[str], bool]
) -> list[Stored]:
    """All of them or none."""
    for each in statements:
        if to_micros(abs(each.opening or ZERO) + abs(each.closing or ZERO) + each.credits + each.debits) > MAX_MICROS:
            raise ToolError(
                "The statement's amounts add up to more than an account can hold (4.6 million million).",
                es="Los importes del extracto suman más de lo que cabe en una cuenta (4,6 billones).",
            )
    incoming = [overlap.booked(each, format_name) for each in statements]
    with database.begin() as connection:
        if connection.dialect.name == "postgresql":
            # Imports take turns, as they do on SQLite, so that two of one file cannot both find it new.
            connection.execute(select(func.pg_advisory_xact_lock(IMPORT_LOCK)))
        return [_store(connection, each, rows, may_use) for each, rows in zip(statements, incoming, strict=True)]


def _store(
    connection: Connection, statement: Statement, rows: Sequence[Booked], may_use: Callable[[str], bool]
) -> Stored:
    account = (
        _named(connection, statement, statement.account) if statement.account else _unnamed(connection, statement, rows)
    )
    if not may_use(account):
        raise ToolError(
            f'You may not use the account "{account}", so nothing was imported.',
            es=f'No puedes usar la cuenta "{account}", así que no se importó nada.',
        )
    stored = _stored(connection, account, rows)
    if new := overlap.unseen(rows, stored):
        connection.execute(insert(bank_movements), [{"account": account, **each._asdict()} for each in new])
    if statement.closing is not None and _is_latest(connection, account, statement, bool(new), stored):
        latest = {"closing_micros": to_micros(statement.closing), "as_of": statement.as_of}
        connection.execute(update(bank_accounts).where(bank_accounts.c.id == account).values(latest))
    return Stored(account, len(new))


def _named(connection: Connection, statement: Statement, number: str) -> str:
    columns = bank_accounts.c
    same_number = select(bank_accounts).where((columns.alias == number_key(number)) | (columns.id == number))
    known = connection.execute(same_number.order_by(columns.id)).all()
    for each in known:
        if each.currency == statement.currency or not each.currency or not statement.currency:
            details = {"currency": each.currency or statement.currency, "holder": each.holder or statement.holder}
            connection.execute(update(bank_accounts).where(columns.id == each.id).values(details))
            return str(each.id)
    return _open(connection, f"{number}-{statement.currency}" if known else number, number, statement)


def _unnamed(connection: Connection, statement: Statement, rows: Sequence[Booked]) -> str:
    """The account that an earlier export with some of the same movements went to, or else a new one."""
    name = f"statement-{hashlib.sha256(repr((statement.currency, rows)).encode()).hexdigest()[:8]}"
    if connection.scalar(select(bank_accounts.c.id).where(bank_accounts.c.id == name)):
        return name
    alike = (
        select(bank_accounts.c.id, func.min(bank_movements.c.day), func.max(bank_movements.c.day))
        .join(bank_movements, bank_movements.c.account == bank_accounts.c.id)
        .where(bank_accounts.c.unnamed, bank_accounts.c.currency.is_not_distinct_from(statement.currency))
        .group_by(bank_accounts.c.id)
        .order_by(bank_accounts.c.id)
    )
    for account, first, last in connection.execute(alike).all():
        if overlap.continues(rows, _stored(connection, account, rows), (first, last)):
            return str(account)
    return _open(connection, name, name, statement)


def _open(connection: Connection, account: str, number: str, statement: Statement) -> str:
    details = {"currency": statement.currency, "holder": statement.holder, "unnamed": not statement.account}
    connection.execute(insert(bank_accounts).values(id=account, alias=number_key(number), **details))
    return account


def _stored(connection: Connection, account: str, rows: Sequence[Booked]) -> list[Booked]:
    if not rows:
        return []
    columns = bank_movements.c
    query = select(*columns[Booked._fields]).where(
        columns.account == account, columns.day.between(rows[0].day, rows[-1].day)
    )
    return [Booked(*row) for row in connection.execute(query)]


def _is_latest(
    connection: Connection, account: str, statement: Statement, adds: bool, stored: Sequence[Booked]
) -> bool:
    known = connection.execute(select(bank_accounts).where(bank_accounts.c.id == account)).one()
    ours, theirs = statement.as_of or date.min, known.as_of or date.min
    if known.closing_micros is None or ours != theirs:
        return known.closing_micros is None or ours > theirs
    # Two statements of one day: this is the earlier if a stored one took up where it closes.
    follows = statement.opening is not None and to_micros(statement.opening) == known.closing_micros
    taken_up = any(
        each.day == ours and each.day_opening_micros == to_micros(statement.closing or ZERO) for each in stored
    )
    return adds and (follows or not taken_up)
