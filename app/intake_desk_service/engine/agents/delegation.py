"""Handing a question to a specialist, and winding up one that had to stop."""

import asyncio
import hashlib
from collections.abc import Sequence

import structlog
from pydantic import BaseModel

from intake_desk import Risk
from intake_desk_service.domain.answer import Finding, FindingStatus
from intake_desk_service.domain.conversation import Turn
from intake_desk_service.domain.event import Delegated, DelegationEnded
from intake_desk_service.domain.request import Failure
from intake_desk_service.engine.adapter import Components, Subtask
from intake_desk_service.engine.runs import spending
from intake_desk_service.engine.runs.run import Halt, Parked, Place, Run, Superseded, is_cancellation
from intake_desk_service.engine.tools import gate
from intake_desk_service.engine.tools.tool_call import abandon_calls
from intake_desk_service.engine.tools.toolbox import Broken, Toolbox

ASSIGNED = "#assigned"
STOPPED = "#stopped"

log = structlog.get_logger()


class Assignment(BaseModel, frozen=True):
    specialist: str
    question: str
    max_risk: Risk


async def delegate(
    components: Components, run: Run, key: str, asked: Assignment, siblings: int = 1, thread: Sequence[Turn] = ()
) -> Finding:
    """A specialist's failure is a finding like any other, so that it loses no other specialist's answer."""
    if finding := run.recall(key, Finding):
        return finding
    assignment = run.recall(key + ASSIGNED, Assignment) or _assign(components, run, key, asked)
    place = _place(run, key, assignment)
    subtask = Subtask(components, run, place, assignment.question, assignment.max_risk, thread, siblings)
    failure = run.recall(key + STOPPED, Failure)
    if failure is None:
        try:
            return _end(subtask, await _answer(subtask, assignment.specialist))
        except Halt as halt:
            failure = run.save(key + STOPPED, halt.failure)
    return await _wind_up(subtask, assignment.specialist, failure)


async def stop_all(components: Components, run: Run, failure: Failure) -> list[Finding]:
    """Winds up every open delegation, and returns the findings of all, in the order that they were made."""
    findings = []
    for key in sorted(run.marked(Place().key, ASSIGNED), key=lambda key: (len(key), key)):
        assignment = run.recall(key + ASSIGNED, Assignment)
        assert assignment is not None
        subtask = Subtask(components, run, _place(run, key, assignment), assignment.question, assignment.max_risk)
        findings.append(run.recall(key, Finding) or await _wind_up(subtask, assignment.specialist, failure))
    return findings


def _assign(components: Components, run: Run, key: str, asked: Assignment) -> Assignment:
    risk = adapter.profile.risk if (adapter := components.adapters.get(asked.specialist)) else asked.max_risk
    delegation_id = _place(run, key, asked).delegation_id
    run.emit(Delegated(delegation_id=delegation_id, specialist=asked.specialist, question=asked.question, risk=risk))
    return run.save(key + ASSIGNED, asked)


async def _answer(subtask: Subtask, specialist: str) -> Finding:
    adapter = subtask.components.adapters.get(specialist)
    if adapter is None:
        raise Halt("unavailable", f"{specialist} is no longer configured.")
    seconds = adapter.settings.timeout or subtask.components.settings.limits.delegation_seconds
    deadline = asyncio.timeout(seconds)
    try:
        async with deadline:
            return await adapter.answer(subtask)
    except (Halt, Parked, Superseded):
        raise
    except Broken as error:
        raise Halt("unavailable", str(error)) from error
    except (Exception, asyncio.CancelledError) as error:
        if is_cancellation(error):
            raise
        if deadline.expired():
            raise Halt("timeout", f"It did not finish within {seconds:g} s.") from error
        log.exception("delegation_failed", specialist=specialist)
        raise Halt("internal", f"It failed with {type(error).__name__}; the desk's log has the details.") from error


async def _wind_up(subtask: Subtask, specialist: str, failure: Failure) -> Finding:
    run, place = subtask.run, subtask.place
    await run.quiet(place.key)
    await gate.cancel_pending(run, place)
    if adapter := subtask.components.adapters.get(specialist):
        writes = await adapter.abandon(subtask)
    else:
        writes = await abandon_calls(subtask, Toolbox(tools={}, threshold="never", seconds=0))
    # "Failed" would invite the caller to ask again, and so to write twice.
    status: FindingStatus = "uncertain" if writes else "cancelled" if failure.code == "cancelled" else "failed"
    answer = " ".join([*writes, failure.message])
    return _end(
        subtask, Finding(specialist=specialist, status=status, answer=answer, evidence=(answer,), error=failure)
    )


def _end(subtask: Subtask, finding: Finding) -> Finding:
    run, place = subtask.run, subtask.place
    event = DelegationEnded(
        delegation_id=place.delegation_id,
        specialist=finding.specialist,
        status=finding.status,
        answer=finding.answer,
        usage=spending.usage_under(run, place.key),
        continuation=finding.continuation,
    )
    run.emit(event)
    return run.save(place.key, finding.model_copy(update={"question": subtask.question}))


def _place(run: Run, key: str, assignment: Assignment) -> Place:
    digest = hashlib.sha256(f"{run.intake.id}:{key}".encode()).hexdigest()
    return Place(key, assignment.specialist, f"dlg_{digest[:24]}")
