"""Removing what is old. Nothing here touches approvals, spend or a specialist's tables.

Ids sort by age, so each function walks the primary key from `after` and needs no index that every request would pay
for. It removes what it may from one batch, and returns how many that was and where to go on from, if anywhere.
"""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import Connection, Table, delete, exists, select

from intake_desk_service.store import search, sql
from intake_desk_service.store.tables import approval_files, events, feedback, files, requests, schedules

REQUESTS_AT_ONCE = 100
FILES_AT_ONCE = 10

_IN_AN_APPROVAL = exists().where(approval_files.c.file_id == files.c.id)
_IN_A_SCHEDULE = exists().where(schedules.c.owner == files.c.caller, schedules.c.data.contains(files.c.id))
_IN_OPEN_WORK = exists().where(
    requests.c.phase.in_(("ready", "active", "parked")),
    requests.c.caller == files.c.caller,
    requests.c.intake.contains(files.c.id) | (requests.c.id == files.c.request_id),
)


def remove_requests(connection: Connection, before: datetime, after: str) -> tuple[int, str | None]:
    batch = _made_before(connection, requests, before, after, REQUESTS_AT_ONCE)
    ended = delete(requests).where(requests.c.id.in_(batch), requests.c.finished_at < before)
    removed = connection.scalars(ended.returning(requests.c.id)).all()
    connection.execute(delete(events).where(events.c.request_id.in_(removed)))
    connection.execute(delete(feedback).where(feedback.c.request_id.in_(removed)))
    search.remove(connection, removed)
    return len(removed), batch[-1] if len(batch) == REQUESTS_AT_ONCE else None


def remove_files(connection: Connection, before: datetime, after: str) -> tuple[int, str | None]:
    batch = _made_before(connection, files, before, after, FILES_AT_ONCE)
    unused = (~_IN_AN_APPROVAL, ~_IN_A_SCHEDULE, ~_IN_OPEN_WORK)
    removed = connection.execute(delete(files).where(files.c.id.in_(batch), *unused)).rowcount
    return removed, batch[-1] if len(batch) == FILES_AT_ONCE else None


def _made_before(connection: Connection, table: Table, before: datetime, after: str, limit: int) -> Sequence[str]:
    sql.lock(connection, "retention")
    query = select(table.c.id, table.c.created_at).where(table.c.id > after).order_by(table.c.id).limit(limit)
    return [row.id for row in connection.execute(query) if row.created_at < before]
