"""A delegation to a remote that the desk cannot see inside. It is gated, told and counted as one call."""

import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from intake_desk import Risk
from intake_desk_service.domain.excerpts import RESULT_CHARS, excerpt
from intake_desk_service.domain.finding import Finding, FindingStatus
from intake_desk_service.domain.report import EffectStatus, Unhandled
from intake_desk_service.domain.usage import NOTHING, Usage
from intake_desk_service.engine.adapter import Halt, Parked, Subtask, keys, messages
from intake_desk_service.remote import consent, metering
from intake_desk_service.remote.discovery import Discovery
from intake_desk_service.remote.faults import Fault, Refused, Unreached
from intake_desk_service.settings.specialists import Threshold

EFFECTS: dict[FindingStatus, EffectStatus] = {"completed": "done", "uncertain": "uncertain", "cancelled": "cancelled"}


@dataclass(frozen=True)
class Reply:
    status: FindingStatus
    answer: str
    usage: Usage | None
    continuation: str | None = None
    evidence: str | None = None
    """The answer itself, unless the remote says that some of its figures are unverified."""
    unhandled: tuple[Unhandled, ...] = ()


class Sent(BaseModel, frozen=True):
    may_have_arrived: bool


@dataclass(frozen=True)
class OpaqueCall:
    subtask: Subtask
    discovery: Discovery

    async def answer(self, threshold: Threshold | None, exchange: Callable[[], Awaitable[Reply]]) -> Finding:
        """`exchange` sends the question through `send`, or takes up what an earlier run sent."""
        subtask, profile = self.subtask, self.discovery.profile
        if not self.may_have_arrived and profile.risk > subtask.max_risk:
            sentence = messages.TOO_RISKY[subtask.intake.language]
            raise Halt("forbidden", sentence.format(tool=profile.name, risk=profile.risk, limit=subtask.max_risk))
        terms = consent.terms(subtask, profile.risk, threshold or subtask.gate.settings.threshold)
        consent.announce(subtask, terms.risk)
        if refusal := await consent.refusal(subtask, terms):
            return refusal
        started = time.perf_counter()
        try:
            if not self.may_have_arrived:
                await subtask.meter.check_room(profile.kind)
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
        return self._finding(reply, terms.risk, round((time.perf_counter() - started) * 1000, 1))

    @property
    def may_have_arrived(self) -> bool:
        sent = self.subtask.journal.recall(self.subtask.key(keys.SENT), Sent)
        return sent is not None and sent.may_have_arrived

    async def send(self, attempt: Callable[[], Awaitable[Reply]]) -> Reply:
        """Records that the question is on its way before it is, and takes that back if it surely never started."""
        journal, key, before = self.subtask.journal, self.subtask.key(keys.SENT), self.may_have_arrived
        self.subtask.step_ahead()
        journal.save(key, Sent(may_have_arrived=True))
        self._count(metering.UNMETERED, in_flight=True)
        await journal.flush()
        try:
            return await attempt()
        except (Unreached, Refused):
            if not before:
                journal.save(key, Sent(may_have_arrived=False))
                self._count(NOTHING)
            raise

    def abandon(self) -> Sequence[str]:
        subtask = self.subtask
        self.discovery.abandoned(subtask)
        terms = subtask.journal.recall(subtask.key(keys.TERMS), consent.Terms)
        if terms is None:
            return ()
        if self.may_have_arrived:
            self._count(metering.UNMETERED)
        doubtful = self.may_have_arrived and terms.risk is not Risk.READ
        said = (messages.DOUBT if doubtful else messages.STOPPED)[subtask.intake.language].format(
            tool=subtask.specialist
        )
        consent.tell_end(subtask, terms.risk, "uncertain" if doubtful else "cancelled", said)
        return [said] if doubtful else ()

    def _finding(self, reply: Reply, risk: Risk, took: float) -> Finding:
        self._count(metering.believed(reply.usage or metering.UNMETERED))
        writes = risk is not Risk.READ
        status = "uncertain" if reply.status == "failed" and writes else reply.status
        answer = reply.answer.encode(errors="replace").decode()
        answer = excerpt(answer, RESULT_CHARS) or messages.NO_ANSWER[self.subtask.intake.language]
        consent.tell_end(self.subtask, risk, EFFECTS.get(status, "refused"), answer, took)
        return Finding(
            specialist=self.subtask.specialist,
            status=status,
            answer=answer,
            evidence=(answer if reply.evidence is None else reply.evidence,),
            continuation=reply.continuation,
            unhandled=reply.unhandled,
            wrote=writes and status == "completed",
        )

    def _count(self, usage: Usage, *, in_flight: bool = False) -> None:
        self.subtask.meter.count(keys.CALL_SPEND, self.discovery.profile.kind, usage, in_flight=in_flight)
