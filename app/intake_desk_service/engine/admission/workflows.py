"""DBOS: each run of a request is one workflow, which it starts once and gives to a live replica if its own dies.

The steps inside are checkpointed by the run's journal, in the same commit as their events and cost.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from datetime import datetime

from dbos import DBOS, DBOSPortableJSONSerializer, SetWorkflowID

from intake_desk_service.store.database import open_for_workflows
from intake_desk_service.store.runs import Ticket

APPLICATION_VERSION = "1"
"""Pinned, because DBOS's default is a hash of the code, with which an upgrade would strand open requests."""
MAX_RECOVERIES = 25
"""A run that was in progress at this many crashes is probably their cause. A parked request is in no run."""
RUN = "run_request"
THREADS = 64
PAGE = 500


class Workflows:
    """A process can have one at a time, because DBOS is a singleton."""

    def __init__(self, execute: Callable[[Ticket], Awaitable[None]]) -> None:
        @DBOS.workflow(name=RUN, max_recovery_attempts=MAX_RECOVERIES)
        async def run_request(request_id: str, run: int) -> None:
            await execute(Ticket(request_id, run))

        self._workflow = run_request

    @asynccontextmanager
    async def launched(self, url: str, replica: str) -> AsyncIterator[None]:
        database = open_for_workflows(url)
        try:
            DBOS(
                config={
                    "name": "intake-desk",
                    "system_database_url": database.url.render_as_string(hide_password=False),
                    "system_database_engine": database,
                    "application_version": APPLICATION_VERSION,
                    "executor_id": replica,
                    "serializer": DBOSPortableJSONSerializer(),
                    "use_listen_notify": False,
                    "max_executor_threads": THREADS,
                    "log_level": "WARNING",
                }
            )
            DBOS.launch()
            yield
        finally:
            DBOS.destroy(destroy_registry=True)
            database.dispose()
            # DBOS lent the loop its own thread pool, and has just shut that down.
            asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor())

    async def start(self, ticket: Ticket) -> None:
        """Does nothing if any replica has already started this run."""
        with SetWorkflowID(_workflow_id(ticket)):
            await DBOS.start_workflow_async(self._workflow, ticket.request_id, ticket.run)

    async def adopt(self, replicas: Sequence[str]) -> int:
        return len(await DBOS.recover_workflows_async(list(replicas)))

    async def unfinished(self) -> dict[Ticket, str | None]:
        """Each run in progress, with its replica, and each that waits to be recovered, with None."""
        found = await DBOS.list_workflows_async(
            name=RUN, status=["PENDING", "ENQUEUED"], load_input=False, load_output=False
        )
        return {_ticket(each.workflow_id): each.executor_id if each.status == "PENDING" else None for each in found}

    async def failed(self) -> list[Ticket]:
        statuses = ["ERROR", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]
        found = await DBOS.list_workflows_async(
            name=RUN, status=statuses, limit=PAGE, load_input=False, load_output=False
        )
        return [_ticket(each.workflow_id) for each in found]

    async def forget(self, ticket: Ticket) -> None:
        await DBOS.delete_workflow_async(_workflow_id(ticket))

    async def forget_finished(self, before: datetime) -> None:
        """Nothing reads a finished workflow again: its request has the result."""
        while found := await DBOS.list_workflows_async(
            status="SUCCESS", end_time=before.isoformat(), limit=PAGE, load_input=False, load_output=False
        ):
            await DBOS.delete_workflows_async([workflow.workflow_id for workflow in found])


def _workflow_id(ticket: Ticket) -> str:
    return f"{ticket.request_id}.{ticket.run}"


def _ticket(workflow_id: str) -> Ticket:
    request_id, _, run = workflow_id.rpartition(".")
    return Ticket(request_id, int(run))
