"""Waiting for a person's decision."""

from datetime import timedelta
from functools import partial

from pydantic import JsonValue

from intake_desk import Prepared, Risk
from intake_desk_service.domain.approval import Approval, ApprovalKind
from intake_desk_service.domain.event import ApprovalDecided, ApprovalRequested
from intake_desk_service.domain.ids import new_id, now
from intake_desk_service.engine.adapter import Subtask
from intake_desk_service.engine.runs.run import Parked, Place, Run
from intake_desk_service.store import approvals, runs
from intake_desk_service.store.store import patiently

RAISED = "#approval"
CLOSED = "#decision"
SUMMARY_CHARS = 500


def draft(
    subtask: Subtask, kind: ApprovalKind, tool: str, arguments: dict[str, JsonValue], risk: Risk, about: Prepared
) -> Approval:
    intake, at = subtask.run.intake, now()
    summary = " ".join(about.summary.split())
    return Approval(
        id=new_id("apr"),
        kind=kind,
        request_id=intake.id,
        delegation_id=subtask.place.delegation_id,
        specialist=subtask.place.specialist or "",
        tool=tool,
        arguments=arguments,
        risk=risk,
        summary=summary if len(summary) <= SUMMARY_CHARS else f"{summary[: SUMMARY_CHARS - 1]}…",
        amount_micros=about.amount_micros,
        currency=about.currency,
        attachments=tuple(attachment.id for attachment in intake.attachments),
        requested_by=intake.principal.id,
        requested_via=intake.principal.via,
        created_at=at,
        expires_at=at + timedelta(seconds=subtask.components.settings.approvals.expiry_seconds),
    )


async def decision(run: Run, place: Place, key: str, approval: Approval) -> Approval:
    """Raises the approval, unless this key already has one, and returns it once closed. Until then it parks."""
    if run.recall(key + RAISED, Approval) is None:
        run.save(key + RAISED, approval)
        run.change(partial(runs.raise_approval, approval=approval))
        run.emit(ApprovalRequested(approval=approval), place)
        raise Parked
    closed = await _told_if_closed(run, place, key)
    if closed is None:
        raise Parked
    return closed


async def cancel_pending(run: Run, place: Place) -> None:
    """Closes the approvals of a delegation that was stopped, and tells how each ended."""
    if keys := run.marked(place.key, RAISED):
        run.change(partial(runs.cancel_approvals, request_id=run.intake.id, delegation_id=place.delegation_id))
    for key in keys:
        await _told_if_closed(run, place, key)


async def _told_if_closed(run: Run, place: Place, key: str) -> Approval | None:
    if closed := run.recall(key + CLOSED, Approval):
        return closed
    raised = run.recall(key + RAISED, Approval)
    assert raised is not None
    await run.flush()
    stored = await patiently(lambda: run.store.read(approvals.get, raised.id))
    if stored is None or stored.status == "pending":
        return None
    run.emit(ApprovalDecided(approval=stored), place)
    return run.save(key + CLOSED, stored)
