"""The gate, applied to a whole delegation."""

from pydantic import BaseModel

from intake_desk import Prepared, Risk
from intake_desk_service.domain.answer import Finding
from intake_desk_service.engine.adapter import Subtask
from intake_desk_service.engine.tools import gate
from intake_desk_service.engine.tools.messages import say
from intake_desk_service.settings.specialists import Threshold

TOOL = "ask"
"""What the delegation is called in approvals, events and approvers' mandates."""


class Terms(BaseModel, frozen=True):
    """What was checked before the question was sent. A later change of configuration does not reopen it."""

    risk: Risk
    gated: bool


def terms(subtask: Subtask, risk: Risk, threshold: Threshold) -> Terms:
    run, key = subtask.run, f"{subtask.place.key}/terms"
    return run.recall(key, Terms) or run.save(key, Terms(risk=risk, gated=threshold != "never" and risk >= threshold))


async def refusal(subtask: Subtask, agreed: Terms) -> Finding | None:
    """How the delegation ends if a person does not let it go ahead. It parks until they have decided."""
    if not agreed.gated:
        return None
    run, name = subtask.run, subtask.place.specialist or ""
    about = Prepared(f"{name}: {subtask.question}")
    asked = gate.draft(subtask, "permission", TOOL, {"question": subtask.question}, agreed.risk, about)
    approval = await gate.decision(run, subtask.place, f"{subtask.place.key}/terms", asked)
    if approval.decision == "approve":
        return None
    how = "rejected" if approval.decision else "expired" if approval.status == "expired" else "stopped"
    answer = say(how, run.intake.language, tool=name, by=approval.decided_by)
    if approval.reason:
        answer += f" {say('reason', run.intake.language, reason=approval.reason)}"
    return Finding(specialist=name, status="completed", answer=answer, evidence=(answer,))
