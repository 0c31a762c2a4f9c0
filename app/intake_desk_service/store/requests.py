"""Stored requests, as their callers see them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, bindparam, func, select, update

from intake_desk_service.domain.approval import Approval
from intake_desk_service.domain.effects import report_of
from intake_desk_service.domain.event import Accepted, Delegated, DelegationEnded, Event, Final, StoredEvent
from intake_desk_service.domain.ids import id_at
from intake_desk_service.domain.page import Page
from intake_desk_service.domain.report import EffectStatus
from intake_desk_service.domain.request import ENDED, Briefings, Delegation, Intake, Outcome, Request, Status, Verdict
from intake_desk_service.domain.search import tag, terms_of, wanted_in
from intake_desk_service.store import approvals, events, search, spend, sql, tables
from intake_desk_service.store.tables import requests

RECENT = 2000
INDEXED_AT_ONCE = 50
ID_LEAD_SECONDS = 1
"""A request's id is made a moment before its `created_at`."""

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
    since: datetime | None = None
    until: datetime | None = None
    outcome: Outcome | None = None
    specialist: str | None = None
    words: str | None = None
    effect: EffectStatus | None = None

    @property
    def needs_index(self) -> bool:
        return bool(self.outcome or self.specialist or self.effect or (self.words or "").strip())

    def terms(self) -> list[str]:
        """None at all when its words are only signs, which no request is found by."""
        words = wanted_in(self.words or "")
        if not words and (self.words or "").strip():
            return []
        exact = {
            "caller": self.caller,
            "thread": self.thread_id,
            "status": self.status and (self.status if self.status in ENDED else "open"),
            "outcome": self.outcome,
            "specialist": self.specialist,
            "effect": self.effect,
        }
        return words + [tag(kind, value) for kind, value in exact.items() if value]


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
    index(connection, intake)
    return True


def with_key(connection: Connection, caller: str, key: str) -> Earlier | None:
    query = select(requests.c.id, requests.c.fingerprint).filter_by(caller=caller, idempotency_key=key)
    row = connection.execute(query).first()
    return Earlier(*row) if row else None


def latest_with_key(connection: Connection, caller: str, prefix: str) -> Request | None:
    """Of those whose idempotency key is the prefix followed by hexadecimal digits. A range, to use the index."""
    keyed = _VIEW.where(requests.c.caller == caller, requests.c.idempotency_key.between(prefix, f"{prefix}g"))
    row = connection.execute(keyed.order_by(requests.c.idempotency_key.desc()).limit(1)).first()
    return _view(connection, row) if row else None


def count_queued(connection: Connection) -> int:
    return connection.scalar(_QUEUED) or 0


def count_recent(connection: Connection, caller: str, key_prefix: str, since: datetime) -> int:
    """Of a caller's latest requests, how many were made since then under such an idempotency key."""
    latest = select(requests.c.idempotency_key, requests.c.created_at).filter_by(caller=caller)
    among = latest.order_by(requests.c.id.desc()).limit(RECENT).subquery()
    query = select(func.count()).where(among.c.created_at >= since, among.c.idempotency_key.startswith(key_prefix))
    return connection.scalar(query) or 0


def state(connection: Connection, request_id: str) -> State | None:
    row = connection.execute(_STATE, {"id": request_id}).first()
    return State(*row) if row else None


def get(connection: Connection, request_id: str) -> Request | None:
    row = connection.execute(_ONE, {"id": request_id}).first()
    return _view(connection, row) if row else None


def page(connection: Connection, wanted: RequestFilter, limit: int, cursor: str | None) -> Page[Request]:
    exact = {"caller": wanted.caller, "status": wanted.status, "thread_id": wanted.thread_id}
    query = _VIEW.filter_by(**{name: value for name, value in exact.items() if value is not None})
    # Ids hold the time, so the primary key finds a period.
    first, before = None, cursor
    if wanted.since:
        first = id_at("req", wanted.since.timestamp() - ID_LEAD_SECONDS)
        query = query.where(requests.c.id >= first, requests.c.created_at >= wanted.since)
    if wanted.until:
        last = id_at("req", wanted.until.timestamp())
        before = min(cursor or last, last)
        query = query.where(requests.c.created_at < wanted.until)
    query = query.order_by(requests.c.id.desc()).limit(limit + 1)
    rows: list[Row[*tuple[Any, ...]]] = []
    if not wanted.needs_index:
        rows += connection.execute(query.where(requests.c.id < before) if before else query)
    elif terms := wanted.terms():
        for found in search.matches(connection, terms, first, before, limit + 1):
            rows += connection.execute(query.where(requests.c.id.in_(found)))
            if len(rows) > limit:
                break
    items = [_view(connection, row) for row in rows[:limit]]
    return Page[Request](items=items, next_cursor=items[-1].id if len(rows) > limit else None)


