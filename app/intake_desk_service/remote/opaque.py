"""A delegation to a remote that the desk cannot see inside. It is gated, told and counted as one call."""

import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from pydantic import BaseModel

from intake_desk import Risk
from intake_desk_service.domain.answer import Finding, FindingStatus
from intake_desk_service.domain.budget import Charge
from intake_desk_service.domain.event import ToolCalled, ToolReturned
from intake_desk_service.domain.usage import NOTHING, Usage
from intake_desk_service.engine.adapter import Subtask
from intake_desk_service.engine.agents.model_call import milliseconds_since
from intake_desk_service.engine.runs import spending
from intake_desk_service.engine.runs.run import Halt, Mark, Parked
from intake_desk_service.engine.tools.messages import say
from intake_desk_service.engine.tools.tool_call import EVENT_RESULT_CHARS, excerpt
from intake_desk_service.remote import consent, metering
from intake_desk_service.remote.discovery import Discovery
from intake_desk_service.remote.faults import Fault, Refused, Unreached
from intake_desk_service.remote.link import delegation_id
from intake_desk_service.store import spend
from intake_desk_service.store.store import patiently

SOMETHING = Charge(1, Decimal("1e-12"))
"""What a budget must still cover for a call to be made whose cost is known only afterwards."""


@dataclass(frozen=True)
class Reply:
    status: FindingStatus
    answer: str
    usage: Usage | None
    continuation: str | None = None
    evidence: str | None = None
    """The answer itself, unless the remote says that some of its figures are unverified."""


class Sent(BaseModel, frozen=True):
    may_have_arrived: bool


@dataclass(frozen=True)
class OpaqueCall:
    subtask: Subtask
    discovery: Discovery

    async def answer(self, exchange: Callable[[], Awaitable[Reply]]) -> Finding:
        """`exchange` sends the question through `send`, or takes up what an earlier run sent."""
        subtask, run, profile = self.subtask, self.subtask.run, self.discovery.profile
        if not self.may_have_arrived and profile.risk > subtask.max_risk:
            refused = say(
                "too_risky", run.intake.language, tool=profile.name, risk=profile.risk, limit=subtask.max_risk
            )
            raise Halt("forbidden", refused)
        threshold = (
            subtask.components.adapters[profile.name].settings.approval
            or subtask.components.settings.approvals.threshold
        )
        terms = consent.terms(subtask, profile.risk, threshold)
        if run.recall(self._key("told"), Mark) is None:
            run.save(self._key("told"), Mark())
            asked = ToolCalled(
                call_id=delegation_id(subtask),
                tool=consent.TOOL,
                arguments={"question": subtask.question},
                risk=terms.risk,
            )
            run.emit(asked, subtask.place)
        if refusal := await consent.refusal(subtask, terms):
            self._returned(error=refusal.answer)
            return refusal
        started = time.perf_counter()
        try:
            if not self.may_have_arrived:
                await self._check_budgets()
                await self.discovery.admit()
        except Unreached as fault:
            raise Halt("unavailable", str(fault)) from fault
        try:
            reply = await exchange()
        except Parked:
            # Other branches' model calls would wait for a row that stayed open.
            if self.may_have_arrived:
                self._count(metering.UNMETERED)
            raise
        except Fault as fault:
            self.discovery.failed(fault)
            raise Halt("unavailable", str(fault)) from fault
        self.discovery.breaker.worked()
        return self._finding(reply, terms.risk, milliseconds_since(started))

    @property
    def may_have_arrived(self) -> bool:
        sent = self.subtask.run.recall(self._key("sent"), Sent)
        return sent is not None and sent.may_have_arrived

    async def send(self, attempt: Callable[[], Awaitable[Reply]]) -> Reply:
        """Records that the question is on its way before it is, and takes that back if it surely never started."""
        run, before = self.subtask.run, self.may_have_arrived
        run.step_ahead()
        run.save(self._key("sent"), Sent(may_have_arrived=True))
        self._count(metering.UNMETERED, in_flight=True)
        await run.flush()
        try:
            return await attempt()
        except (Unreached, Refused):
            if not before:
                run.save(self._key("sent"), Sent(may_have_arrived=False))
                self._count(NOTHING)
            raise

    def abandon(self) -> Sequence[str]:
        run = self.subtask.run
        self.discovery.abandoned(self.subtask)
        terms = run.recall(self._key("terms"), consent.Terms)
        if terms is None:
            return ()
        if self.may_have_arrived:
            self._count(metering.UNMETERED)
        doubtful = self.may_have_arrived and terms.risk is not Risk.READ
        said = say("doubt" if doubtful else "stopped", run.intake.language, tool=self.subtask.place.specialist)
        self._returned(error=said)
        return [said] if doubtful else ()

    def _finding(self, reply: Reply, risk: Risk, took: float) -> Finding:
        self._count(metering.believed(reply.usage or metering.UNMETERED))
        status = reply.status
        if status == "failed" and risk is not Risk.READ:
            status = "uncertain"
        answer = reply.answer.encode(errors="replace").decode()
        answer = excerpt(answer, EVENT_RESULT_CHARS) or say("no_answer", self.subtask.run.intake.language)
        if status == "completed":
            self._returned(result=answer, took=took)
        else:
            self._returned(error=answer, took=took)
        return Finding(
            specialist=self.discovery.profile.name,
            status=status,
            answer=answer,
            evidence=(answer if reply.evidence is None else reply.evidence,),
            continuation=reply.continuation,
        )

    async def _check_budgets(self) -> None:
        run = self.subtask.run
        # Calls in flight give back most of what they reserved, so only what is settled counts here.
        spent = Charge.sum(row.charge for row in run.spent.values() if not row.open)
        if not run.intake.budget.less(spent).covers(SOMETHING):
            raise spending.exhausted(run)
        if daily := self.subtask.components.settings.budgets.daily(run.intake.principal):
            row = metering.row(self.subtask, "call", self.discovery.profile.kind, NOTHING, SOMETHING)
            run.spent[row.id] = row
            short = await patiently(lambda: run.store.write(spend.write_within, row, daily))
            self._count(NOTHING)
            if short and not short.unsettled:
                raise Halt("budget_exceeded", f"The daily budget of {short.allowance.budget} is spent until 00:00 UTC.")

    def _count(self, usage: Usage, *, in_flight: bool = False) -> None:
        row = metering.row(self.subtask, "call", self.discovery.profile.kind, usage, metering.charge_of(usage))
        self.subtask.run.spend(replace(row, open=in_flight))

    def _returned(self, result: str | None = None, error: str | None = None, took: float = 0) -> None:
        run, call = self.subtask.run, delegation_id(self.subtask)
        if run.recall(self._key("returned"), Mark) is None:
            run.save(self._key("returned"), Mark())
            event = ToolReturned(call_id=call, tool=consent.TOOL, result=result, error=error, duration_ms=took)
            run.emit(event, self.subtask.place)

    def _key(self, name: str) -> str:
        return f"{self.subtask.place.key}/{name}"
