"""The database, from the event loop: reads on a few threads, and writes grouped into shared commits on one."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any, TypeVar, TypeVarTuple

import structlog
from sqlalchemy import Connection, Engine
from sqlalchemy.exc import InterfaceError, InternalError, OperationalError, TimeoutError

from intake_desk_service.domain.event import Event
from intake_desk_service.domain.ids import new_id
from intake_desk_service.domain.refusal import Refusal, Unavailable
from intake_desk_service.domain.request import Intake
from intake_desk_service.store import journal, notices
from intake_desk_service.store.database import POOL_SIZE, SPECIALISTS_POOL_SIZE, open_database
from intake_desk_service.store.feed import Feed
from intake_desk_service.store.journal import Entry, Written
from intake_desk_service.store.outages import Outages

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

OUTAGES = (OperationalError, InterfaceError, InternalError, TimeoutError)
"""Postgres reports a session that it ended for idling, and a primary turned read-only, as `InternalError`."""
MAX_BATCH = 200
RETRY_SECONDS = 0.5
FROZEN_SECONDS = 8
"""How long Postgres may leave a commit unanswered before callers get 503. SQLite gives up by itself."""
PREVIEW_SECONDS = 0.2

log = structlog.get_logger()


class _Outage(Unavailable):
    """The database failed, as opposed to a change that refused."""


@dataclass(frozen=True)
class _Write:
    work: Entry | Callable[[Connection], Any]
    done: asyncio.Future[Any]
    changes: str | None = None
    wakes: str | None = None


class Store:
    def __init__(self, database: Engine) -> None:
        self.database = database
        self.shared = database.dialect.name == "postgresql"
        self.for_specialists = open_database(database.url, SPECIALISTS_POOL_SIZE)
        """A pool apart, so that tools which wait for a lock cannot take the desk's connections."""
        self.outages = Outages()
        self.feed = Feed()
        self.observers: list[Callable[[Intake, Sequence[Event]], None]] = []
        """Told of the events that this process's runs have committed."""
        self.companions: list[Callable[[Connection, Intake, Sequence[Event]], None]] = []
        """Write in the same commit as a run's events, as an outbox must. They are called on the writer's thread."""
        self._id = new_id("store")
        self._reading = database.execution_options(isolation_level="AUTOCOMMIT")
        self._readers = ThreadPoolExecutor(POOL_SIZE - 1, "desk-read")
        self._writer = ThreadPoolExecutor(1, "desk-write")
        self._writes: asyncio.Queue[_Write] = asyncio.Queue()
        self._previews: dict[str, str] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Store"]:
        tasks = [asyncio.create_task(self._write_forever())]
        if self.shared:
            tasks.append(asyncio.create_task(notices.listen(self.database, self._id, self.feed)))
            tasks.append(asyncio.create_task(self._share_previews()))
        try:
            yield self
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            self._readers.shutdown(wait=False, cancel_futures=True)
            self._writer.shutdown(wait=False)
            self.for_specialists.dispose()

    async def read(self, query: Callable[[Connection, *Arguments], Result], *arguments: *Arguments) -> Result:
        def run() -> Result:
            with self._reading.connect() as connection:
                return query(connection, *arguments)

        return await self._on_a_reader(run)

    async def write(
        self,
        change: Callable[[Connection, *Arguments], Result],
        *arguments: *Arguments,
        changes: str | None = None,
        wakes: str | None = None,
    ) -> Result:
        """Commits `change`, which must be brief, safe to repeat, and raise any `Refusal` before it writes.

        `changes` names a request whose readers should look again; `wakes`, one whose run should too.
        """
        done: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._writes.put_nowait(_Write(lambda connection: change(connection, *arguments), done, changes, wakes))
        return await done

    async def write_alone(self, change: Callable[[Connection, *Arguments], Result], *arguments: *Arguments) -> Result:
        """Commits a long or large change in a transaction of its own, so that on Postgres no run waits for it."""

        def run() -> Result:
            with self.database.begin() as connection:
                return change(connection, *arguments)

        return await self._on_a_reader(run)

    async def append(self, entry: Entry) -> bool:
        """False if another execution has taken the request over."""
        done: asyncio.Future[Written] = asyncio.get_running_loop().create_future()
        self._writes.put_nowait(_Write(entry, done))
        return await done is not None

    def preview(self, request_id: str, text: str) -> None:
        """Shows an answer as far as it is written, to readers on any replica. It is never stored."""
        self.feed.preview(request_id, text)
        if self.shared:
            self._previews[request_id] = text

    async def _share_previews(self) -> None:
        while True:
            await asyncio.sleep(PREVIEW_SECONDS)
            previews, self._previews = self._previews, {}
            if previews:
                with suppress(Unavailable):
                    await self.write(notices.send_previews, self._id, previews)

    async def _on_a_reader(self, run: Callable[[], Result]) -> Result:
        work = asyncio.get_running_loop().run_in_executor(self._readers, _twice, run)
        try:
            while self.shared and not work.done():
                await asyncio.wait([work], timeout=1)
                if self.outages.frozen and not work.done():
                    raise _no_answer()
            return await work
        finally:
            work.cancel()

    async def _write_forever(self) -> None:
        while True:
            batch = [await self._writes.get()]
            while len(batch) < MAX_BATCH and not self._writes.empty():
                batch.append(self._writes.get_nowait())
            self.outages.commit_began()
            commit = asyncio.get_running_loop().run_in_executor(self._writer, self._commit_apart, batch)
            if self.shared:
                await self._refuse_while_frozen(commit, batch)
            for write, result in zip(batch, await commit, strict=True):
                if isinstance(result, _Outage):
                    self.outages.commit_failed()
                elif not isinstance(result, Exception):
                    self.outages.commit_succeeded()
                    self._announce(write, result)
                _settle(write, result)

    async def _refuse_while_frozen(self, commit: asyncio.Future[list[Any]], batch: Sequence[_Write]) -> None:
        """What is refused is rolled back when the database answers, so that it does not happen later after all."""
        await asyncio.wait([commit], timeout=FROZEN_SECONDS)
        while not commit.done():
            self.outages.frozen = True
            for write in [*batch, *(self._writes.get_nowait() for _ in range(self._writes.qsize()))]:
                _settle(write, _no_answer())
            await asyncio.wait([commit], timeout=RETRY_SECONDS)
        self.outages.frozen = False

    def _commit_apart(self, batch: Sequence[_Write]) -> list[Any]:
        """Each write's result or error. One that is faulty is found by trying each alone, and fails no other."""
        try:
            return _twice(lambda: self._commit(batch))
        except _Outage as outage:
            return [_Outage(outage.detail, outage.retry_after, es=outage.es) for _ in batch]
        except Exception as error:
            return [error] if len(batch) == 1 else [self._commit_apart([write])[0] for write in batch]

    def _commit(self, batch: Sequence[_Write]) -> list[Any]:
        entries = [write.work for write in batch if isinstance(write.work, Entry)]
        with self.database.begin() as connection:
            stored = journal.write(connection, entries) if entries else []
            for companion in self.companions:
                for entry, events in zip(entries, stored, strict=True):
                    companion(connection, entry.intake, [event for event, _ in events or ()])
            written = iter(stored)
            results = [
                next(written) if isinstance(write.work, Entry) else _or_refusal(write.work, connection)
                for write in batch
            ]
            if self.shared:
                changed = [entry.intake.id for entry in entries if entry.events or entry.verdict]
                changed += [write.changes for write in batch if write.changes]
                notices.send(connection, self._id, changed, [write.wakes for write in batch if write.wakes])
            if self.outages.frozen:
                raise _no_answer()
        return results

    def _announce(self, write: _Write, written: Written) -> None:
        if isinstance(write.work, Entry) and written:
            self.feed.publish(write.work.intake.id, [stored for _, stored in written])
            for observer in self.observers:
                try:
                    observer(write.work.intake, [event for event, _ in written])
                except Exception:
                    log.exception("observer_failed", request_id=write.work.intake.id)
        if request_id := write.changes or write.wakes:
            self.feed.poke(request_id)
        if write.wakes:
            self.feed.on_wake(write.wakes)


