"""The little SQL that differs between SQLite and Postgres."""

from functools import cache

from sqlalchemy import Connection, Insert, Table, func, select
from sqlalchemy.dialects import postgresql, sqlite


def insert_new(connection: Connection, table: Table) -> Insert:
    """An insert that skips rows which exist, so that a commit whose reply was lost can be sent again."""
    return _insert(connection.dialect.name, table, replace=False)


def upsert(connection: Connection, table: Table) -> Insert:
    return _insert(connection.dialect.name, table, replace=True)


def lock(connection: Connection, name: str) -> None:
    """Holds a named lock until the transaction ends. On SQLite every transaction already holds the only one."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(func.hashtextextended(name, 0))))


@cache
def _insert(dialect: str, table: Table, *, replace: bool) -> Insert:
    statement = postgresql.insert(table) if dialect == "postgresql" else sqlite.insert(table)
    if not replace:
        return statement.on_conflict_do_nothing()
    changed = {column.name: statement.excluded[column.name] for column in table.c if not column.primary_key}
    return statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=changed)
