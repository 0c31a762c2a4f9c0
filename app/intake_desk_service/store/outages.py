"""What this process's commits say of the database, and a clock that stops while it is out."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

SLOW_COMMIT_SECONDS = 0.5
"""A commit that takes longer is counted as an outage from then on."""


class Outages:
    def __init__(self) -> None:
        self.frozen = False
        """A commit has had neither an answer nor an error for a long time."""
        self._waiting_since: float | None = None
        self._failed_at = -float("inf")
        self._lost = 0.0

    def commit_began(self) -> None:
        self._waiting_since = self._waiting_since or time.monotonic()

    def commit_failed(self) -> None:
        self._failed_at = time.monotonic()

    def commit_succeeded(self) -> None:
        self._lost += self._current()
        self._waiting_since = None

    def failed_within(self, seconds: float) -> bool:
        return time.monotonic() - self._failed_at < seconds

    @asynccontextmanager
    async def timeout(self, seconds: float) -> AsyncIterator[asyncio.Timeout]:
        """As `asyncio.timeout`, less the time that the database is out, which accepted work is promised to wait."""
        loop, end = asyncio.get_running_loop(), self._uptime() + seconds

        timer: asyncio.TimerHandle

        def look() -> None:
            nonlocal timer
            if (left := end - self._uptime()) > 0:
                timer = loop.call_later(max(left, SLOW_COMMIT_SECONDS / 10), look)
            elif not deadline.expired():
                deadline.reschedule(0)

        timer = loop.call_later(seconds, look)
        try:
            async with asyncio.timeout(None) as deadline:
                yield deadline
        finally:
            timer.cancel()

    def _uptime(self) -> float:
        return time.monotonic() - self._lost - self._current()

    def _current(self) -> float:
        return max(0, time.monotonic() - self._waiting_since - SLOW_COMMIT_SECONDS) if self._waiting_since else 0
