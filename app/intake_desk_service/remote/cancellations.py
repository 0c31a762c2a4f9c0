"""Cancellations that outlive their request: stored with its wind-up, and sent until the remote has them."""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

import structlog
from pydantic import BaseModel, Field

from intake_desk_service.domain.ids import now
from intake_desk_service.engine.adapter import Journal
from intake_desk_service.periodic import repeat
from intake_desk_service.remote.faults import Fault, Refused, Unreached, is_passing
from intake_desk_service.store import remotes
from intake_desk_service.store.store import Store

ROUND_SECONDS = 2
ROUND_SIZE = 100
GIVEN_UP_AFTER = timedelta(days=30)

log = structlog.get_logger()


class Cancellation(BaseModel, frozen=True):
    """Stored as JSON: only add fields."""

    delegation_id: str
    remote_id: str | None
    """None when the reply that named it was lost."""
    caller: str
    at: datetime = Field(default_factory=now)


@dataclass(frozen=True)
class Cancellations:
    specialist: str
    store: Store
    send: Callable[[Cancellation], Awaitable[object]]

    def start(self, stack: AsyncExitStack) -> None:
        repeat(stack, ROUND_SECONDS, self._round)

    def owe(self, journal: Journal, cancellation: Cancellation) -> None:
        key, data = cancellation.delegation_id, cancellation.model_dump_json()
        journal.change(partial(remotes.owe_cancellation, specialist=self.specialist, delegation_id=key, data=data))

    def delivered(self, journal: Journal, cancellation: Cancellation) -> None:
        journal.change(
            partial(remotes.forget_cancellation, specialist=self.specialist, delegation_id=cancellation.delegation_id)
        )

    async def _round(self) -> None:
        for data in await self.store.read(remotes.owed_cancellations, self.specialist, ROUND_SIZE):
            owed = Cancellation.model_validate_json(data)
            try:
                await self.send(owed)
            except Unreached:
                return
            except Fault as fault:
                # A key that is being replaced will work again.
                mendable = is_passing(fault) or (isinstance(fault, Refused) and fault.status == 401)
                if mendable and now() - owed.at < GIVEN_UP_AFTER:
                    continue
                log.error("cancellation_refused", delegation_id=owed.delegation_id, problem=str(fault))
            await self.store.write(remotes.forget_cancellation, self.specialist, owed.delegation_id)
