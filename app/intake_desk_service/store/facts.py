"""Things that are settled once per database, such as the desk's own id."""

from sqlalchemy import Connection, select

from intake_desk_service.store import sql
from intake_desk_service.store.tables import facts


def get(connection: Connection, name: str) -> str | None:
    value: str | None = connection.scalar(select(facts.c.value).filter_by(name=name))
    return value


def settle(connection: Connection, name: str, value: str) -> str:
    """Stores the value unless the fact has one, and returns the one that stands."""
    connection.execute(sql.insert_new(connection, facts), {"name": name, "value": value})
    return get(connection, name) or value
