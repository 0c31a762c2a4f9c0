"""What is kept about remote specialists: how each last presented itself, and the cancellations that it is owed."""

from sqlalchemy import Column, Connection, Table, Text, delete, select

from intake_desk_service.store import sql
from intake_desk_service.store.tables import metadata

remote_profiles = Table(
    "remote_profiles",
    metadata,
    Column("specialist", Text, primary_key=True),
    Column("data", Text, nullable=False),
)

remote_cancellations = Table(
    "remote_cancellations",
    metadata,
    Column("specialist", Text, primary_key=True),
    Column("delegation_id", Text, primary_key=True),
    Column("data", Text, nullable=False),
)


def remember_profile(connection: Connection, specialist: str, data: str) -> None:
    connection.execute(sql.upsert(connection, remote_profiles), {"specialist": specialist, "data": data})


def last_profile(connection: Connection, specialist: str) -> str | None:
    data: str | None = connection.scalar(select(remote_profiles.c.data).filter_by(specialist=specialist))
    return data


def owe_cancellation(connection: Connection, specialist: str, delegation_id: str, data: str) -> None:
    row = {"specialist": specialist, "delegation_id": delegation_id, "data": data}
    connection.execute(sql.insert_new(connection, remote_cancellations), row)


def owed_cancellations(connection: Connection, specialist: str, limit: int) -> list[str]:
    query = select(remote_cancellations.c.data).filter_by(specialist=specialist).limit(limit)
    return list(connection.scalars(query))


def forget_cancellation(connection: Connection, specialist: str, delegation_id: str) -> None:
    connection.execute(delete(remote_cancellations).filter_by(specialist=specialist, delegation_id=delegation_id))
