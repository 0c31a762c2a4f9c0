"""What both protocols tell another agent about a request and its steps."""

from collections.abc import Iterable
from datetime import datetime

from pydantic import BaseModel, Field

from intake_desk import Remark, Risk
from intake_desk_service.domain import event as events
from intake_desk_service.domain.approval import Approval, ApprovalKind
from intake_desk_service.domain.report import Effect, ProducedFile, ToolResult, Unhandled
from intake_desk_service.domain.request import Failure, Outcome, Request, Status
from intake_desk_service.domain.usage import Cost

NAME = "intake-desk"
TITLE = "Intake desk"
PURPOSE = "Takes a request in plain Spanish or English, hands it to specialists, and returns one answer with its cost."


class PendingApproval(BaseModel):
    id: str
    kind: ApprovalKind
    specialist: str
    tool: str
    risk: Risk
    summary: str
    warnings: tuple[Remark, ...]
    checks: tuple[Remark, ...]
    expires_at: datetime


class Report(BaseModel):
    """A request as it stands."""

    request_id: str
    thread_id: str = Field(description="Send it with the next request to continue the conversation.")
    status: Status
    outcome: Outcome | None = Field(description="When completed. With `needs_input`, the answer is a question.")
    answer: str | None
    unverified_figures: tuple[str, ...] = Field(description="Figures in the answer that no tool result backs.")
    unhandled: tuple[Unhandled, ...] = Field(description="What was asked and not done or not applied.")
    effects: tuple[Effect, ...] = Field(description="Every write that was proposed, and what became of it.")
    results: tuple[ToolResult, ...]
    files: tuple[ProducedFile, ...]
    pending_approvals: list[PendingApproval] = Field(description="What a person must decide before it goes on.")
    error: Failure | None
    cost: Cost

    @classmethod
    def of(cls, request: Request) -> "Report":
        own = {"request_id": request.id, "pending_approvals": list(map(brief, pending(request)))}
        return cls.model_validate(dict(request) | own)


def pending(request: Request) -> list[Approval]:
    return [approval for approval in request.approvals if approval.status == "pending"]


def brief(approval: Approval) -> PendingApproval:
    return PendingApproval.model_validate(dict(approval))


def waiting_for(approvals: Iterable[Approval]) -> str:
    return "\n".join(
        [
            *(f"Waiting for approval {approval.id}: {approval.summary}" for approval in approvals),
            "A person decides, in the desk's console or with POST /approvals/{id}. Do not send the request again.",
        ]
    )


def narrated(event: events.Event) -> str:
    """One line for a step."""
    who = "/".join(event.path) or "The supervisor"
    match event:
        case events.Accepted():
            return f"Accepted as {event.request_id}"
        case events.ModelCalled():
            return f"{who} called the model {event.model}"
        case events.Delegated():
            return f"Asked {event.specialist}: {event.question}"
        case events.ToolCalled():
            return f"{who} calls {event.tool}"
        case events.Progressed():
            return f"{who}: {event.tool} has done {event.done} of {event.total}"
        case events.ToolReturned():
            return f"{who}: {event.tool} {'returned' if event.error is None else 'failed'}"
        case events.ApprovalRequested():
            return f"Waiting for approval {event.approval.id}: {event.approval.summary}"
        case events.ApprovalDecided():
            return f"Approval {event.approval.id}: {event.approval.decision or event.approval.status}"
        case events.DelegationEnded():
            return f"{event.specialist}: {event.status}"
        case events.Final():
            return f"The request ended as {event.request.status}"
