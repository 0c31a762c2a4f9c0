"""What an agent and its model say to each other. Replies are checkpointed as JSON, so fields may only be added."""

from typing import Literal

from pydantic import BaseModel, JsonValue

ASK_USER = "ask_user"
DECLINE = "decline"


class ToolCall(BaseModel, frozen=True):
    id: str
    """Unique within its message."""
    name: str
    arguments: dict[str, JsonValue] = {}
    problem: str | None = None
    """Why the arguments could not be read. The tool is skipped and the model is told this."""
    echo: dict[str, JsonValue] = {}
    """Fields that the provider wants back unchanged with this call."""


class UserMessage(BaseModel, frozen=True):
    text: str


class AssistantMessage(BaseModel, frozen=True):
    text: str = ""
    calls: tuple[ToolCall, ...] = ()
    echo: dict[str, JsonValue] = {}
    """Fields that the provider wants back unchanged with this message."""


class ToolMessage(BaseModel, frozen=True):
    call_id: str
    tool: str
    text: str
    """What a real model reads: a result as capped JSON, a specialist's answer, or an error."""
    status: Literal["completed", "needs_input", "declined", "failed", "uncertain"] = "completed"
    wording: str | None = None
    """The same for a person, in the request's language: the tool's `render` of it, the answer or the error."""
    wrote: bool = False
    broken: bool = False
    """It failed through a fault or a timeout, not by refusing."""


Message = UserMessage | AssistantMessage | ToolMessage


class PastDelegation(BaseModel, frozen=True):
    specialist: str
    question: str
    status: str


class Turn(BaseModel, frozen=True):
    """An earlier request of the same thread."""

    text: str
    answer: str
    outcome: str | None
    delegations: tuple[PastDelegation, ...] = ()
