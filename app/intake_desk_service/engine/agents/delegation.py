"""Handing a question to a specialist, and winding up one that had to stop."""

import asyncio
from collections.abc import Sequence

import structlog

from intake_desk import Text
from intake_desk_service.domain.conversation import Turn
from intake_desk_service.domain.event import Delegated, DelegationEnded
from intake_desk_service.domain.finding import Finding, FindingStatus
from intake_desk_service.domain.request import Failure
from intake_desk_service.engine.agents.subtask import Assignment, RunningSubtask
from intake_desk_service.engine.components import Components
from intake_desk_service.engine.runs import keys, spending
from intake_desk_service.engine.runs.errors import Halt, Parked, Superseded, is_cancellation
from intake_desk_service.engine.runs.run import Run
from intake_desk_service.engine.tools.toolbox import Broken, Toolbox

NO_TOOLS = Toolbox(tools={}, threshold="never", seconds=0)

log = structlog.get_logger()


async def delegate(
    components: Components, run: Run, key: str, asked: Assignment, siblings: int = 1, thread: Sequence[Turn] = ()
) -> Finding:
    """A specialist's failure is a finding like any other, so that it loses no other specialist's answer."""
    if finding := run.journal.recall(key, Finding):
        return finding
    assignment = run.journal.recall(key + keys.ASSIGNED, Assignment) or _assign(components, run, key, asked)
    subtask = RunningSubtask(components, run, key, assignment, siblings, thread)
    failure = subtask.stopped_by
    if failure is None:
        try:
            return _end(subtask, await _answer(subtask))
        except Halt as halt:
            failure = run.journal.save(key + keys.STOPPED, halt.failure(run.intake.language))
    return await _wind_up(subtask, failure)


async def stop_all(components: Components, run: Run, failure: Failure) -> list[Finding]:
    """Winds up every open delegation, and returns the findings of all, in the order that they were made."""
    findings = []
    for key in sorted(run.journal.marked(keys.TOP, keys.ASSIGNED), key=lambda key: (len(key), key)):
        assignment = run.journal.recall(key + keys.ASSIGNED, Assignment)
        assert assignment is not None
        subtask = RunningSubtask(components, run, key, assignment)
        findings.append(run.journal.recall(key, Finding) or await _wind_up(subtask, failure))
    return findings


def _assign(components: Components, run: Run, key: str, asked: Assignment) -> Assignment:
    adapter = components.adapter(asked.specialist)
    event = Delegated(
        delegation_id=keys.delegation_id(run.intake.id, key),
        specialist=asked.specialist,
        question=asked.question,
        risk=adapter.profile.risk if adapter else asked.max_risk,
        why=asked.why,
    )
    run.journal.emit(event)
    return run.journal.save(key + keys.ASSIGNED, asked)


async def _answer(subtask: RunningSubtask) -> Finding:
    components, name = subtask.agent.components, subtask.specialist
    adapter = components.adapter(name)
    if adapter is None:
        raise Halt("unavailable", Text(f"{name} is no longer configured.", es=f"{name} ya no está configurado."))
    seconds = adapter.settings.timeout or components.settings.limits.delegation_seconds
    try:
        async with subtask.agent.run.store.outages.timeout(seconds) as deadline:
            return await adapter.answer(subtask)
    except (Halt, Parked, Superseded):
        raise
    except Broken as error:
        raise Halt("unavailable", str(error)) from error
    except (Exception, asyncio.CancelledError) as error:
        if is_cancellation(error):
            raise
        if deadline.expired():
            late = Text(f"It did not finish within {seconds:g} s.", es=f"No terminó en {seconds:g} s.")
            raise Halt("timeout", late) from error
        log.exception("delegation_failed", specialist=name)
        fault = type(error).__name__
        en = f"It failed with {fault}; the desk's log has the details."
        raise Halt("internal", Text(en, es=f"Falló con {fault}; el registro de la mesa tiene los detalles.")) from error


async def _wind_up(subtask: RunningSubtask, failure: Failure) -> Finding:
    agent = subtask.agent
    await agent.run.branches.quiet(agent.place.key)
    await subtask.gate.cancel_pending()
    adapter = agent.components.adapter(subtask.specialist)
    writes = await (adapter.abandon(subtask) if adapter else subtask.abandon_calls(NO_TOOLS))
    # "Failed" would invite the caller to ask again, and so to write twice.
    status: FindingStatus = "uncertain" if writes else "cancelled" if failure.code == "cancelled" else "failed"
    answer = " ".join([*writes, failure.message])
    finding = Finding(specialist=subtask.specialist, status=status, answer=answer, evidence=(answer,), error=failure)
    return _end(subtask, finding)


def _end(subtask: RunningSubtask, finding: Finding) -> Finding:
    run, key = subtask.agent.run, subtask.agent.place.key
    event = DelegationEnded(
        delegation_id=subtask.id,
        specialist=finding.specialist,
        status=finding.status,
        answer=finding.answer,
        usage=spending.usage_under(run, key),
        continuation=finding.continuation,
    )
    run.journal.emit(event)
    return run.journal.save(key, finding.model_copy(update={"question": subtask.question, "delegation_id": subtask.id}))
