"""Stored approvals. Whoever changes one holds its request's row lock first."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, bindparam, func, select, update

from intake_desk_service.domain.access import Principal
from intake_desk_service.domain.approval import Approval, ApprovalStatus
from intake_desk_service.domain.page import Page
from intake_desk_service.store import sql
from intake_desk_service.store.tables import approval_files, approvals

UNBOUNDED = -1

_OF_REQUEST = select(approvals.c.data).where(approvals.c.request_id == bindparam("request_id")).order_by(approvals.c.id)
_PENDING = select(func.count()).where(approvals.c.status == "pending")
_PENDING_OF = _PENDING.where(approvals.c.requested_by == bindparam("caller"))


@dataclass(frozen=True)
class ApprovalFilter:
    status: ApprovalStatus | None = None
    since: datetime | None = None
    until: datetime | None = None
    requested_by: str | None = None
    decided_by: str | None = None
    tool: str | None = None
    """As `pay` or `treasury.pay`."""


def add(connection: Connection, approval: Approval) -> None:
    row = {
        "id": approval.id,
        "request_id": approval.request_id,
        "requested_by": approval.requested_by,
        "action": f"{approval.specialist}.{approval.tool}",
        "amount_micros": UNBOUNDED if approval.unbounded else min(max(approval.amount_micros or 0, 0), 2**63 - 1),
        "status": approval.status,
        "created_at": approval.created_at,
        "expires_at": approval.expires_at,
        "data": approval.model_dump_json(),
    }
    connection.execute(sql.insert_new(connection, approvals), row)
    for file_id in approval.attachments:
        connection.execute(sql.insert_new(connection, approval_files), {"file_id": file_id, "approval_id": approval.id})


def close(connection: Connection, closed: Approval) -> bool:
    """The one compare-and-set in which decision, expiry and cancellation compete. False if another won."""
    still_pending = update(approvals).where(approvals.c.id == closed.id, approvals.c.status == "pending")
    ending = {"status": closed.status, "decided_by": closed.decided_by, "data": closed.model_dump_json()}
    return connection.execute(still_pending.values(ending)).rowcount == 1


def get(connection: Connection, approval_id: str) -> Approval | None:
    data = connection.scalar(select(approvals.c.data).where(approvals.c.id == approval_id))
    return Approval.model_validate_json(data) if data else None


def of_request(connection: Connection, request_id: str) -> tuple[Approval, ...]:
    return tuple(map(Approval.model_validate_json, connection.scalars(_OF_REQUEST, {"request_id": request_id})))


def with_file(connection: Connection, file_id: str) -> list[Approval]:
    query = select(approvals.c.data).join(approval_files, approval_files.c.approval_id == approvals.c.id)
    return [Approval.model_validate_json(data) for data in connection.scalars(query.filter_by(file_id=file_id))]


def count_pending(connection: Connection, caller: str | None = None) -> int:
    return connection.scalar(_PENDING_OF if caller else _PENDING, {"caller": caller}) or 0


def overdue(connection: Connection, at: datetime, limit: int) -> Sequence[str]:
    query = select(approvals.c.id).where(approvals.c.status == "pending", approvals.c.expires_at <= at)
    return connection.scalars(query.limit(limit)).all()


def page(
    connection: Connection, viewer: Principal, wanted: ApprovalFilter, limit: int, cursor: str | None
) -> Page[Approval]:
    query = select(approvals.c.data).where(*_visible_to(viewer)).order_by(approvals.c.id.desc()).limit(limit + 1)
    if wanted.status:
        query = query.where(approvals.c.status == wanted.status)
    if wanted.since:
        query = query.where(approvals.c.created_at >= wanted.since)
    if wanted.until:
        query = query.where(approvals.c.created_at < wanted.until)
    if wanted.requested_by:
        query = query.where(approvals.c.requested_by == wanted.requested_by)
    if wanted.decided_by:
        query = query.where(approvals.c.decided_by == wanted.decided_by)
    if tool := wanted.tool:
        query = query.where((approvals.c.action == tool) | approvals.c.action.endswith(f".{tool}", autoescape=True))
    if cursor:
        query = query.where(approvals.c.id < cursor)
    found = [Approval.model_validate_json(data) for data in connection.scalars(query)]
    return Page[Approval](items=found[:limit], next_cursor=found[limit - 1].id if len(found) > limit else None)


def _visible_to(viewer: Principal) -> list[ColumnElement[bool]]:
    """`Principal.sees`, as SQL."""
    if viewer.has("auditor"):
        return []
    own = approvals.c.requested_by == viewer.id
    if not viewer.has("approver"):
        return [own]
    conditions: list[ColumnElement[bool]] = []
    if viewer.mandate.tools is not None:
        conditions.append(own | approvals.c.action.in_(viewer.mandate.tools))
    if viewer.mandate.max_amount_micros is not None:
        lowest = 0 if viewer.mandate.tools is None else UNBOUNDED
        conditions.append(own | approvals.c.amount_micros.between(lowest, viewer.mandate.max_amount_micros))
    return conditions
