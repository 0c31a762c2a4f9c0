"""Taking one run of a request to its end: an answer, a pause, or a wind-up that leaves nothing reserved."""

import asyncio
from functools import partial

import structlog

from intake_desk import Text
from intake_desk_service.domain.answer import salvage
from intake_desk_service.domain.request import Failure, Verdict
from intake_desk_service.engine.agents import delegation, supervisor
from intake_desk_service.engine.components import Components
from intake_desk_service.engine.runs import keys
from intake_desk_service.engine.runs.errors import Halt, Parked, Superseded
from intake_desk_service.engine.runs.run import Run
from intake_desk_service.store import runs
from intake_desk_service.store.store import patiently

STOPPED = keys.TOP + keys.STOPPED

log = structlog.get_logger()


class Execution:
    def __init__(self, components: Components, run: Run, ticket: runs.Ticket, fence: str) -> None:
        self._components = components
        self._run = run
        self._ticket = ticket
        self._fence = fence
        self._deadline: asyncio.Timeout | None = None
        self._evicted = False

    async def carry_out(self) -> runs.Ticket | None:
        """Returns the request's next run, if it was woken while this one was parking."""
        run = self._run
        try:
            try:
                verdict = await self._verdict()
            except Parked as parked:
                # Read before the flush: a decision that arrives during it has been seen by no branch.
                seen = None if run.branches.leaving or run.branches.signals.stop else run.branches.signals.wakes
                await run.journal.flush()
                leave = partial(run.store.write, runs.leave, self._ticket, self._fence, seen, parked.until)
                return await patiently(partial(leave, changes=run.intake.id))
            else:
                await run.journal.finish(verdict)
                log.info("request_ended", status=verdict.status, outcome=verdict.outcome)
        except Superseded:
            log.warning("request_taken_over")
        finally:
            run.close()
        return None

    async def look_again(self) -> None:
        """Reads what was decided or cancelled since the run began."""
        run = self._run
        run.branches.wake(await patiently(lambda: run.store.read(runs.signals, run.intake.id)))
        if run.branches.signals.stop:
            self._interrupt()

    def drain(self) -> None:
        self._run.branches.leaving = True

    def evict(self) -> None:
        """Gives up the calls in flight, so that the request can be handed over at once."""
        self._evicted = True
        self._interrupt()

    async def _verdict(self) -> Verdict:
        run = self._run
        failure = run.journal.recall(STOPPED, Failure) or run.branches.signals.stop
        if failure is None:
            try:
                return await self._answer()
            except Halt as halt:
                failure = halt.failure(run.intake.language)
        # Once anything is released, a recovery must go on winding up, not resume the work.
        run.journal.save(STOPPED, failure)
        return salvage(run.intake, failure, await delegation.stop_all(self._components, run, failure))

    async def _answer(self) -> Verdict:
        run, seconds = self._run, self._components.settings.limits.request_seconds
        try:
            async with run.store.outages.timeout(seconds) as deadline:
                self._deadline = deadline
                return (await run.branches.together([partial(supervisor.answer, self._components, run)]))[0]
        except (Halt, Parked, Superseded):
            raise
        except Exception as error:
            if not deadline.expired():
                log.exception("request_failed")
                fault = type(error).__name__
                en = f"The desk failed with {fault}; its log has the details."
                es = f"La mesa falló con {fault}; su registro tiene los detalles."
                raise Halt("internal", Text(en, es)) from error
            if stop := run.branches.signals.stop:
                raise Halt(stop.code, stop.message) from None
            if self._evicted:
                raise Parked from None
            en = f"The request did not finish within {seconds:g} s. Ask for less at a time."
            es = f"La solicitud no terminó en {seconds:g} s. Pide menos cosas a la vez."
            raise Halt("timeout", Text(en, es)) from None
        finally:
            self._deadline = None

    def _interrupt(self) -> None:
        if self._deadline and not self._deadline.expired():
            self._deadline.reschedule(0)
