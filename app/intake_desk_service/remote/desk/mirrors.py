"""A remote desk's approvals, listed and decided here. It still owns them: what is decided here is a message to it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from intake_desk import Prepared, Text
from intake_desk_service.domain.approval import Approval
from intake_desk_service.domain.excerpts import one_line
from intake_desk_service.domain.ids import now
from intake_desk_service.engine.adapter import Parked, Subtask, keys
from intake_desk_service.remote.backoff import backoff
from intake_desk_service.remote.desk.api import DeskApi
from intake_desk_service.remote.desk.progress import Mirror, Progress
from intake_desk_service.remote.faults import Fault, Refused, is_passing

LONGEST_RETRY = timedelta(seconds=15)
SUMMARY_CHARS = 8000
REFUSED = Text("({name} refused the decision of {by}. {why})", es="({name} no aceptó la decisión de {by}. {why})")
LATE = Text("The decision of {by} reached {name} too late. {why}", es="La decisión de {by} llegó tarde a {name}. {why}")


@dataclass(frozen=True)
class Mirrors:
    subtask: Subtask
    api: DeskApi
    progress: Progress
    checkpoint: Callable[[], None]

    @property
    def waiting(self) -> list[Mirror]:
        """Those that a person has yet to decide."""
        return [each for each in self.progress.mirrors if self.subtask.gate.closed(_key(each)) is None]

    def raised(self, remote: Approval) -> None:
        key = self.subtask.key(keys.mirror(self.progress.cursor))
        self.progress.mirrors.append(Mirror(remote=remote, key=key))

    def closed(self, remote: Approval) -> None:
        """Closes the one here in the same way, unless it was closed here first."""
        for mirror in self.progress.mirrors:
            if mirror.remote.id == remote.id:
                mirror.remote, mirror.delivered = remote, True
                if own := self.subtask.gate.raised(_key(mirror)):
                    ending = ("status", "decision", "decided_by", "decided_via", "decided_at", "reason")
                    same = own.model_copy(update={field: getattr(remote, field) for field in ending})
                    self.subtask.gate.close(same)

    async def tell(self) -> list[tuple[Mirror, Approval]]:
        """Raises those that are new and tells of those that have closed. Returns the decisions still to deliver."""
        undelivered = []
        for mirror in self.progress.mirrors:
            with suppress(Parked):
                taken = await self.subtask.gate.decision(_key(mirror), self._draft(mirror))
                if taken.decision and not mirror.delivered:
                    undelivered.append((mirror, taken))
        return undelivered

    async def deliver(self) -> None:
        """Parks while the remote is out of reach, for as long as the decision could still count."""
        for mirror, taken in await self.tell():
            self.subtask.step_ahead()
            try:
                await self.api.decide(mirror.remote.id, taken)
            except Fault as fault:
                if isinstance(fault, Refused) and fault.status == 409:
                    self.progress.remarks.append(self._say(LATE, taken, fault))
                elif isinstance(fault, Refused) and fault.status in (403, 404, 422):
                    # 404 is also what an approver gets who is not asked to decide it there.
                    mirror.refusals.append(self._say(REFUSED, taken, fault))
                    self.checkpoint()
                    await self.tell()
                    continue
                elif now() < taken.expires_at and (is_passing(fault) or isinstance(fault, Refused)):
                    raise backoff(taken.decided_at or now(), LONGEST_RETRY) from None
                else:
                    raise
            mirror.delivered = True
            self.checkpoint()

    def backoff(self) -> Parked:
        """A decision here wakes the request at once. Only looking finds one that was taken at the remote."""
        raised = [self.subtask.gate.raised(_key(each)) for each in self.progress.mirrors]
        return backoff(max(each.created_at for each in raised if each))

    def _draft(self, mirror: Mirror) -> Approval:
        remote = mirror.remote
        about = Prepared("", remote.amount_micros, remote.currency, remote.warnings, remote.checks, remote.unbounded)
        own = self.subtask.gate.draft(remote.kind, remote.tool, remote.arguments, remote.risk, about, remote.call_id)
        # Its summary already opens with its warnings.
        summary = one_line(" ".join([remote.summary, *mirror.refusals[-1:]]), SUMMARY_CHARS)
        return own.model_copy(update={"summary": summary, "expires_at": remote.expires_at})

    def _say(self, sentence: Text, taken: Approval, fault: Fault) -> str:
        template = sentence[self.subtask.intake.language]
        return template.format(name=self.subtask.specialist, by=taken.decided_by, why=fault)


def _key(mirror: Mirror) -> str:
    return f"{mirror.key}.{len(mirror.refusals)}"
