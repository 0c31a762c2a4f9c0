"""Stored events."""

from sqlalchemy import Connection, bindparam, func, select

from intake_desk_service.domain.event import Delegated, DelegationEnded, StoredEvent
from intake_desk_service.domain.request import Delegation
from intake_desk_service.store.tables import events

_OF_REQUEST = (
    select(events.c.seq, events.c.type, events.c.data)
    .where(events.c.request_id == bindparam("request_id"))
    .order_by(events.c.seq)
)
_AFTER = _OF_REQUEST.where(events.c.seq > bindparam("after")).limit(bindparam("most"))
_DELEGATIONS = _OF_REQUEST.where((events.c.type == "delegation") | (events.c.type == "delegation_result"))


def after(connection: Connection, request_id: str, seq: int, limit: int) -> list[StoredEvent]:
    rows = connection.execute(_AFTER, {"request_id": request_id, "after": seq, "most": limit})
    return [StoredEvent(*row) for row in rows]


def last_seq(connection: Connection, request_id: str) -> int:
    return connection.scalar(select(func.max(events.c.seq)).where(events.c.request_id == request_id)) or 0


def delegations(connection: Connection, request_id: str) -> tuple[Delegation, ...]:
    """The supervisor's own delegations, as its events tell them."""
    found: dict[str | None, Delegation] = {}
    for row in connection.execute(_DELEGATIONS, {"request_id": request_id}):
        match event := StoredEvent(*row).parse():
            case Delegated(path=(), delegation_id=str(id)):
                found[id] = Delegation(id=id, specialist=event.specialist, question=event.question, risk=event.risk)
            case DelegationEnded(path=()):
                ending = {"status": event.status, "answer": event.answer, "continuation": event.continuation}
                found[event.delegation_id] = found[event.delegation_id].model_copy(update=ending)
    return tuple(found.values())
