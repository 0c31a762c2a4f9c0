"""Stored requests, as their callers see them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, bindparam, func, select

from intake_desk_service.domain.event import Accepted, StoredEvent
from intake_desk_service.domain.page import Page
from intake_desk_service.domain.request import ENDED, Intake, Request, Status, Verdict
from intake_desk_service.store import approvals, events, spend, sql, tables
from intake_desk_service.store.tables import requests

_VIEW = select(requests.c.status, requests.c.intake, requests.c.result)
_ONE = _VIEW.where(requests.c.id == bindparam("id"))
_STATE = select(requests.c.caller, requests.c.status, requests.c.phase).where(requests.c.id == bindparam("id"))
_QUEUED = select(func.count()).where(requests.c.status == "queued")


@dataclass(frozen=True)
class State:
    caller: str
    status: Status
    phase: str


@dataclass(frozen=True)
class Earlier:
    """The request that an idempotency key already names."""

    id: str
    fingerprint: str


@dataclass(frozen=True)
class RequestFilter:
    caller: str | None = None
    status: Status | None = None
    thread_id: str | None = None


def add(connection: Connection, intake: Intake, fingerprint: str) -> bool:
    """False when the caller has already used the idempotency key."""
    row = {
        "id": intake.id,
        "thread_id": intake.thread_id,
        "caller": intake.principal.id,
        "idempotency_key": intake.origin.idempotency_key,
        "fingerprint": fingerprint,
        "status": "queued",
        "phase": "ready",
        "run": 1,
        "wakes": 0,
        "created_at": intake.created_at,
        "intake": intake.model_dump_json(),
    }
    counted = {"preserve_rowcount": True}
    if not connection.execute(sql.insert_new(connection, requests), row, execution_options=counted).rowcount:
        return False
    event = StoredEvent.of(Accepted(seq=1, request_id=intake.id, at=intake.created_at, text=intake.text))
    connection.execute(sql.insert_new(connection, tables.events), {"request_id": intake.id, **vars(event)})
    return True


def with_key(connection: Connection, caller: str, key: str) -> Earlier | None:
    query = select(requests.c.id, requests.c.fingerprint).filter_by(caller=caller, idempotency_key=key)
    row = connection.execute(query).first()
    return Earlier(*row) if row else None


def count_queued(connection: Connection) -> int:
    return connection.scalar(_QUEUED) or 0


def state(connection: Connection, request_id: str) -> State | None:
    row = connection.execute(_STATE, {"id": request_id}).first()
    return State(*row) if row else None


def get(connection: Connection, request_id: str) -> Request | None:
    row = connection.execute(_ONE, {"id": request_id}).first()
    return _view(connection, row) if row else None


def page(connection: Connection, wanted: RequestFilter, limit: int, cursor: str | None) -> Page[Request]:
    query = _VIEW.filter_by(**{name: value for name, value in vars(wanted).items() if value is not None})
    if cursor:
        query = query.where(requests.c.id < cursor)
    rows = connection.execute(query.order_by(requests.c.id.desc()).limit(limit + 1)).all()
    items = [_view(connection, row) for row in rows[:limit]]
    return Page[Request](items=items, next_cursor=items[-1].id if len(rows) > limit else None)


def assemble(connection: Connection, intake: Intake, verdict: Verdict, finished_at: datetime | None = None) -> Request:
    raised = approvals.of_request(connection, intake.id)
    waiting = {approval.delegation_id for approval in raised if approval.status == "pending"}
    delegations = tuple(
        each.model_copy(update={"status": "awaiting_approval"}) if each.id in waiting else each
        for each in events.delegations(connection, intake.id)
    )
    cost = spend.cost(connection, intake.id, ended=verdict.status in ENDED)
    return Request.of(intake, verdict, delegations, raised, cost, finished_at)


def _view(connection: Connection, row: Row[*tuple[Any, ...]]) -> Request:
    if row.result:
        return Request.model_validate_json(row.result)
    return assemble(connection, Intake.model_validate_json(row.intake), Verdict(status=row.status))
