"""What a request's stream carries."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field, JsonValue, TypeAdapter

from intake_desk import Risk
from intake_desk_service.domain.approval import Approval
from intake_desk_service.domain.ids import now
from intake_desk_service.domain.report import Effect, ProducedFile
from intake_desk_service.domain.request import DelegationStatus, Request
from intake_desk_service.domain.usage import Usage


def _is_null(value: object) -> bool:
    return value is None


class BaseEvent(BaseModel):
    """The first five fields are filled in when the event is stored."""

    seq: int = Field(default=0, description="1, 2, 3… without gaps, per request.")
    request_id: str = ""
    at: datetime = Field(default_factory=now)
    path: tuple[str, ...] = Field(default=(), description="The specialists that it happened inside, outermost first.")
    delegation_id: str | None = None


class Accepted(BaseEvent):
    type: Literal["accepted"] = "accepted"
    text: str


class ModelCalled(BaseEvent):
    type: Literal["model_call"] = "model_call"
    model: str
    usage: Usage
    duration_ms: float
    error: str | None = Field(default=None, description="Set when the attempt failed but may have been billed.")


class Delegated(BaseEvent):
    type: Literal["delegation"] = "delegation"
    specialist: str
    question: str
    risk: Risk
    parent_id: str | None = Field(default=None, description="The delegation to the remote desk that made this one.")
    why: str | None = Field(default=None, description="What sent it to this specialist.")


class ToolCalled(BaseEvent):
    type: Literal["tool_call"] = "tool_call"
    call_id: str
    tool: str
    arguments: dict[str, JsonValue]
    risk: Risk | None = Field(description="Null when the model named a tool that does not exist.")
    checks_for: str | None = Field(
        default=None, exclude_if=_is_null, description="The call that made this one, in code, as a check."
    )


class ToolReturned(BaseEvent):
    type: Literal["tool_result"] = "tool_result"
    call_id: str
    tool: str
    result: JsonValue = Field(default=None, exclude_if=_is_null)
    error: str | None = Field(default=None, exclude_if=_is_null)
    duration_ms: float
    effect: Effect | None = Field(default=None, exclude_if=_is_null, description="What became of a write.")
    files: tuple[ProducedFile, ...] | None = Field(default=None, exclude_if=_is_null)


class Progressed(BaseEvent):
    """How far a long tool call has come."""

    type: Literal["progress"] = "progress"
    call_id: str
    tool: str
    done: int
    total: int


class ApprovalRequested(BaseEvent):
    type: Literal["approval_requested"] = "approval_requested"
    approval: Approval


class ApprovalDecided(BaseEvent):
    """Also sent when an approval expires or is cancelled."""

    type: Literal["approval_decided"] = "approval_decided"
    approval: Approval


class DelegationEnded(BaseEvent):
    type: Literal["delegation_result"] = "delegation_result"
    specialist: str
    status: DelegationStatus
    answer: str
    usage: Usage
    continuation: str | None = None


class Final(BaseEvent):
    type: Literal["final"] = "final"
    request: Request


Event = Annotated[
    Accepted
    | ModelCalled
    | Delegated
    | ToolCalled
    | Progressed
    | ToolReturned
    | ApprovalRequested
    | ApprovalDecided
    | DelegationEnded
    | Final,
    Field(discriminator="type"),
]
EVENT: TypeAdapter[Event] = TypeAdapter(Event)


@dataclass(frozen=True)
class StoredEvent:
    """An event as it is kept and sent, so that a stream never parses it."""

    seq: int
    type: str
    data: str

    @classmethod
    def of(cls, event: Event) -> "StoredEvent":
        return cls(event.seq, event.type, event.model_dump_json())

    def parse(self) -> Event:
        return EVENT.validate_json(self.data)


class AnswerDelta(BaseModel, frozen=True):
    """A preview of the answer. It is never stored and has no `seq`."""

    type: Literal["answer_delta"] = "answer_delta"
    request_id: str
    at: datetime = Field(default_factory=now)
    path: tuple[str, ...] = ()
    delegation_id: None = None
    text: str
    offset: int = Field(description="Where, in characters, `text` overwrites the preview from.")
