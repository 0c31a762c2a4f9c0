"""Stored feedback."""

from sqlalchemy import Connection, select

from intake_desk_service.domain.feedback import Feedback
from intake_desk_service.domain.page import Page
from intake_desk_service.store import sql
from intake_desk_service.store.tables import feedback


def put(connection: Connection, given: Feedback) -> None:
    row = {"request_id": given.request_id, "caller": given.caller, "data": given.model_dump_json()}
    connection.execute(sql.upsert(connection, feedback), row)


def page(connection: Connection, caller: str | None, limit: int, cursor: str | None) -> Page[Feedback]:
    """All that there is on `limit` requests, newest request first."""
    own = [feedback.c.caller == caller] if caller else []
    older = [feedback.c.request_id < cursor] if cursor else []
    newest_first = feedback.c.request_id.desc()
    about = select(feedback.c.request_id).where(*own, *older).distinct().order_by(newest_first).limit(limit + 1)
    ids = connection.scalars(about).all()
    query = select(feedback.c.data).where(feedback.c.request_id.in_(ids[:limit]), *own).order_by(newest_first)
    items = [Feedback.model_validate_json(data) for data in connection.scalars(query)]
    return Page[Feedback](items=items, next_cursor=ids[limit - 1] if len(ids) > limit else None)
