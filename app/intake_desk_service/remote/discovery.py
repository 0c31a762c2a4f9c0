"""What is known of a remote: how it presents itself, and whether it is up."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress

import structlog
from pydantic import ValidationError

from intake_desk_service.domain.profile import Profile
from intake_desk_service.domain.refusal import Unavailable
from intake_desk_service.engine.adapter import Subtask
from intake_desk_service.periodic import repeat
from intake_desk_service.remote.breaker import Breaker
from intake_desk_service.remote.faults import Fault, Unreached
from intake_desk_service.settings.specialists import RemoteSettings
from intake_desk_service.store import remotes
from intake_desk_service.store.store import Store

START_SECONDS = 2
"""How long the desk's start waits for a remote's first answer."""
LOOK_SECONDS = 20
DOWN_SECONDS = 2
"""How often a remote that is down is looked for."""
DESCRIPTION_CHARS = 2000
"""Of a description that a remote gives, which is paid for in every model call."""

log = structlog.get_logger()


class Discovery:
    def __init__(
        self, assumed: Profile, entry: RemoteSettings, store: Store, look: Callable[[], Awaitable[Profile]]
    ) -> None:
        """`assumed` stands until `look`, which raises a `Fault` when the remote is down, has found the real one."""
        self.breaker = Breaker(entry.breaker)
        self._profile = assumed
        self._entry = entry
        self._store = store
        self._look = look
        self._problem: str | None = "It has not answered yet."
        self._looked_at = 0.0
        self._looked = asyncio.Event()

    @property
    def profile(self) -> Profile:
        problem = self._problem or self.breaker.problem
        return self._profile.model_copy(update={"health": "down", "problem": problem}) if problem else self._profile

    async def watch(self, stack: AsyncExitStack, seconds: float = START_SECONDS) -> None:
        await self._recall()
        repeat(stack, min(DOWN_SECONDS, self._entry.refresh_seconds), self._look_if_due)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._looked.wait(), seconds)

    async def admit(self) -> None:
        """Raises `Unreached` unless new work may be sent. One that was down is looked for again first."""
        if self._problem and not self.breaker.problem:
            try:
                await self.refresh()
            except Unreached as fault:
                self.breaker.failed(fault)
                raise
        self.breaker.admit()

    def failed(self, fault: Fault) -> None:
        self.breaker.failed(fault)
        if isinstance(fault, Unreached):
            self._problem = str(fault)

    def abandoned(self, subtask: Subtask) -> None:
        """A remote that hangs raises no fault of its own, and is what a breaker is most needed for."""
        failure = subtask.stopped_by
        if failure and failure.code == "timeout":
            self.breaker.failed(Fault(failure.message))

    async def refresh(self) -> None:
        try:
            try:
                found = await asyncio.wait_for(self._look(), LOOK_SECONDS)
            except TimeoutError:
                raise Fault(f"It did not answer within {LOOK_SECONDS} s.") from None
        except Fault as fault:
            if self._problem != str(fault):
                log.warning("remote_down", specialist=self._profile.name, problem=str(fault))
            self._problem = str(fault)
            raise Unreached(str(fault)) from fault
        finally:
            self._looked_at = time.monotonic()
            self._looked.set()
        if self._problem:
            log.info("remote_up", specialist=found.name)
            self.breaker.worked()
        changed, self._profile, self._problem = found != self._profile, found, None
        if changed:
            with suppress(Unavailable):
                await self._store.write(remotes.remember_profile, found.name, found.model_dump_json())

    async def _look_if_due(self) -> None:
        if self._problem or time.monotonic() - self._looked_at >= self._entry.refresh_seconds:
            with suppress(Unreached):
                await self.refresh()

    async def _recall(self) -> None:
        """With its last description, a request for a remote that is down is told so, not declined as out of scope.

        Its risk is not recalled: it may have changed since.
        """
        assumed = self._profile
        stored = await self._store.read(remotes.last_profile, assumed.name)
        try:
            last = Profile.model_validate_json(stored or "")
        except ValidationError:
            return
        if last.kind == assumed.kind:
            recalled = {
                "description": self._entry.description or last.description,
                "examples": tuple(dict.fromkeys([*assumed.examples, *last.examples])),
                "tools": last.tools,
            }
            self._profile = assumed.model_copy(update=recalled)
