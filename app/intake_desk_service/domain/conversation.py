"""What an agent and its model say to each other. Replies are checkpointed as JSON, so fields may only be added."""

from typing import Literal

from pydantic import BaseModel, JsonValue

from intake_desk_service.domain.briefing import Briefing
from intake_desk_service.domain.report import Unhandled

ASK_USER = "ask_user"
DECLINE = "decline"
"""Takes `reason`. With `part` it ends nothing, and can go beside other calls or the text that ends the work."""


class ToolCall(BaseModel, frozen=True):
    id: str
    """Unique within its message."""
    name: str
    arguments: dict[str, JsonValue] = {}
    problem: str | None = None
    """Why the arguments could not be read. The tool is skipped and the model is told this."""
    echo: dict[str, JsonValue] = {}
    """Fields that the provider wants back unchanged with this call."""
    why: str | None = None
    """For a delegation, what made the model choose this specialist."""
    briefing: Briefing | None = None
    """For a delegation, what its specialist finds in `Situation.briefing`."""

    @property
    def left_out(self) -> Unhandled | None:
        """The part of the request that it declines, if it declines only a part."""
        part = self.string("part") if self.name == DECLINE else ""
        return Unhandled(text=part, reason=self.string("reason")) if part else None

    def string(self, argument: str) -> str:
        return str(self.arguments.get(argument) or "").strip()


class UserMessage(BaseModel, frozen=True):
    text: str


class AssistantMessage(BaseModel, frozen=True):
    text: str = ""
    calls: tuple[ToolCall, ...] = ()
    echo: dict[str, JsonValue] = {}
    """Fields that the provider wants back unchanged with this message."""
    briefing: Briefing | None = None
    """Of the message that ends an agent's work: for the agent above it, and for the thread's next turn."""
    last_calls: bool = False
    """The model knows that it will make no call after these, so a reply that it cannot give would only word them."""


class Value(BaseModel, frozen=True):
    """A field of a result that declares a `Slot`, and so can fill another tool's parameter."""

    field: str
    kind: str
    names: str | None = None
    value: JsonValue


class Replacement(BaseModel, frozen=True):
    """The call that an approver put in the place of another."""

    arguments: dict[str, JsonValue]
    approval_id: str
    edited_by: tuple[str, ...]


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
    malformed: bool = False
    """The model named no tool, or gave arguments that do not fit it."""
    values: tuple[Value, ...] = ()
    """Of a tool's result, or of all the results behind a specialist's answer."""
    briefing: Briefing | None = None
    unhandled: tuple[Unhandled, ...] = ()
    """What the tool says that it left undone."""
    notices: tuple[str, ...] = ()
    """Sentences that must reach the caller, such as the warnings of a write that nobody approved."""
    turned_down: bool = False
    """A person rejected it, or nobody decided in time."""
    replacement: Replacement | None = None


Message = UserMessage | AssistantMessage | ToolMessage


class PastDelegation(BaseModel, frozen=True):
    specialist: str
    question: str
    status: str
    briefing: Briefing | None = None


class Turn(BaseModel, frozen=True):
    """An earlier request of the same thread."""

    text: str
    answer: str
    outcome: str | None
    delegations: tuple[PastDelegation, ...] = ()
    briefing: Briefing | None = None
    """The supervisor's."""
