"""The two ends of an import in the database: reading what it builds on, and one short write."""

import pickle
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Engine, TextClause, delete, func, select, text

from intake_desk_treasury.bank.overlap import Booked
from intake_desk_treasury.bank.plan import BankAccount, Incoming, Known, Plan
from intake_desk_treasury.bank.tables import bank_accounts, bank_movements
from intake_desk_treasury.database import chunks, reading
from intake_desk_treasury.spelling import number_key
from intake_desk_treasury.tables import insert_into

IMPORT_LOCK = 0x74726561
PAGE = 2_000


class Version(NamedTuple):
    """Changes whenever another import touches one of the accounts."""

    accounts: list[BankAccount]
    last_movement: int


def read(database: Engine, statements: Sequence[Incoming]) -> tuple[Version, Known]:
    columns, days = bank_movements.c, [day for each in statements for day in each.span or ()]
    with reading(database) as connection:
        version = _version(connection, statements)
        known = Known(version.accounts, {}, {})
        for account in version.accounts if days else ():
            own = columns.account == account.id
            query = select(*columns[Booked._fields]).where(own, columns.day.between(min(days), max(days)))
            pages = connection.execute(query).partitions(PAGE)
            known.rows[account.id] = [pickle.dumps(list(map(tuple, page))) for page in pages]
            if account.unnamed and known.rows[account.id]:
                first, last = connection.execute(select(func.min(columns.day), func.max(columns.day)).where(own)).one()
                known.spans[account.id] = first, last
    return version, known


def write(database: Engine, statements: Sequence[Incoming], version: Version, plan: Plan) -> bool:
    """All of it, or nothing and False if another import came first."""
    columns = bank_movements.c
    with database.connect() as connection, _adding(connection, plan) as additions, connection.begin():
        if connection.dialect.name == "postgresql":
            # Imports take turns, as they do on SQLite, so that two of one file cannot both find it new.
            connection.execute(select(func.pg_advisory_xact_lock(IMPORT_LOCK)))
        if _version(connection, statements) != version:
            return False
        upsert = insert_into(bank_accounts, connection)
        details = {name: upsert.excluded[name] for name in ("currency", "holder", "closing_micros", "as_of")}
        upsert = upsert.on_conflict_do_update(index_elements=["id"], set_=details)
        connection.execute(upsert, [asdict(each) for each in plan.accounts.values()])
        for each in additions:
            connection.execute(each)
        for account, references in plan.withdrawn:
            earlier = (columns.account == account, columns.format == "OFX", columns.id <= version.last_movement)
            for some in chunks(references):
                connection.execute(delete(bank_movements).where(*earlier, columns.reference.in_(some)))
    return True


def _version(connection: Connection, statements: Sequence[Incoming]) -> Version:
    columns, numbers = bank_accounts.c, [each.account for each in statements if each.account]
    conditions: list[ColumnElement[bool]] = [
        columns.alias.in_(map(number_key, some)) | columns.id.in_(some) for some in chunks(numbers)
    ]
    conditions += [columns.unnamed] if len(numbers) < len(statements) else []
    accounts, last = dict[str, BankAccount](), 0
    for condition in conditions:
        accounts |= {row.id: BankAccount(*row) for row in connection.execute(select(bank_accounts).where(condition))}
        theirs = bank_movements.c.account.in_(select(columns.id).where(condition))
        last = max(last, connection.scalar(select(func.max(bank_movements.c.id)).where(theirs)) or 0)
    return Version([accounts[name] for name in sorted(accounts)], last)


@contextmanager
def _adding(connection: Connection, plan: Plan) -> Iterator[list[TextClause]]:
    """The statements that add the rows. The database unpacks their JSON, so no lock waits for Python."""
    columns = list(bank_movements.c[Booked._fields])
    names = ", ".join(("account", *Booked._fields))
    target = f"INSERT INTO {bank_movements.name} ({names})"
    if connection.dialect.name == "postgresql":
        kinds = (column.type.compile(connection.dialect) for column in columns)
        values = ", ".join(f"CAST(value->>{at} AS {kind})" for at, kind in enumerate(kinds))
        adding = text(
            f"{target} SELECT :account, {values} FROM jsonb_array_elements(CAST(CAST(:rows AS text) AS jsonb))"
        )
        yield [adding.bindparams(account=account, rows=rows) for account, rows in plan.rows]
        return
    # SQLite's one lock stops every other request, so the unpacking is done first, in a table that needs none.
    values = ", ".join(f"json_extract(value, '$[{at}]')" for at in range(len(columns)))
    with closing(connection.connection.cursor()) as cursor:
        cursor.execute(f"CREATE TEMPORARY TABLE incoming ({names})")
        try:
            cursor.executemany(f"INSERT INTO temp.incoming SELECT ?, {values} FROM json_each(?)", plan.rows)
            connection.connection.commit()
            yield [text(f"{target} SELECT * FROM temp.incoming ORDER BY rowid")]
        finally:
            cursor.execute("DROP TABLE temp.incoming")
