"""Schedules. These rows say what exists; DBOS's own only keep the time."""

from collections.abc import Mapping
from datetime import datetime

from sqlalchemy import Connection, delete, func, select, update

from intake_desk_service.domain.refusal import Conflict
from intake_desk_service.domain.schedule import StoredSchedule
from intake_desk_service.store import sql
from intake_desk_service.store.tables import schedules


def add(connection: Connection, schedule: StoredSchedule, key: str | None, most: int) -> StoredSchedule:
    """Returns it, or the one that the key already names."""
    owner = schedule.owner.principal.id
    sql.lock(connection, "schedules")
    if key and (earlier := connection.scalar(select(schedules.c.data).filter_by(owner=owner, idempotency_key=key))):
        return StoredSchedule.model_validate_json(earlier)
    others = select(func.count()).where(schedules.c.owner == owner, schedules.c.id != schedule.id)
    if (connection.scalar(others) or 0) >= most:
        raise Conflict(
            f"{owner} already has {most} schedules, which is the limit. Delete one.",
            es=f"{owner} ya tiene {most} programaciones, que es el límite. Borra alguna.",
        )
    row = {"id": schedule.id, "owner": owner, "idempotency_key": key, "data": schedule.model_dump_json()}
    connection.execute(sql.insert_new(connection, schedules), row)
    return schedule


def get(connection: Connection, schedule_id: str, lock: bool = False) -> StoredSchedule | None:
    query = select(schedules.c.data).filter_by(id=schedule_id)
    data = connection.scalar(query.with_for_update() if lock else query)
    return StoredSchedule.model_validate_json(data) if data else None


def newest(connection: Connection, owner: str | None, limit: int | None, before: str | None) -> list[StoredSchedule]:
    query = select(schedules.c.data).order_by(schedules.c.id.desc()).limit(limit)
    if owner is not None:
        query = query.filter_by(owner=owner)
    if before:
        query = query.where(schedules.c.id < before)
    return [StoredSchedule.model_validate_json(data) for data in connection.scalars(query)]


def set_paused(connection: Connection, schedule_id: str, paused: bool, at: datetime) -> None:
    schedule = get(connection, schedule_id, lock=True)
    if schedule and schedule.paused != paused:
        _change(connection, schedule, {"paused": paused, "settled_until": at})


def record_tick(
    connection: Connection, schedule_id: str, tick: datetime, request_id: str | None, problem: str | None
) -> None:
    schedule = get(connection, schedule_id, lock=True)
    if schedule and schedule.settled_until < tick:
        ran = {"last_run_at": tick, "last_request_id": request_id} if request_id else {}
        _change(connection, schedule, {"settled_until": tick, "problem": problem, **ran})


def remove(connection: Connection, schedule_id: str) -> None:
    connection.execute(delete(schedules).filter_by(id=schedule_id))


def _change(connection: Connection, schedule: StoredSchedule, fields: Mapping[str, object]) -> None:
    data = schedule.model_copy(update=fields).model_dump_json()
    connection.execute(update(schedules).filter_by(id=schedule.id).values(data=data))
