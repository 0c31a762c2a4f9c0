"""Accounts known from imported statements. They have tables of their own, out of the ledger's reach."""

import asyncio
from collections.abc import Sequence
from datetime import UTC, date, datetime, time

from sqlalchemy import Engine, func, select, true

from intake_desk_treasury.bank.tables import bank_accounts, bank_movements
from intake_desk_treasury.database import reading, threaded, totals
from intake_desk_treasury.movements.line import Line
from intake_desk_treasury.period import Period
from intake_desk_treasury.results.accounts import Account
from intake_desk_treasury.results.movements import Activity, Movement
from intake_desk_treasury.spelling import number_key

_ACCOUNTS = select(
    bank_accounts.c.id.label("account"),
    bank_accounts.c.closing_micros.label("available_micros"),
    true().label("imported"),
    *bank_accounts.c["currency", "holder", "as_of"],
).order_by(bank_accounts.c.id)
_BALANCE = func.coalesce(bank_movements.c.stated_micros, bank_movements.c.balance_micros)


class BankAccounts:
    def __init__(self, database: Engine) -> None:
        self.database = database
        self.importing = asyncio.Lock()

    @threaded
    def find(self, name: str) -> Sequence[Account]:
        """By id, number or holder."""
        columns = bank_accounts.c
        matches = (
            (columns.alias == number_key(name)) | (columns.id == name) | (func.lower(columns.holder) == name.lower())
        )
        with reading(self.database) as connection:
            return [Account.model_validate(row) for row in connection.execute(_ACCOUNTS.where(matches))]

    @threaded
    def accounts(self, only: Sequence[str] | None, limit: int) -> Sequence[Account]:
        query = _ACCOUNTS if only is None else _ACCOUNTS.where(bank_accounts.c.id.in_(only))
        with reading(self.database) as connection:
            return [Account.model_validate(row) for row in connection.execute(query.limit(limit))]

    @threaded
    def movements(self, account: str, period: Period, limit: int) -> Activity:
        columns = bank_movements.c
        where = (columns.account == account, columns.day.between(period.first_day, period.last_day))
        newest = select(bank_movements).where(*where).order_by(columns.day.desc(), columns.id.desc()).limit(limit)
        with reading(self.database) as connection:
            movements = [
                Movement(
                    at=datetime.combine(row.day, time(), UTC),
                    amount_micros=row.amount_micros,
                    description=row.description or None,
                    reference=row.reference or None,
                )
                for row in connection.execute(newest)
            ]
            count, credits, debits = totals(connection, columns.amount_micros, *where)
        return Activity(movement_count=count, credits_micros=credits, debits_micros=debits, movements=movements)

    @threaded
    def lines(self, account: str, period: Period, limit: int) -> Sequence[Line]:
        """The period's first movements, oldest first."""
        return self._lines(account, period.first_day, period.last_day, limit)

    @threaded
    def around(self, account: str, day: date) -> Sequence[Line]:
        """From the last day up to this one that has a stated balance, to the next."""
        days = bank_movements.c.day
        stated = select(days).where(bank_movements.c.account == account, _BALANCE.is_not(None)).limit(1)
        with reading(self.database) as connection:
            first = connection.scalar(stated.where(days <= day).order_by(days.desc()))
            last = connection.scalar(stated.where(days > day).order_by(days))
        return self._lines(account, first or date.min, last or date.max, None)

    def _lines(self, account: str, first: date, last: date, limit: int | None) -> list[Line]:
        columns = bank_movements.c
        query = select(*columns["day", "amount_micros", "reference", "description", "identifiers"], _BALANCE)
        query = query.where(columns.account == account, columns.day.between(first, last))
        with reading(self.database) as connection:
            rows = connection.execute(query.order_by(columns.day, columns.id).limit(limit))
            return [
                Line(day, amount, None, reference or None, text or None, *rest)
                for day, amount, reference, text, *rest in map(tuple, rows)
            ]
