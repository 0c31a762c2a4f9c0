"""Admission: which requests this process runs now, and handing them over when it stops."""

import asyncio
import contextvars
import secrets
from collections.abc import Coroutine
from contextlib import nullcontext, suppress
from typing import Any

import structlog

from intake_desk_service.domain.refusal import Unavailable
from intake_desk_service.engine.admission.execution import Execution
from intake_desk_service.engine.admission.workflows import Workflows
from intake_desk_service.engine.components import Components
from intake_desk_service.engine.runs.run import Run
from intake_desk_service.store import runs
from intake_desk_service.store.runs import Ticket
from intake_desk_service.store.store import Store, patiently

EVICTION_SECONDS = 2

log = structlog.get_logger()


class Runner:
    """The queue is the requests table itself: whatever is `ready` there, any replica with a free slot may start."""

    def __init__(self, components: Components, store: Store, *, guest: bool) -> None:
        self.workflows = Workflows(self._execute)
        self._components = components
        self._store = store
        self._guest = guest
        self._capacity = components.settings.limits.running_requests
        self._slots = asyncio.Semaphore(self._capacity)
        self._starting: set[Ticket] = set()
        self._begun: dict[Ticket, asyncio.Task[Any]] = {}
        self._executions: dict[Ticket, Execution] = {}
        self._woken_early: set[Ticket] = set()
        self._backlog = False
        self._pulling = asyncio.Lock()
        self._leaving = False
        self._chores: set[asyncio.Task[None]] = set()
        store.feed.on_wake = self._on_wake

    @property
    def running(self) -> int:
        return len(self._begun)

    def offer(self, ticket: Ticket | None, *, urgent: bool = False) -> None:
        """Starts a ready run if there is room and nothing older waits. An urgent one, a cancellation, needs neither."""
        if ticket is None or self._leaving:
            return
        if urgent or (self._room() > 0 and not self._backlog):
            self._launch(ticket)
        else:
            self._backlog = True
            self._pull_soon()

    async def pull(self) -> None:
        """Starts the oldest ready runs that there is room for."""
        async with self._pulling:
            if self._guest or self._leaving or self._room() <= 0:
                return
            limit = self._room() + len(self._starting) + len(self._begun) - len(self._executions)
            ready = await self._store.read(runs.ready, limit + 1)
            waiting = [ticket for ticket in ready if ticket not in self._starting and ticket not in self._begun]
            room = max(self._room(), 0)
            self._backlog = len(waiting) > room or len(ready) > limit
            for ticket in waiting[:room]:
                self._launch(ticket)

    async def hand_over(self) -> None:
        """Lets the calls in flight finish, for a while, and leaves every open request ready for another process."""
        self._leaving = True
        for execution in self._executions.values():
            execution.drain()
        await self._wait_for_runs(self._components.settings.server.drain_seconds)
        for execution in self._executions.values():
            execution.evict()
        await self._wait_for_runs(EVICTION_SECONDS)
        # What is left cannot reach the database. It is adopted as after a crash.
        for task in (*self._begun.values(), *self._chores):
            task.cancel()

    def _room(self) -> int:
        return self._capacity - len(self._starting | self._begun.keys())

    def _launch(self, ticket: Ticket) -> None:
        self._starting.add(ticket)
        self._chore(self._start(ticket))

    async def _start(self, ticket: Ticket) -> None:
        try:
            await self.workflows.start(ticket)
            await asyncio.sleep(0)  # The workflow's task now runs, and counts itself before its ticket is dropped.
        finally:
            self._starting.discard(ticket)

    async def _execute(self, ticket: Ticket) -> None:
        task = asyncio.current_task()
        assert task is not None
        self._take(ticket, task)
        structlog.contextvars.bind_contextvars(request_id=ticket.request_id)
        fence = secrets.token_hex(8)
        try:
            claim = await patiently(lambda: self._store.write(runs.claim, ticket, fence))
            if claim is None:
                return
            self._take(ticket, task)
            execution = self._executions[ticket] = Execution(
                self._components, Run(self._store, claim, fence), ticket, fence
            )
            if self._leaving:
                execution.drain()
            if ticket in self._woken_early:
                self._chore(execution.look_again())
            # Adopted runs arrive without asking for room, so they wait for it here.
            async with nullcontext() if claim.signals.stop else self._slots:
                successor = await execution.carry_out()
            self._drop(ticket, task)
            self.offer(successor)
        finally:
            self._drop(ticket, task)
            if self._backlog:
                self._pull_soon()

    def _take(self, ticket: Ticket, task: asyncio.Task[Any]) -> None:
        """A run that was adopted from this process can come back while its first task is alive. The last claim wins."""
        self._begun[ticket] = task
        self._executions.pop(ticket, None)

    def _drop(self, ticket: Ticket, task: asyncio.Task[Any]) -> None:
        if self._begun.get(ticket) is task:
            del self._begun[ticket]
            self._executions.pop(ticket, None)
            self._woken_early.discard(ticket)

    def _on_wake(self, request_id: str | None) -> None:
        for ticket in self._begun:
            if request_id not in (None, ticket.request_id):
                continue
            if execution := self._executions.get(ticket):
                self._chore(execution.look_again())
            else:
                self._woken_early.add(ticket)

    def _pull_soon(self) -> None:
        if not self._pulling.locked():
            self._chore(self.pull())

    def _chore(self, work: Coroutine[Any, Any, None]) -> None:
        # An empty context, or DBOS would take a run that is started from inside another for its child.
        task = asyncio.create_task(work, context=contextvars.Context())
        self._chores.add(task)
        task.add_done_callback(self._chore_ended)

    def _chore_ended(self, task: asyncio.Task[None]) -> None:
        self._chores.discard(task)
        # The sweeper pulls every second, so a run that could not be started is only late.
        if not task.cancelled() and (error := task.exception()) and not isinstance(error, Unavailable):
            log.error("start_failed", exc_info=error)

    async def _wait_for_runs(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while pending := [*self._begun.values(), *(self._chores if self._starting else ())]:
                    await asyncio.wait(pending)
