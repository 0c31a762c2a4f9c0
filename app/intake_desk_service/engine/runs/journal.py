"""A run's checkpoints, events and cost: read from memory, and written together in shared commits."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from pydantic import BaseModel
from sqlalchemy import Connection

from intake_desk_service.domain.budget import Spend
from intake_desk_service.domain.event import Event, StoredEvent
from intake_desk_service.domain.request import Verdict
from intake_desk_service.engine.runs import keys
from intake_desk_service.engine.runs.errors import Superseded
from intake_desk_service.store.journal import Entry
from intake_desk_service.store.runs import Claim
from intake_desk_service.store.store import Store, patiently

Saved = TypeVar("Saved", bound=BaseModel)

LINGER_SECONDS = 0.005
"""How long staged writes wait for the next step's, to share its commit."""


@dataclass(frozen=True)
class Place:
    """Where an agent works: at the top, or inside a delegation."""

    key: str = keys.TOP
    specialist: str | None = None
    delegation_id: str | None = None


class Mark(BaseModel):
    """A checkpoint that only has to exist."""


class Journal:
    def __init__(self, store: Store, claim: Claim, fence: str) -> None:
        self.spent = {row.id: row for row in claim.spend}
        self.settled = asyncio.Event()
        """Set whenever a reservation is settled."""
        self.is_open = True
        """False once the request has its verdict, or the run is over."""
        self._store = store
        self._intake = claim.intake
        self._fence = fence
        self._seq = claim.last_seq
        self._saved = dict(claim.checkpoints)
        self._loop = asyncio.get_running_loop()
        self._staged: Entry | None = None
        self._linger: asyncio.TimerHandle | None = None
        self._commit: asyncio.Task[bool] | None = None
        self._commit_has_started = True

    def has(self, key: str) -> bool:
        return key in self._saved

    def recall(self, key: str, kind: type[Saved]) -> Saved | None:
        return kind.model_validate_json(self._saved[key]) if key in self._saved else None

    def marked(self, under: str, mark: str) -> list[str]:
        """The keys of the steps inside an agent that have a checkpoint named `key + mark`."""
        return [key.removesuffix(mark) for key in self._saved if key.startswith(f"{under}/") and key.endswith(mark)]

    # What is staged with no `await` in between is committed together, so an event is told once or not at all.

    def save(self, key: str, value: Saved) -> Saved:
        self._saved[key] = self._entry().checkpoints[key] = value.model_dump_json()
        return value

    def emit(self, event: Event, place: Place | None = None) -> None:
        """Stages an event, as happening inside `place` if that is given."""
        event.seq, event.request_id = self._seq + 1, self._intake.id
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
        self.is_open = False
        self._entry().verdict = (verdict, self._seq + 1)
        await self.flush()

    def close(self) -> None:
        self.is_open = False
        for pending in (self._linger, self._commit):
            if pending:
                pending.cancel()

    def _entry(self) -> Entry:
        if self._staged is None:
            self._staged = Entry(self._intake, self._fence)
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
        return await patiently(lambda: self._store.append(entry))
