"""One execution of a request: its journal, and the branches that work in it.

A run always starts from the top. Each step has a key that says where it is, such as `r/0.1/2` for the third model
turn inside the second delegation of the supervisor's first turn, and a step whose key is in the journal is not done
again. Keys do not depend on the order in which branches finish, nor on the code around the step.
"""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

from pydantic import BaseModel
from sqlalchemy import Connection

from intake_desk_service.domain.budget import Spend
from intake_desk_service.domain.event import Event, StoredEvent
from intake_desk_service.domain.request import Failure, Verdict
from intake_desk_service.store.journal import Entry
from intake_desk_service.store.runs import Claim, Signals
from intake_desk_service.store.store import Store, patiently

Saved = TypeVar("Saved", bound=BaseModel)
Result = TypeVar("Result")

LINGER_SECONDS = 0.005
"""How long staged writes wait for the next step's, to share its commit."""


class Parked(Exception):
    """The branch cannot go on until someone decides. When every branch has said so the run ends, and holds nothing."""

    def __init__(self, until: datetime | None = None) -> None:
        self.until = until
        """When to look again even if nobody has."""


class Halt(Exception):
    """The agent must stop."""

    def __init__(self, code: str, message: str) -> None:
        self.failure = Failure(code=code, message=message)


class Superseded(Exception):
    """Another execution has taken the request over."""


def is_cancellation(error: BaseException) -> bool:
    """False for a `CancelledError` that code leaked by awaiting something cancelled: that is a plain fault."""
    task = asyncio.current_task()
    return isinstance(error, asyncio.CancelledError) and task is not None and task.cancelling() > 0


@dataclass(frozen=True)
class Place:
    """Where an agent works: at the top, or inside a delegation."""

    key: str = "r"
    specialist: str | None = None
    delegation_id: str | None = None


class Mark(BaseModel):
    """A checkpoint that only has to exist."""


