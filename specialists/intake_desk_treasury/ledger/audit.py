"""Recomputing the books from their entries."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import Connection, Engine, and_, case, func, or_, select

from intake_desk_treasury.database import reading, threaded
from intake_desk_treasury.ledger.books import PENDING
from intake_desk_treasury.tables import accounts, entries, holds


@dataclass(frozen=True)
class Audit:
    accounts: int
    entries: int
    open_holds: int
    faults: list[str]


@threaded
def audit(database: Engine) -> Audit:
    with _snapshot(database) as connection:
        count = select(func.count())
        return Audit(
            accounts=connection.execute(count.where(~accounts.c.outside)).scalar_one(),
            entries=connection.execute(count.select_from(entries)).scalar_one(),
            open_holds=connection.execute(count.select_from(holds).where(PENDING)).scalar_one(),
            faults=[*_account_faults(connection), *_transfer_faults(connection)],
        )


@contextmanager
def _snapshot(database: Engine) -> Iterator[Connection]:
    """One moment's view of the books, which holds up no payment."""
    if database.dialect.name == "postgresql":
        with database.connect().execution_options(isolation_level="REPEATABLE READ") as connection:
            yield connection
        return
    with reading(database) as connection:
        connection.exec_driver_sql("BEGIN DEFERRED")
        try:
            yield connection
        finally:
            connection.exec_driver_sql("ROLLBACK")


def _account_faults(connection: Connection) -> Iterator[str]:
    by_entries = select(entries.c.account, func.sum(entries.c.amount_micros)).group_by(entries.c.account)
    by_holds = select(holds.c.source, func.sum(holds.c.amount_micros)).where(PENDING).group_by(holds.c.source)
    posted = Counter({account: int(total) for account, total in connection.execute(by_entries)})
    held = Counter({account: int(total) for account, total in connection.execute(by_holds)})
    net: Counter[str] = Counter()
    for row in connection.execute(select(accounts).order_by(accounts.c.id)):
        net[row.currency] += posted[row.id]
        if row.posted_micros != posted[row.id]:
            yield f"{row.id} shows a balance of {row.posted_micros:,}µ, but its entries give {posted[row.id]:,}µ."
        if row.held_micros != held[row.id]:
            yield f"{row.id} shows {row.held_micros:,}µ held, but its open holds give {held[row.id]:,}µ."
        if not row.outside and posted[row.id] < held[row.id]:
            yield f"{row.id} is overdrawn by {held[row.id] - posted[row.id]:,}µ."
    yield from (
        f"The {currency} entries add up to {total:,}µ, not to zero." for currency, total in net.items() if total
    )


def _transfer_faults(connection: Connection) -> Iterator[str]:
    as_ordered = and_(
        accounts.c.currency == holds.c.currency,
        or_(
            and_(entries.c.account == holds.c.source, entries.c.amount_micros == -holds.c.amount_micros),
            and_(entries.c.account == holds.c.destination, entries.c.amount_micros == holds.c.amount_micros),
        ),
    )
    due = case((holds.c.state == "posted", 2), else_=0)
    wrong = (
        select(holds.c.key, holds.c.state)
        .outerjoin(entries, entries.c.transfer == holds.c.key)
        .outerjoin(accounts, accounts.c.id == entries.c.account)
        .group_by(holds.c.key, holds.c.state)
        .having(or_(func.count(entries.c.id) != due, func.count(case((as_ordered, 1))) != due))
    )
    for key, state in connection.execute(wrong):
        yield f'The entries of transfer "{key}" do not match it ({state}).'
