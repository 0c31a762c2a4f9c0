"""What nobody asks for: heartbeats, adopting a dead replica's runs, expiring approvals and starting what waits."""

import asyncio
import time
from datetime import timedelta

import structlog

from intake_desk_service.domain.ids import now
from intake_desk_service.domain.request import Failure
from intake_desk_service.engine.admission.runner import Runner
from intake_desk_service.store import approvals, replicas, requests, runs
from intake_desk_service.store.store import Store

BEAT_SECONDS = 1
BATCH = 200
FINISHED_WORKFLOWS_KEPT = timedelta(minutes=10)
INDEX_PAUSE_SECONDS = 0.1
"""Between batches, so that requests keep most of the writer's time."""
CRASHED = Failure(code="internal", message="The request kept failing inside the desk, whose log has the details.")

log = structlog.get_logger()


class Sweeper:
    def __init__(self, store: Store, runner: Runner, replica: str, adopt_seconds: float) -> None:
        self._store = store
        self._runner = runner
        self._replica = replica
        self._patience = adopt_seconds / BEAT_SECONDS
        self._beats = int(time.time())
        self._last_seen: dict[str, tuple[int, int]] = {}
        """Each replica's last beat, with this one's own beat when it was first seen."""

    async def beat(self) -> None:
        """Silence is counted in this replica's own successful beats, so a database outage makes nobody look dead."""
        seen = await self._store.write(replicas.beat, self._replica, self._beats + 1)
        self._beats += 1
        self._last_seen = {
            replica: known if (known := self._last_seen.get(replica)) and known[0] == beats else (beats, self._beats)
            for replica, beats in seen.items()
        }

    async def adopt(self) -> None:
        # An embedded database has one owner, by a lock, so there every other replica is dead.
        patience = self._patience if self._store.shared else 0
        silent = {replica for replica, (_, since) in self._last_seen.items() if self._beats - since >= patience}
        if dead := silent - {self._replica}:
            if adopted := await self._runner.workflows.adopt(sorted(dead)):
                log.info("runs_adopted", runs=adopted)
            for replica in dead:
                await self._store.write(replicas.forget, replica)
                self._last_seen.pop(replica, None)

    async def find_strays(self) -> None:
        """Runs that DBOS has given up on, that have no workflow left, or whose replica has no heartbeat at all."""
        store, workflows = self._store, self._runner.workflows
        # In this order: a run that was active has its workflow until after it stops being so.
        active = await store.read(runs.active)
        unfinished = await workflows.unfinished()
        for ticket in await workflows.failed():
            log.error("run_given_up", request_id=ticket.request_id)
            await store.write(runs.replace, ticket, CRASHED, wakes=ticket.request_id)
            await workflows.forget(ticket)
        for ticket in active - unfinished.keys():
            await store.write(runs.replace, ticket)
        for owner in set(filter(None, unfinished.values())) - self._last_seen.keys():
            await store.write(replicas.remember, owner)

    async def wake_the_due(self) -> None:
        store = self._store
        for approval_id in await store.read(approvals.overdue, now(), BATCH):
            if approval := await store.read(approvals.get, approval_id):
                expired = approval.model_copy(update={"status": "expired"})
                await store.write(runs.close_approval, expired, wakes=approval.request_id)
        for request_id in await store.read(runs.due, now(), BATCH):
            await store.write(runs.wake, request_id)
        await self._runner.pull()

    async def index_missed(self) -> None:
        """Makes searchable what an earlier version stored, before an upgrade or beside this one during it."""
        before = None
        while before := await self._store.write(requests.index_missed, before):
            log.debug("history_indexed", down_to=before)
            await asyncio.sleep(INDEX_PAUSE_SECONDS)

    async def tidy(self) -> None:
        await self._runner.workflows.forget_finished(now() - FINISHED_WORKFLOWS_KEPT)