class Run:
    def __init__(self, store: Store, claim: Claim, fence: str) -> None:
        self.store = store
        self.intake = claim.intake
        self.signals = claim.signals
        self.spent = {row.id: row for row in claim.spend}
        self.settled = asyncio.Event()
        """Set whenever a reservation is settled."""
        self.leaving = False
        """The process is shutting down: finish the calls in flight and start no other."""
        self._fence = fence
        self._seq = claim.last_seq
        self._journal = dict(claim.checkpoints)
        self._loop = asyncio.get_running_loop()
        self._staged: Entry | None = None
        self._linger: asyncio.TimerHandle | None = None
        self._commit: asyncio.Task[bool] | None = None
        self._commit_has_started = True
        self._woken: asyncio.Future[None] = self._loop.create_future()
        self._shielded: dict[asyncio.Task[Any], str] = {}

    def recall(self, key: str, kind: type[Saved]) -> Saved | None:
        return kind.model_validate_json(self._journal[key]) if key in self._journal else None

    def marked(self, under: str, mark: str) -> list[str]:
        """The keys of the steps inside an agent that have a checkpoint named `key + mark`."""
        return [key.removesuffix(mark) for key in self._journal if key.startswith(f"{under}/") and key.endswith(mark)]

    # What is staged with no `await` in between is committed together, so an event is told once or not at all.

    def save(self, key: str, value: Saved) -> Saved:
        self._journal[key] = self._entry().checkpoints[key] = value.model_dump_json()
        return value

    def emit(self, event: Event, place: Place | None = None) -> None:
        """Stages an event, as happening inside `place` if that is given."""
        event.seq, event.request_id = self._seq + 1, self.intake.id
        if place and place.specialist:
            event.path = (place.specialist, *event.path)
            event.delegation_id = event.delegation_id or place.delegation_id
        self._entry().events.append((event, StoredEvent.of(event)))
        self._seq += 1

    def spend(self, row: Spend) -> None:
        self.spent[row.id] = self._entry().spend[row.id] = row
        if not row.open:
            self.settled.set()

    def change(self, change: Callable[[Connection], None]) -> None:
        self._entry().changes.append(change)

    async def flush(self) -> None:
        """Returns once everything staged is durable. Call it before anything that the outside world could see."""
        self._start_commit()
        if self._commit and not await asyncio.shield(self._commit):
            raise Superseded

    async def finish(self, verdict: Verdict) -> None:
        self._entry().verdict = (verdict, self._seq + 1)
        await self.flush()

    def _entry(self) -> Entry:
        if self._staged is None:
            self._staged = Entry(self.intake, self._fence)
            self._linger = self._loop.call_later(LINGER_SECONDS, self._start_commit)
        return self._staged

    def _start_commit(self) -> None:
        if self._linger:
            self._linger.cancel()
        if self._staged and self._commit_has_started:
            self._commit_has_started = False
            self._commit = self._loop.create_task(self._commit_after(self._commit))

    async def _commit_after(self, earlier: asyncio.Task[bool] | None) -> bool:
        # A failed commit fails all later ones, which would otherwise leave a gap in the stream.
        if earlier and not await earlier:
            return False
        entry, self._staged, self._commit_has_started = self._entry(), None, True
        return await patiently(lambda: self.store.append(entry))

    def step_ahead(self) -> None:
        """Call it before starting a step, which a run that is being handed over or cancelled must not."""
        if self.leaving or self.signals.stop:
            raise Parked

    def wake(self, signals: Signals) -> None:
        if signals.wakes > self.signals.wakes:
            self.signals = signals
            self._woken.set_result(None)
            self._woken = self._loop.create_future()

    async def together(self, branches: Sequence[Callable[[], Awaitable[Result]]]) -> list[Result]:
        """Runs branches at once. One that parks is started again by a decision while any other still works."""
        if len(branches) == 1:
            return [await self._until_current(branches[0])]
        tasks = [self._loop.create_task(self._until_current(branch)) for branch in branches]
        seen = self.signals.wakes
        try:
            while True:
                for index, task in enumerate(tasks):
                    if task.done() and not isinstance(task.exception(), Parked):
                        task.result()
                    elif task.done() and seen != self.signals.wakes:
                        tasks[index] = self._loop.create_task(self._until_current(branches[index]))
                seen = self.signals.wakes
                if not (working := [task for task in tasks if not task.done()]):
                    break
                awaited: list[asyncio.Future[Any]] = [*working, self._woken]
                await asyncio.wait(awaited, return_when=asyncio.FIRST_COMPLETED)
        except BaseException:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            raise
        if parked := [error for task in tasks if isinstance(error := task.exception(), Parked)]:
            raise Parked(min((each.until for each in parked if each.until), default=None))
        return [task.result() for task in tasks]

    async def _until_current(self, branch: Callable[[], Awaitable[Result]]) -> Result:
        while True:
            seen = self.signals.wakes
            try:
                return await branch()
            except Parked:
                if seen == self.signals.wakes:
                    raise

    async def shield(self, key: str, work: Coroutine[Any, Any, Result]) -> Result:
        """Lets a write finish and record its result even if its branch is stopped."""
        task = self._loop.create_task(work)
        self._shielded[task] = key
        task.add_done_callback(self._unshield)
        return await asyncio.shield(task)

    def _unshield(self, task: asyncio.Task[Any]) -> None:
        del self._shielded[task]
        # Its branch may be gone. The wind-up reads what happened from the journal, so the exception is not lost news.
        if not task.cancelled():
            task.exception()

    async def quiet(self, under: str) -> None:
        """Waits for the shielded writes inside an agent."""
        if writing := [task for task, key in self._shielded.items() if key.startswith(f"{under}/")]:
            await asyncio.wait(writing)

    def close(self) -> None:
        """Stops whatever is left, once nothing more may be written."""
        for pending in (*self._shielded, self._linger, self._commit):
            if pending:
                pending.cancel()
