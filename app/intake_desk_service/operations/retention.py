"""Sweeping away old requests and files, a little at a time."""

import asyncio
from collections.abc import Callable
from datetime import datetime, timedelta

import structlog
from sqlalchemy import Connection

from intake_desk_service.domain.ids import now
from intake_desk_service.periodic import every
from intake_desk_service.store import retention
from intake_desk_service.store.store import Store

PAUSE_SECONDS = 0.05
"""Between batches, so that runs get their turn at SQLite's one lock."""

log = structlog.get_logger()


async def keep_only(period: timedelta, store: Store) -> None:
    await every(min(max(period.total_seconds() / 10, 1), 3600), lambda: sweep(store, now() - period))


async def sweep(store: Store, before: datetime) -> None:
    requests = await _remove_all(store, retention.remove_requests, before)
    files = await _remove_all(store, retention.remove_files, before)
    if requests or files:
        log.info("retention_applied", requests=requests, files=files)


async def _remove_all(
    store: Store, remove: Callable[[Connection, datetime, str], tuple[int, str | None]], before: datetime
) -> int:
    total, after = await store.write_alone(remove, before, "")
    while after is not None:
        await asyncio.sleep(PAUSE_SECONDS)
        removed, after = await store.write_alone(remove, before, after)
        total += removed
    return total
