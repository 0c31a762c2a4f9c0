"""A request: what a client sends, what the desk keeps of it, and what it gives back."""

from datetime import datetime
from itertools import takewhile
from typing import Literal

from pydantic import BaseModel, Field, JsonValue, field_validator
from pydantic_core import to_json

from intake_desk import Attachment, Language, Risk
from intake_desk_service.domain.access import Principal, Scope
from intake_desk_service.domain.approval import Approval
from intake_desk_service.domain.briefing import Briefing
from intake_desk_service.domain.budget import Budget
from intake_desk_service.domain.conversation import Turn
from intake_desk_service.domain.nesting import MAX_DEPTH, too_deep
from intake_desk_service.domain.report import Effect, ProducedFile, Report, ToolResult, Unhandled
from intake_desk_service.domain.usage import Cost
from intake_desk_service.domain.zones import Timezone

Status = Literal["queued", "running", "awaiting_approval", "completed", "failed", "cancelled"]
Outcome = Literal["answered", "partial", "needs_input", "declined"]
DelegationStatus = Literal[
    "running", "awaiting_approval", "completed", "needs_input", "declined", "failed", "cancelled", "uncertain"
]
ENDED: tuple[Status, ...] = ("completed", "failed", "cancelled")

MAX_ATTACHMENTS = 20
MAX_METADATA_BYTES = 8192


class Submission(BaseModel, frozen=True, extra="forbid"):
    """The body of `POST /requests`."""

    text: str = Field(description="What is wanted, in Spanish or English.", examples=["What is ops-main's balance?"])
    attachments: tuple[str, ...] = Field(default=(), max_length=MAX_ATTACHMENTS, description="Ids from `POST /files`.")
    carry_attachments: bool = Field(default=True, description="With no `attachments`, takes the previous turn's.")
    thread_id: str | None = Field(default=None, description="Continues the conversation of an earlier request.")
    specialist: str | None = Field(default=None, description="Skips the supervisor.")
    budget: Budget | None = None
    metadata: dict[str, JsonValue] = Field(default={}, description="Stored and returned, never read.")
    language: Language | None = Field(default=None, description="Of the answer. By default, that of the text.")
    scope: Scope | None = Field(default=None, description="Narrows what this request may reach; never widens it.")
    timezone: Timezone | None = Field(default=None, description="Of its days and clock times. By default, the desk's.")

    @field_validator("text")
    @classmethod
    def _has_words(cls, text: str) -> str:
        if not text.strip():
            raise ValueError("is empty; say what you need")
        text.encode()  # A lone surrogate could not be stored; this raises the ValueError that names it.
        return text

    @field_validator("metadata")
    @classmethod
    def _is_small(cls, metadata: dict[str, JsonValue]) -> dict[str, JsonValue]:
        if too_deep(metadata):
            raise ValueError(f"is nested more than {MAX_DEPTH} deep")
        if len(to_json(metadata)) > MAX_METADATA_BYTES:
            raise ValueError(f"is over {MAX_METADATA_BYTES} bytes as JSON")
        return metadata


class Origin(BaseModel, frozen=True):
    """What came with a submission, outside its body."""

    idempotency_key: str | None = None
    traceparent: str | None = None
    desks: tuple[str, ...] = ()
    """The desks that it passed through, outermost first."""
    carried: bool = False
    """The desk that sent it had its files from an earlier turn."""
    language: Language = "en"
    """The client's, for a text that gives no sign of its own."""
    gates_writes: bool = False
    """Nobody is known to be there and to mean it, so every write waits for a person, whatever its threshold."""

    def gates(self, risk: Risk) -> bool:
        return self.gates_writes and risk is not Risk.READ


class Intake(BaseModel, frozen=True):
    """All that a request's steps may depend on, fixed when it is accepted. Stored as JSON: only add fields."""

    id: str
    thread_id: str
    text: str
    language: Language
    attachments: tuple[Attachment, ...]
    specialist: str | None
    budget: Budget
    metadata: dict[str, JsonValue]
    principal: Principal
    origin: Origin
    thread: tuple[Turn, ...]
    continuations: dict[str, str]
    """By specialist, the remote task that the thread's last turn left waiting for input."""
    created_at: datetime
    timezone: str = "UTC"


class Failure(BaseModel, frozen=True):
    code: str = Field(examples=["budget_exceeded", "model_unavailable", "step_limit", "timeout", "internal"])
    message: str


class Delegation(BaseModel, frozen=True):
    id: str
    specialist: str
    question: str
    risk: Risk
    status: DelegationStatus = "running"
    answer: str | None = None
    continuation: str | None = Field(default=None, description="The remote task that the thread's next turn continues.")


class Briefings(BaseModel, frozen=True):
    """What the built-in model left for the thread's next turn. Stored as JSON: only add fields."""

    supervisor: Briefing | None = None
    by_delegation: dict[str, Briefing] = {}


class Verdict(BaseModel, frozen=True):
    """How a request ended."""

    status: Status
    outcome: Outcome | None = None
    answer: str | None = None
    unverified_figures: tuple[str, ...] = ()
    unhandled: tuple[Unhandled, ...] = ()
    error: Failure | None = None
    briefings: Briefings = Briefings()


class Clarification(BaseModel, frozen=True):
    text: str
    question: str = Field(description="What the desk asked back.")


class Request(BaseModel, frozen=True):
    id: str
    thread_id: str
    text: str
    in_reply_to: tuple[Clarification, ...] = Field(
        default=(), description="The turns just before it that ended in a question, without which a reply says little."
    )
    language: Language
    timezone: str = "UTC"
    attachments: tuple[str, ...]
    caller: str
    via: str | None
    status: Status
    outcome: Outcome | None
    answer: str | None
    unverified_figures: tuple[str, ...] = Field(
        description="Numbers and identifiers in the answer that are in no tool result and not in the request."
    )
    unhandled: tuple[Unhandled, ...] = Field(default=(), description="What was asked and not done or not applied.")
    effects: tuple[Effect, ...] = Field(default=(), description="Every write that was proposed.")
    results: tuple[ToolResult, ...] = Field(default=(), description="What the tools returned.")
    files: tuple[ProducedFile, ...] = Field(default=(), description="What the tools produced.")
    delegations: tuple[Delegation, ...]
    approvals: tuple[Approval, ...]
    cost: Cost
    budget: Budget
    error: Failure | None
    metadata: dict[str, JsonValue]
    created_at: datetime
    finished_at: datetime | None

    @classmethod
    def of(
        cls,
        intake: Intake,
        verdict: Verdict,
        report: Report,
        delegations: tuple[Delegation, ...],
        approvals: tuple[Approval, ...],
        cost: Cost,
        finished_at: datetime | None,
    ) -> "Request":
        questions = list(takewhile(lambda turn: turn.outcome == "needs_input", reversed(intake.thread)))
        return cls(
            id=intake.id,
            thread_id=intake.thread_id,
            text=intake.text,
            in_reply_to=tuple(Clarification(text=turn.text, question=turn.answer) for turn in reversed(questions)),
            language=intake.language,
            timezone=intake.timezone,
            attachments=tuple(attachment.id for attachment in intake.attachments),
            caller=intake.principal.id,
            via=intake.principal.via,
            delegations=delegations,
            approvals=approvals,
            cost=cost,
            budget=intake.budget,
            metadata=intake.metadata,
            created_at=intake.created_at,
            finished_at=finished_at,
            **{name: value for name, value in verdict if name != "briefings"},
            **dict(report),
        )
