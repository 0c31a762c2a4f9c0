"""Telling other replicas that a request has changed, through Postgres LISTEN/NOTIFY."""

import asyncio
import json
from collections.abc import Mapping, Sequence

import structlog
from sqlalchemy import Connection, Engine, text

from intake_desk_service.store.database import KEEPALIVE
from intake_desk_service.store.feed import Feed

CHANNEL = "intake_desk"
PREVIEWS = "intake_desk_previews"
PREVIEW_CHARS = 64_000
CHARS_PER_NOTICE = 600
"""One can take 12 bytes as JSON."""
WAKE = "!"
IDS_PER_NOTICE = 150
"""A payload holds under 8,000 bytes."""
RECONNECT_SECONDS = 1

_NOTIFY = text("SELECT pg_notify(:channel, :payload)")
log = structlog.get_logger()


def send(connection: Connection, sender: str, changed: Sequence[str], woken: Sequence[str]) -> None:
    marks = [*changed, *(WAKE + request_id for request_id in woken)]
    for start in range(0, len(marks), IDS_PER_NOTICE):
        payload = " ".join([sender, *marks[start : start + IDS_PER_NOTICE]])
        connection.execute(_NOTIFY, {"channel": CHANNEL, "payload": payload})


def send_previews(connection: Connection, sender: str, previews: Mapping[str, str]) -> None:
    """Each goes whole, in pieces, because a reader may have only just come."""
    notices = []
    for request_id, preview in previews.items():
        starts = range(0, min(len(preview), PREVIEW_CHARS), CHARS_PER_NOTICE)
        for start in starts:
            piece = [sender, request_id, start, preview[start : start + CHARS_PER_NOTICE], start == starts[-1]]
            notices.append({"channel": PREVIEWS, "payload": json.dumps(piece)})
    if notices:
        connection.execute(_NOTIFY, notices)


async def listen(database: Engine, listener: str, feed: Feed) -> None:
    import psycopg

    url = database.url.set(drivername="postgresql").render_as_string(hide_password=False)
    while True:
        try:
            async with await psycopg.AsyncConnection.connect(url, autocommit=True, **KEEPALIVE) as connection:
                await connection.execute(f"LISTEN {CHANNEL}; LISTEN {PREVIEWS}")
                # Whatever was announced while nobody listened is found by looking.
                feed.poke_all()
                feed.on_wake(None)
                preview = ""
                async for notice in connection.notifies():
                    if notice.channel == CHANNEL:
                        _pass_on(notice.payload, listener, feed)
                        continue
                    # One commit's notices come in order, with no other's in between.
                    sender, request_id, start, piece, is_last = json.loads(notice.payload)
                    preview = preview[:start] + piece
                    if is_last and sender != listener:
                        feed.preview(request_id, preview)
        except psycopg.OperationalError as error:
            log.warning("notices_interrupted", error=str(error).partition("\n")[0])
            await asyncio.sleep(RECONNECT_SECONDS)


def _pass_on(payload: str, listener: str, feed: Feed) -> None:
    sender, *marks = payload.split()
    for mark in marks if sender != listener else ():
        feed.poke(mark.removeprefix(WAKE))
        if mark.startswith(WAKE):
            feed.on_wake(mark.removeprefix(WAKE))
