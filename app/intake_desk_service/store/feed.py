"""Telling readers and runs in this process that a request has changed."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from intake_desk_service.domain.event import StoredEvent

BACKLOG = 32
"""A reader further behind than this reads the database instead, so a slow one cannot grow memory."""


class Watch:
    def __init__(self) -> None:
        self.changed = asyncio.Event()
        self.recent: deque[StoredEvent] = deque(maxlen=BACKLOG)
        self.stale = True
        """The database may hold something that `recent` does not."""
        self.preview = ""


class Feed:
    def __init__(self) -> None:
        self._watches: dict[str, set[Watch]] = {}
        self.on_wake: Callable[[str | None], None] = lambda request_id: None
        """Called with a request that was decided on or cancelled, or with None when any may have been."""
        self.closing = False

    @contextmanager
    def watch(self, request_id: str) -> Iterator[Watch]:
        watch = Watch()
        watches = self._watches.setdefault(request_id, set())
        watches.add(watch)
        try:
            yield watch
        finally:
            watches.discard(watch)
            if not watches:
                del self._watches[request_id]

    def publish(self, request_id: str, events: Sequence[StoredEvent]) -> None:
        for watch in self._watches.get(request_id, ()):
            watch.recent.extend(events)
            watch.changed.set()

    def preview(self, request_id: str, text: str) -> None:
        for watch in self._watches.get(request_id, ()):
            watch.preview = text
            watch.changed.set()

    def poke(self, request_id: str) -> None:
        for watch in self._watches.get(request_id, ()):
            watch.stale = True
            watch.changed.set()

    def poke_all(self) -> None:
        for request_id in self._watches:
            self.poke(request_id)

    def close(self) -> None:
        """Ends every wait, for a shutdown."""
        self.closing = True
        self.poke_all()
