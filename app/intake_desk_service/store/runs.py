"""A request's passage from run to run: ready, active, parked, done.

Each function is safe to repeat, because a commit's reply can be lost with the connection.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import Connection, bindparam, case, delete, select, update

from intake_desk_service.domain.approval import Approval
from intake_desk_service.domain.budget import Spend
from intake_desk_service.domain.event import Final, StoredEvent
from intake_desk_service.domain.ids import now
from intake_desk_service.domain.request import Failure, Intake, Verdict
from intake_desk_service.store import approvals, events, requests, spend, sql, tables
from intake_desk_service.store.tables import checkpoints

_table = tables.requests
_THIS = update(_table).where(_table.c.id == bindparam("request"))
_LOCKED = select(_table).where(_table.c.id == bindparam("request")).with_for_update()
_FORGET = delete(checkpoints).where(checkpoints.c.request_id == bindparam("request"))


@dataclass(frozen=True)
class Ticket:
    """One run of one request."""

    request_id: str
    run: int


@dataclass(frozen=True)
class Signals:
    """What has been asked of a request from outside."""

    wakes: int
    stop: Failure | None


@dataclass(frozen=True)
class Claim:
    intake: Intake
    signals: Signals
    last_seq: int = 1
    checkpoints: dict[str, str] = field(default_factory=dict)
    spend: Sequence[Spend] = ()


def claim(connection: Connection, ticket: Ticket, fence: str) -> Claim | None:
    """Takes the request over, shutting out any earlier execution. None if it has moved past this run."""
    row = connection.execute(_LOCKED, {"request": ticket.request_id}).first()
    if row is None or row.run != ticket.run or row.phase not in ("ready", "active"):
        return None
    status = "running" if row.status == "queued" else row.status
    connection.execute(_THIS, {"request": row.id, "phase": "active", "fence": fence, "status": status})
    intake, given = Intake.model_validate_json(row.intake), _signals(row.wakes, row.stop)
    if row.fence is None:
        return Claim(intake, given)
    spend.close_orphans(connection, row.id)
    saved = connection.execute(select(checkpoints.c.key, checkpoints.c.value).filter_by(request_id=row.id))
    last_seq = events.last_seq(connection, row.id)
    return Claim(
        intake, given, last_seq, {each.key: each.value for each in saved}, spend.of_request(connection, row.id)
    )


def signals(connection: Connection, request_id: str) -> Signals:
    return _signals(*connection.execute(select(_table.c.wakes, _table.c.stop).filter_by(id=request_id)).one())


def leave(
    connection: Connection, ticket: Ticket, fence: str, wakes_seen: int | None, until: datetime | None
) -> Ticket | None:
    """Parks the request. It is made ready instead if it was woken meanwhile, or if `wakes_seen` is None."""
    row = connection.execute(_LOCKED, {"request": ticket.request_id}).one()
    if (row.fence, row.phase, row.run) != (fence, "active", ticket.run):
        return None
    parks = row.wakes == wakes_seen
    after = {"phase": "parked", "wake_at": until} if parks else {"phase": "ready"}
    connection.execute(_THIS, {"request": row.id, "run": row.run + 1, **after})
    return None if parks else Ticket(row.id, row.run + 1)


def finish(connection: Connection, intake: Intake, verdict: Verdict, seq: int) -> Final:
    """Writes the result and the `final` event. The caller's journal entry has passed the fence."""
    request = requests.assemble(connection, intake, verdict, now())
    final = Final(seq=seq, request_id=intake.id, request=request)
    connection.execute(
        sql.insert_new(connection, tables.events), {"request_id": intake.id, **vars(StoredEvent.of(final))}
    )
    ending = {"status": request.status, "result": request.model_dump_json(), "finished_at": request.finished_at}
    briefings = verdict.briefings.model_dump_json(exclude_defaults=True)
    connection.execute(
        _THIS,
        {"request": intake.id, "phase": "done", "wake_at": None, "briefings": briefings, "indexed": True, **ending},
    )
    requests.index(connection, intake, request)
    connection.execute(_FORGET, {"request": intake.id})
    return final


