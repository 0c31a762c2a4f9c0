"""Waiting for a person's decision."""

from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from pydantic import JsonValue
from sqlalchemy import Connection

from intake_desk import Language, Prepared, Risk
from intake_desk_service.domain.approval import Approval, ApprovalKind
from intake_desk_service.domain.event import ApprovalDecided, ApprovalRequested
from intake_desk_service.domain.excerpts import one_line
from intake_desk_service.domain.ids import new_id, now
from intake_desk_service.engine import messages
from intake_desk_service.engine.runs import keys
from intake_desk_service.engine.runs.errors import Parked
from intake_desk_service.engine.runs.journal import Place
from intake_desk_service.engine.runs.run import Run
from intake_desk_service.settings.schema import Approvals
from intake_desk_service.store import approvals, runs
from intake_desk_service.store.store import patiently

SUMMARY_CHARS = 500
"""Of the summary's own words, and of each warning that opens it."""


@dataclass(frozen=True)
class Gate:
    """The approvals of one delegation, each under the key of the step that waits for it."""

    run: Run
    place: Place
    settings: Approvals

    def draft(
        self,
        kind: ApprovalKind,
        tool: str,
        arguments: dict[str, JsonValue],
        risk: Risk,
        about: Prepared,
        call_id: str | None = None,
    ) -> Approval:
        intake, at = self.run.intake, now()
        return Approval(
            id=new_id("apr"),
            kind=kind,
            request_id=intake.id,
            delegation_id=self.place.delegation_id,
            call_id=call_id,
            specialist=self.place.specialist or "",
            tool=tool,
            arguments=arguments,
            risk=risk,
            summary=summary_of(about, intake.language),
            warnings=tuple(about.warnings),
            checks=tuple(about.checks),
            amount_micros=about.amount_micros,
            currency=about.currency,
            unbounded=about.unbounded,
            attachments=tuple(attachment.id for attachment in intake.attachments),
            document=about.document,
            requested_by=intake.principal.id,
            requested_via=intake.principal.via,
            created_at=at,
            expires_at=at + timedelta(seconds=self.settings.expiry_seconds),
        )

    def raised(self, key: str) -> Approval | None:
        return self.run.journal.recall(key + keys.RAISED, Approval)

    def closed(self, key: str) -> Approval | None:
        return self.run.journal.recall(key + keys.CLOSED, Approval)

    async def decision(self, key: str, approval: Approval) -> Approval:
        """Raises the approval, unless this key already has one, and returns it once closed. Until then it parks."""
        journal = self.run.journal
        if not journal.has(key + keys.RAISED):
            journal.save(key + keys.RAISED, approval)
            journal.change(partial(runs.raise_approval, approval=approval))
            journal.emit(ApprovalRequested(approval=approval), self.place)
            raise Parked
        closed = await self._told_if_closed(key)
        if closed is None:
            raise Parked
        return closed

    def close(self, closed: Approval) -> None:
        """For one that was decided elsewhere. It does nothing to one that was closed here first."""

        def change(connection: Connection) -> None:
            runs.close_approval(connection, closed)

        self.run.journal.change(change)

    def record(self, closed: Approval) -> None:
        """Stores one that never waited, because its id was given out before its call was refused."""
        self.run.journal.change(partial(approvals.add, approval=closed))

    async def cancel_pending(self) -> None:
        """Closes the approvals of a delegation that was stopped, and tells how each ended."""
        run, place = self.run, self.place
        if waiting := run.journal.marked(place.key, keys.RAISED):
            cancel = partial(runs.cancel_approvals, request_id=run.intake.id, delegation_id=place.delegation_id)
            run.journal.change(cancel)
        for key in waiting:
            await self._told_if_closed(key)

    def refusal(self, approval: Approval, action: str) -> str:
        """What a person is told of an action that its approval did not let through."""
        language = self.run.intake.language
        if approval.decision != "reject":
            sentence = messages.EXPIRED if approval.status == "expired" else messages.STOPPED
            return sentence[language].format(tool=action)
        said = messages.REJECTED[language].format(by=approval.decided_by, tool=action)
        return f"{said} {messages.REASON[language].format(reason=approval.reason)}" if approval.reason else said

    async def _told_if_closed(self, key: str) -> Approval | None:
        if closed := self.closed(key):
            return closed
        run, raised = self.run, self.raised(key)
        assert raised is not None
        await run.journal.flush()
        stored = await patiently(lambda: run.store.read(approvals.get, raised.id))
        if stored is None or stored.status == "pending":
            return None
        run.journal.emit(ApprovalDecided(approval=stored), self.place)
        return run.journal.save(key + keys.CLOSED, stored)


def warnings_of(about: Prepared, language: Language) -> list[str]:
    sentence = messages.WARNING[language]
    return [sentence.format(message=one_line(each.message, SUMMARY_CHARS)) for each in about.warnings]


def summary_of(about: Prepared, language: Language) -> str:
    """Warnings come first, because the summary is all that an older client shows."""
    return " ".join([*warnings_of(about, language), one_line(about.summary, SUMMARY_CHARS)])