async def patiently(attempt: Callable[[], Awaitable[Result]]) -> Result:
    """Waits out a database outage, however long. For accepted work, which must not be lost."""
    while True:
        try:
            return await attempt()
        except Unavailable:
            await asyncio.sleep(RETRY_SECONDS)


def _twice(attempt: Callable[[], Result]) -> Result:
    """The first failure may be only a pooled connection from before a restart, or a deadlock between replicas."""
    try:
        return attempt()
    except OUTAGES:
        try:
            return attempt()
        except OUTAGES as error:
            log.warning("database_unavailable", error=str(getattr(error, "orig", error)).partition("\n")[0])
            raise _Outage(
                "The database is out of reach, read-only or full. Try again shortly.",
                2,
                es="La base de datos no está accesible, no admite escrituras o está llena. Inténtalo en un momento.",
            ) from error


def _no_answer() -> _Outage:
    return _Outage(
        f"The database has not answered for {FROZEN_SECONDS} s. Try again shortly.",
        retry_after=2,
        es=f"La base de datos lleva {FROZEN_SECONDS} s sin responder. Inténtalo en un momento.",
    )


def _settle(write: _Write, result: object) -> None:
    if write.done.done():
        return
    if isinstance(result, Exception):
        write.done.set_exception(result)
    else:
        write.done.set_result(result)


def _or_refusal(change: Callable[[Connection], Any], connection: Connection) -> Any:
    try:
        return change(connection)
    except Refusal as refusal:
        return refusal