def reindex(connection: Connection, intake: Intake) -> None:
    """So that one which waits for a person is found by its payee and amount."""
    requests.index(connection, intake, requests.get(connection, intake.id))


def wake(connection: Connection, request_id: str) -> Ticket | None:
    """Tells the request that something changed. Returns the run to start, unless one is under way."""
    phase = case((_table.c.phase == "parked", "ready"), else_=_table.c.phase)
    woken = update(_table).filter_by(id=request_id).values(wakes=_table.c.wakes + 1, phase=phase, wake_at=None)
    row = connection.execute(woken.returning(_table.c.phase, _table.c.run)).one()
    return Ticket(request_id, row.run) if row.phase == "ready" else None


def stop(connection: Connection, request_id: str, failure: Failure) -> Ticket | None:
    row = connection.execute(_LOCKED, {"request": request_id}).one()
    if row.phase == "done":
        return None
    connection.execute(_THIS, {"request": request_id, "stop": row.stop or failure.model_dump_json()})
    cancel_approvals(connection, request_id, None)
    return wake(connection, request_id)


def replace(connection: Connection, ticket: Ticket, failure: Failure | None = None) -> None:
    """Replaces a run that cannot go on. Given a failure, the new one only winds the request up."""
    row = connection.execute(_LOCKED, {"request": ticket.request_id}).first()
    if row and row.run == ticket.run and row.phase in ("ready", "active"):
        connection.execute(_THIS, {"request": row.id, "phase": "ready", "run": row.run + 1})
        if failure:
            stop(connection, row.id, failure)


def raise_approval(connection: Connection, approval: Approval) -> None:
    approvals.add(connection, approval)
    _show_waiting(connection, approval.request_id)


def close_approval(connection: Connection, closed: Approval) -> tuple[Approval, Ticket | None]:
    """Returns the approval as it now stands, which is not `closed` if something else closed it first."""
    row = connection.execute(_LOCKED, {"request": closed.request_id}).first()
    if row and row.stop is None and approvals.close(connection, closed):
        _show_waiting(connection, row.id)
        return closed, wake(connection, row.id)
    return approvals.get(connection, closed.id) or closed, None


def cancel_approvals(connection: Connection, request_id: str, delegation_id: str | None) -> None:
    """Cancels what is pending in one delegation, or in the whole request."""
    for approval in approvals.of_request(connection, request_id):
        if delegation_id in (None, approval.delegation_id):
            approvals.close(connection, approval.model_copy(update={"status": "cancelled"}))
    _show_waiting(connection, request_id)


def ready(connection: Connection, limit: int) -> list[Ticket]:
    query = select(_table.c.id, _table.c.run).filter_by(phase="ready").order_by(_table.c.id).limit(limit)
    return [Ticket(*row) for row in connection.execute(query)]


def active(connection: Connection) -> list[Ticket]:
    return [Ticket(*row) for row in connection.execute(select(_table.c.id, _table.c.run).filter_by(phase="active"))]


def due(connection: Connection, at: datetime, limit: int) -> Sequence[str]:
    query = select(_table.c.id).where(_table.c.phase == "parked", _table.c.wake_at <= at)
    return connection.scalars(query.limit(limit)).all()


def _show_waiting(connection: Connection, request_id: str) -> None:
    waiting = any(approval.status == "pending" for approval in approvals.of_request(connection, request_id))
    started = update(_table).where(_table.c.id == request_id, _table.c.status.in_(("running", "awaiting_approval")))
    connection.execute(started.values(status="awaiting_approval" if waiting else "running"))


def _signals(wakes: int, stop: str | None) -> Signals:
    return Signals(wakes, Failure.model_validate_json(stop) if stop else None)
