"""Emptying the outbox: each delivery goes at least once, from one replica at a time, and is retried with backoff."""

import asyncio
import random
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

import httpx
import structlog

from intake_desk_service.domain.ids import now
from intake_desk_service.domain.refusal import Unavailable
from intake_desk_service.settings.operations import Destination
from intake_desk_service.store import outbox
from intake_desk_service.store.outbox import Delivery, Kind
from intake_desk_service.store.store import Store

POLL_SECONDS = 1
LEASE_MARGIN_SECONDS = 10
LONGEST_WAIT_SECONDS = 3600
FAREWELL_SECONDS = 2
"""How long a process that is stopping goes on delivering. The rest stays in the outbox for the next one."""

log = structlog.get_logger()


@dataclass(frozen=True)
class DeliveryFailure:
    """Why a call failed. It never quotes the URL or the reply, which may hold secrets."""

    problem: str
    status: int | None = None
    retry_after: float = 0


async def call(
    client: httpx.AsyncClient,
    method: str,
    url: str,
    seconds: float,
    headers: Mapping[str, str],
    body: bytes = b"",
    on_success: Callable[[httpx.Response], Awaitable[None]] | None = None,
) -> DeliveryFailure | None:
    """None on success. The reply's body is left to `on_success`, so it cannot grow memory."""
    try:
        async with asyncio.timeout(seconds), client.stream(method, url, headers=headers, content=body) as reply:
            if reply.is_success:
                if on_success:
                    await on_success(reply)
                return None
            wait = reply.headers.get("retry-after", "")
            return DeliveryFailure(
                f"It answered {reply.status_code}.", reply.status_code, float(wait) if wait.isdecimal() else 0
            )
    except (TimeoutError, httpx.TimeoutException):
        return DeliveryFailure(f"It did not answer within {seconds:g} s.")
    except httpx.ConnectError as error:
        return DeliveryFailure(f"It cannot be reached: {error}")
    except httpx.HTTPError as error:
        return DeliveryFailure(f"The exchange broke off with {type(error).__name__}.")


@dataclass(frozen=True)
class Route:
    """How one kind of delivery is sent."""

    kind: Kind
    destination: Destination
    at_once: int
    send: Callable[[Sequence[Delivery]], Awaitable[Sequence[DeliveryFailure | None]]]
    """Returns each delivery's fate, in order."""
    worth_retrying: Callable[[DeliveryFailure], bool]


class Dispatcher:
    def __init__(self, store: Store, route: Route) -> None:
        self._store = store
        self._route = route
        self._work = asyncio.Event()
        self._leaving = False

    def hurry(self) -> None:
        self._work.set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        task = asyncio.create_task(self._run())
        try:
            yield
        finally:
            self._leaving = True
            self.hurry()
            with suppress(TimeoutError):
                await asyncio.wait_for(task, FAREWELL_SECONDS)

    async def _run(self) -> None:
        while True:
            last = self._leaving
            self._work.clear()
            try:
                while await self._deliver_some() == self._route.at_once:
                    pass
            except Unavailable:
                log.debug("delivery_postponed", kind=self._route.kind)
            except Exception:
                log.exception("dispatch_failed", kind=self._route.kind)
            if last:
                return
            with suppress(TimeoutError):
                await asyncio.wait_for(self._work.wait(), POLL_SECONDS)

    async def _deliver_some(self) -> int:
        store, route = self._store, self._route
        if not await store.read(outbox.any_due, route.kind, now()):
            return 0
        until = now() + timedelta(seconds=route.destination.timeout_seconds + LEASE_MARGIN_SECONDS)
        deliveries = await store.write(outbox.lease, route.kind, now(), until, route.at_once)
        if not deliveries:
            return 0
        done, again, problem = [], [], None
        for delivery, failure in zip(deliveries, await route.send(deliveries), strict=True):
            if failure and (due_at := self._next_try(delivery, failure)):
                again.append((delivery, due_at))
                problem = failure.problem
                continue
            done.append(delivery.id)
            if failure:
                log.error("delivery_given_up", kind=route.kind, id=delivery.id, problem=failure.problem)
        if again:
            log.warning("delivery_failed", kind=route.kind, count=len(again), problem=problem)
        await store.write(outbox.settle, route.kind, done, again)
        return len(deliveries)

    def _next_try(self, delivery: Delivery, failure: DeliveryFailure) -> datetime | None:
        deadline = delivery.created_at + timedelta(hours=self._route.destination.retry_hours)
        if now() >= deadline or not self._route.worth_retrying(failure):
            return None
        backoff = 4 ** min(delivery.attempts, 6) * random.uniform(1, 1.25)
        return now() + timedelta(seconds=min(max(backoff, failure.retry_after), LONGEST_WAIT_SECONDS))
