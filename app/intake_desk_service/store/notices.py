"""Telling other replicas that a request has changed, through Postgres LISTEN/NOTIFY."""

import asyncio
from collections.abc import Sequence

import structlog
from sqlalchemy import Connection, Engine, text

from intake_desk_service.store.database import KEEPALIVE
from intake_desk_service.store.feed import Feed

CHANNEL = "intake_desk"
WAKE = "!"
IDS_PER_NOTICE = 150
"""A payload holds under 8,000 bytes."""
RECONNECT_SECONDS = 1

_NOTIFY = text(f"SELECT pg_notify('{CHANNEL}', :payload)")
log = structlog.get_logger()


def send(connection: Connection, sender: str, changed: Sequence[str], woken: Sequence[str]) -> None:
    marks = [*changed, *(WAKE + request_id for request_id in woken)]
    for start in range(0, len(marks), IDS_PER_NOTICE):
        connection.execute(_NOTIFY, {"payload": " ".join([sender, *marks[start : start + IDS_PER_NOTICE]])})


async def listen(database: Engine, listener: str, feed: Feed) -> None:
    import psycopg

    url = database.url.set(drivername="postgresql").render_as_string(hide_password=False)
    while True:
        try:
            async with await psycopg.AsyncConnection.connect(url, autocommit=True, **KEEPALIVE) as connection:
                await connection.execute(f"LISTEN {CHANNEL}")
                # Whatever was announced while nobody listened is found by looking.
                feed.poke_all()
                feed.on_wake(None)
                async for notice in connection.notifies():
                    sender, *marks = notice.payload.split()
                    for mark in marks if sender != listener else ():
                        feed.poke(mark.removeprefix(WAKE))
                        if mark.startswith(WAKE):
                            feed.on_wake(mark.removeprefix(WAKE))
        except psycopg.OperationalError as error:
            log.warning("notices_interrupted", error=str(error).partition("\n")[0])
            await asyncio.sleep(RECONNECT_SECONDS)
