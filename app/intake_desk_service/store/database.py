"""Opening the database, SQLite or Postgres."""

import sqlite3
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url

POOL_SIZE = 7
SPECIALISTS_POOL_SIZE = 7
WORKFLOWS_POOL_SIZE = 5
"""With one to listen on, a process opens 20 connections at most, so four fit in Postgres's default of 100."""
BINARY_FORMAT = 1
BUSY_SECONDS = 30
IDLE_TRANSACTION_SECONDS = 15
KEEPALIVE: dict[str, Any] = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 3,
    "keepalives_count": 3,
    "tcp_user_timeout": 20_000,
}
"""Notices a Postgres server that vanished without closing its connections."""


def open_database(url: str | URL, connections: int = POOL_SIZE) -> Engine:
    parsed = make_url(url)
    if parsed.get_backend_name() != "sqlite":
        return _open_postgres(parsed, connections)
    engine = create_engine(parsed, pool_size=connections, max_overflow=-1, connect_args={"timeout": BUSY_SECONDS})

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = None
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA foreign_keys=ON")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        if connection.get_execution_options().get("isolation_level") != "AUTOCOMMIT":
            connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine


def _open_postgres(url: URL, connections: int) -> Engine:
    engine = create_engine(
        url.set(drivername="postgresql+psycopg"), pool_size=connections, max_overflow=0, connect_args=KEEPALIVE
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        # A replica that freezes in mid-transaction would keep its locks, and so stop the others adopting its work.
        connection.execute(f"SET idle_in_transaction_session_timeout = '{IDLE_TRANSACTION_SECONDS}s'")
        connection.commit()

    return engine


def in_binary(connection: Connection) -> None:
    """For the rest of its use. As text, Postgres sends bytes in hex, and decoding a large file stalls every thread."""

    def ask_for_binary(_: Connection, cursor: Any, *__: object) -> None:
        cursor.format = BINARY_FORMAT

    if connection.dialect.name == "postgresql":
        event.listen(connection, "before_cursor_execute", ask_for_binary)


def open_for_workflows(url: str) -> Engine:
    """A second pool on the same database, for a library that begins its own transactions."""
    if make_url(url).get_backend_name() != "sqlite":
        return open_database(url, WORKFLOWS_POOL_SIZE)
    # With one connection its threads queue in order, where SQLite's own lock would make them sleep and retry.
    engine = create_engine(url, pool_size=1, max_overflow=0, connect_args={"timeout": BUSY_SECONDS})

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = "IMMEDIATE"
        connection.execute("PRAGMA foreign_keys=ON")
        # A run does nothing until the desk's own next commit, which syncs the shared log, these commits included.
        connection.execute("PRAGMA synchronous=NORMAL")

    return engine
