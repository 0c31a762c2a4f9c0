"""The gate, applied to a whole delegation."""

from pydantic import BaseModel

from intake_desk import Prepared, Risk
from intake_desk_service.domain.answer import quoted
from intake_desk_service.domain.effects import status_of
from intake_desk_service.domain.event import ToolCalled, ToolReturned
from intake_desk_service.domain.finding import Finding
from intake_desk_service.domain.report import Effect, EffectStatus, Unhandled
from intake_desk_service.engine.adapter import Mark, Subtask, keys
from intake_desk_service.settings.specialists import Threshold, reaches

TOOL = "ask"
"""What the delegation is called in approvals, events and approvers' mandates."""


class Terms(BaseModel, frozen=True):
    """What was checked before the question was sent. A later change of configuration does not reopen it."""

    risk: Risk
    gated: bool


def terms(subtask: Subtask, risk: Risk, threshold: Threshold, *, gates_on_request: bool = False) -> Terms:
    """`gates_on_request` is for a remote that can be told to hold each of its writes for a person."""
    journal, key = subtask.journal, subtask.key(keys.TERMS)
    gated = reaches(risk, threshold) or (subtask.intake.origin.gates(risk) and not gates_on_request)
    return journal.recall(key, Terms) or journal.save(key, Terms(risk=risk, gated=gated))


def summary(subtask: Subtask) -> str:
    return f"{subtask.specialist}: {subtask.question}"


def announce(subtask: Subtask, risk: Risk) -> None:
    """Tells of the delegation as a call, once."""
    if not subtask.journal.has(subtask.key(keys.TOLD)):
        subtask.journal.save(subtask.key(keys.TOLD), Mark())
        subtask.emit(ToolCalled(call_id=subtask.id, tool=TOOL, arguments={"question": subtask.question}, risk=risk))


def tell_end(subtask: Subtask, risk: Risk, status: EffectStatus, said: str, took: float = 0) -> None:
    """Tells how that call ended, once."""
    if subtask.journal.has(subtask.key(keys.RETURNED)):
        return
    subtask.journal.save(subtask.key(keys.RETURNED), Mark())
    result, error = (said, None) if status == "done" else (None, said)
    event = ToolReturned(call_id=subtask.id, tool=TOOL, result=result, error=error, duration_ms=took)
    if risk is not Risk.READ:
        about = quoted(summary(subtask))
        event.effect = Effect(specialist=subtask.specialist, tool=TOOL, summary=about, status=status, reason=error)
    subtask.emit(event)


async def refusal(subtask: Subtask, agreed: Terms) -> Finding | None:
    """How the delegation ends if a person does not let it go ahead. It parks until they have decided."""
    if not agreed.gated:
        return None
    gate, about = subtask.gate, Prepared(summary(subtask))
    asked = gate.draft("permission", TOOL, {"question": subtask.question}, agreed.risk, about)
    approval = await gate.decision(subtask.key(keys.TERMS), asked)
    if approval.decision == "approve":
        return None
    answer = gate.refusal(approval, subtask.specialist)
    announce(subtask, agreed.risk)
    tell_end(subtask, agreed.risk, status_of(approval) or "cancelled", answer)
    return Finding(
        specialist=subtask.specialist,
        status="completed",
        answer=answer,
        evidence=(answer,),
        notices=(answer,),
        unhandled=(Unhandled(text=quoted(subtask.question), reason=answer),),
        fruitless=True,
        turned_down=True,
    )
