"""What the desk owes to outside services. It is written in the commit that causes it, and deleted once delivered."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Column, Connection, Index, Integer, Table, Text, delete, func, select, update

from intake_desk_service.store import sql
from intake_desk_service.store.tables import Instant, metadata

Kind = str
"""It is "trace", or the name of a receiver's table in the settings."""

outbox = Table(
    "outbox",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("created_at", Instant, nullable=False),
    # When it may next be taken: after a failure's backoff, or when the lease of whoever is sending it ends.
    Column("due_at", Instant, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("body", Text, nullable=False),
    Index("outbox_by_turn", "kind", "due_at"),
)


@dataclass(frozen=True)
class Delivery:
    id: str
    created_at: datetime
    body: str
    attempts: int = 0
    """Those that failed or were cut off before this one."""


def add(connection: Connection, kind: Kind, delivery: Delivery) -> None:
    connection.execute(
        sql.insert_new(connection, outbox), {"kind": kind, "due_at": delivery.created_at, **vars(delivery)}
    )


def any_due(connection: Connection, kind: Kind, at: datetime) -> bool:
    query = select(outbox.c.id).where(outbox.c.kind == kind, outbox.c.due_at <= at).limit(1)
    return connection.scalar(query) is not None


def lease(connection: Connection, kind: Kind, at: datetime, until: datetime, limit: int) -> list[Delivery]:
    """Takes what is due, which no other replica can then take before `until`."""
    query = (
        select(outbox.c.id, outbox.c.created_at, outbox.c.body, outbox.c.attempts)
        .where(outbox.c.kind == kind, outbox.c.due_at <= at)
        .order_by(outbox.c.due_at)
        .limit(limit)
        .with_for_update(skip_locked=True)
    )
    deliveries = [Delivery(*row) for row in connection.execute(query)]
    taken = update(outbox).where(outbox.c.kind == kind, outbox.c.id.in_([delivery.id for delivery in deliveries]))
    connection.execute(taken.values(due_at=until, attempts=outbox.c.attempts + 1))
    return deliveries


def settle(connection: Connection, kind: Kind, done: Sequence[str], again: Sequence[tuple[Delivery, datetime]]) -> None:
    connection.execute(delete(outbox).where(outbox.c.kind == kind, outbox.c.id.in_(done)))
    for delivery, due_at in again:
        # A sender that outlived its lease must not shorten the next one's.
        still_held = update(outbox).filter_by(kind=kind, id=delivery.id, attempts=delivery.attempts + 1)
        connection.execute(still_held.values(due_at=due_at))


def counts(connection: Connection) -> dict[Kind, int]:
    rows = connection.execute(select(outbox.c.kind, func.count()).group_by(outbox.c.kind))
    return {row[0]: row[1] for row in rows}
