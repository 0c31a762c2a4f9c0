"""Heartbeats. They are counters, not times, so replicas need not agree on the clock."""

from sqlalchemy import Connection, delete, select

from intake_desk_service.store import sql
from intake_desk_service.store.tables import replicas


def beat(connection: Connection, replica: str, beats: int) -> dict[str, int]:
    """Records one replica's beat, and returns everyone's."""
    connection.execute(sql.upsert(connection, replicas), {"id": replica, "beats": beats})
    return {row.id: row.beats for row in connection.execute(select(replicas))}


def forget(connection: Connection, replica: str) -> None:
    connection.execute(delete(replicas).filter_by(id=replica))


def remember(connection: Connection, replica: str) -> None:
    """Lists a replica that has work but no row, so that its silence is noticed."""
    connection.execute(sql.insert_new(connection, replicas), {"id": replica, "beats": 0})
