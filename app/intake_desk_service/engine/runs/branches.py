"""The parts of a run that work at once, each of which may wait for a person while the others go on."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any, TypeVar

from intake_desk_service.engine.runs.errors import Parked
from intake_desk_service.store.runs import Signals

Result = TypeVar("Result")


class Branches:
    def __init__(self, signals: Signals) -> None:
        self.signals = signals
        self.leaving = False
        """The process is shutting down: finish the calls in flight and start no other."""
        self._loop = asyncio.get_running_loop()
        self._woken: asyncio.Future[None] = self._loop.create_future()
        self._shielded: dict[asyncio.Task[Any], str] = {}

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
        for task in self._shielded:
            task.cancel()
