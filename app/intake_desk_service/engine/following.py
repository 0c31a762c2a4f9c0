"""Following a request from any replica: event by event, or until there is something to return."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress

from sqlalchemy import Connection

from intake_desk_service.domain.event import AnswerDelta, StoredEvent
from intake_desk_service.domain.refusal import Unavailable
from intake_desk_service.domain.request import ENDED
from intake_desk_service.store import requests
from intake_desk_service.store.feed import Watch
from intake_desk_service.store.store import RETRY_SECONDS, Store

PAGE = 50
SIBLINGS_SECONDS = 1
"""How long a waiting client is kept, once an approval is raised, for the request's other branches to pause too."""


async def follow(store: Store, request_id: str, after: int) -> AsyncGenerator[Sequence[StoredEvent | AnswerDelta]]:
    """Yields what came together, so that it can be sent in one write. Ends after `final`, or at a shutdown."""
    with store.feed.watch(request_id) as watch:
        shown = ""
        while not store.feed.closing:
            watch.changed.clear()
            batch = await _next_events(store, watch, request_id, after)
            if batch is None:
                return
            if batch:
                yield batch
                after = batch[-1].seq
                if batch[-1].type == "final":
                    return
            elif watch.preview != shown:
                offset = len(shown) if watch.preview.startswith(shown) else 0
                shown = watch.preview
                yield [AnswerDelta(request_id=request_id, text=shown[offset:], offset=offset)]
            elif not watch.stale:
                await watch.changed.wait()


async def wait(store: Store, request_id: str, seconds: float, *, for_end: bool = False) -> None:
    """Returns when the request has ended or awaits approval, when time is up, or when the process shuts down."""
    with store.feed.watch(request_id) as watch, suppress(TimeoutError):
        async with asyncio.timeout(seconds) as deadline:
            hurried = False
            while not store.feed.closing:
                watch.changed.clear()
                kinds = {watch.recent.popleft().type for _ in range(len(watch.recent))}
                if "final" in kinds:
                    return
                if watch.stale or "approval_requested" in kinds:
                    watch.stale = False
                    try:
                        state = await store.read(requests.state, request_id)
                    except Unavailable:
                        watch.stale = True
                        await asyncio.sleep(RETRY_SECONDS)
                        continue
                    waiting = state is not None and state.status == "awaiting_approval" and not for_end
                    if state is None or state.status in ENDED or (waiting and state.phase == "parked"):
                        return
                    if waiting and not hurried:
                        hurried = True
                        deadline.reschedule(asyncio.get_running_loop().time() + SIBLINGS_SECONDS)
                await watch.changed.wait()


async def _next_events(store: Store, watch: Watch, request_id: str, after: int) -> list[StoredEvent] | None:
    """None when no more will come."""
    handed = [event for event in watch.recent if event.seq > after]
    watch.recent.clear()
    if not watch.stale and all(event.seq == seq for seq, event in enumerate(handed, after + 1)):
        return handed
    watch.stale = False
    try:
        batch = await store.read(_stored, request_id, after)
    except Unavailable:
        watch.stale = True
        await asyncio.sleep(RETRY_SECONDS)
        return []
    watch.stale |= batch is not None and len(batch) == PAGE
    return batch


def _stored(connection: Connection, request_id: str, after: int) -> list[StoredEvent] | None:
    if batch := requests.events_after(connection, request_id, after, PAGE):
        return batch
    state = requests.state(connection, request_id)
    if state and state.status not in ENDED:
        return []
    # It may have ended between the two reads.
    return requests.events_after(connection, request_id, after, PAGE) or None
