"""Stored events."""

from sqlalchemy import Connection, bindparam, func, select, text

from intake_desk_service.domain.event import Event, StoredEvent
from intake_desk_service.store.tables import events

_OF_REQUEST = (
    select(events.c.seq, events.c.type, events.c.data)
    .where(events.c.request_id == bindparam("request_id"))
    .order_by(events.c.seq)
)
_AFTER = _OF_REQUEST.where(events.c.seq > bindparam("after")).limit(bindparam("most"))
_STEPS = _OF_REQUEST.where(text("type IN ('delegation', 'delegation_result', 'tool_call', 'tool_result')"))


def after(connection: Connection, request_id: str, seq: int, limit: int) -> list[StoredEvent]:
    rows = connection.execute(_AFTER, {"request_id": request_id, "after": seq, "most": limit})
    return [StoredEvent(*row) for row in rows]


def last_seq(connection: Connection, request_id: str) -> int:
    return connection.scalar(select(func.max(events.c.seq)).where(events.c.request_id == request_id)) or 0


def steps(connection: Connection, request_id: str) -> list[Event]:
    """The starts and ends of its delegations and tool calls."""
    return [StoredEvent(*row).parse() for row in connection.execute(_STEPS, {"request_id": request_id})]