def index(connection: Connection, intake: Intake, request: Request | None = None) -> None:
    search.put(connection, intake.id, terms_of(intake, request))


def index_missed(connection: Connection, before: str | None) -> str | None:
    """Indexes a batch of those that an earlier version stored, newest first. Returns where to go on from."""
    query = _VIEW.add_columns(requests.c.id).where(requests.c.indexed.is_(None))
    query = query.where(requests.c.id < before) if before else query
    batch = query.order_by(requests.c.id.desc()).limit(INDEXED_AT_ONCE).with_for_update(skip_locked=True)
    rows = connection.execute(batch).all()
    for row in rows:
        index(connection, Intake.model_validate_json(row.intake), _view(connection, row))
    ended = [row.id for row in rows if row.result]
    connection.execute(update(requests).where(requests.c.id.in_(ended)).values(indexed=True))
    return rows[-1].id if len(rows) == INDEXED_AT_ONCE else None


def events_after(connection: Connection, request_id: str, seq: int, limit: int) -> list[StoredEvent]:
    """A `final` that was stored in format 1 gains the fields that its request has gained."""
    found = events.after(connection, request_id, seq, limit)
    if found and found[-1].type == "final" and '"effects":[' not in found[-1].data:
        final = Final.model_validate_json(found[-1].data)
        final.request = _with_report(connection, final.request)
        found[-1] = StoredEvent.of(final)
    return found


def briefings(connection: Connection, request_ids: Sequence[str]) -> dict[str, Briefings]:
    rows = connection.execute(select(requests.c.id, requests.c.briefings).where(requests.c.id.in_(request_ids)))
    return {row.id: Briefings.model_validate_json(row.briefings or "{}") for row in rows}


def intake(connection: Connection, request_id: str) -> Intake | None:
    stored = connection.scalar(select(requests.c.intake).filter_by(id=request_id))
    return Intake.model_validate_json(stored) if stored else None


def assemble(connection: Connection, intake: Intake, verdict: Verdict, finished_at: datetime | None = None) -> Request:
    raised, steps = approvals.of_request(connection, intake.id), events.steps(connection, intake.id)
    ended = verdict.status in ENDED
    cost = spend.cost(connection, intake.id, ended=ended)
    report = report_of(steps, raised, ended=ended)
    return Request.of(intake, verdict, report, _delegations(steps, raised), raised, cost, finished_at)


def _delegations(steps: Sequence[Event], raised: Sequence[Approval]) -> tuple[Delegation, ...]:
    """The supervisor's own."""
    waiting = {approval.delegation_id for approval in raised if approval.status == "pending"}
    found: dict[str | None, Delegation] = {}
    for event in steps:
        match event:
            case Delegated(path=(), delegation_id=str(id)):
                found[id] = Delegation(
                    id=id,
                    specialist=event.specialist,
                    question=event.question,
                    risk=event.risk,
                    status="awaiting_approval" if id in waiting else "running",
                )
            case DelegationEnded(path=()):
                ending = {"status": event.status, "answer": event.answer, "continuation": event.continuation}
                found[event.delegation_id] = found[event.delegation_id].model_copy(update=ending)
    return tuple(found.values())


def _view(connection: Connection, row: Row[*tuple[Any, ...]]) -> Request:
    if not row.result:
        return assemble(connection, Intake.model_validate_json(row.intake), Verdict(status=row.status))
    request = Request.model_validate_json(row.result)
    return request if "effects" in request.model_fields_set else _with_report(connection, request)


def _with_report(connection: Connection, request: Request) -> Request:
    """Format 1 stored no effects, and an empty list would say that nothing was written."""
    return request.model_copy(
        update=dict(report_of(events.steps(connection, request.id), request.approvals, ended=True))
    )
