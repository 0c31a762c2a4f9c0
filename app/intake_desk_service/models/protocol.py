"""The seam between the agent loop and any model."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from decimal import Decimal
from typing import Protocol

from pydantic import JsonValue

from intake_desk import Attachment, Language, Name
from intake_desk_service.domain.briefing import Briefing
from intake_desk_service.domain.conversation import AssistantMessage, Message, Turn
from intake_desk_service.domain.profile import Profile
from intake_desk_service.domain.usage import Tokens


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    parameters: dict[str, JsonValue]


async def _no_file(reference: str) -> None:
    return None


@dataclass(frozen=True)
class Situation:
    """What the prompt says in prose, as values, for a model that reads no prose."""

    question: str
    """The request's text at the supervisor, or the question put to a specialist."""
    language: Language
    attachments: Sequence[Attachment]
    thread: Sequence[Turn]
    """The thread's earlier turns, oldest first. Only the agent that receives the request itself has any."""
    roster: Sequence[Profile]
    """Every specialist of the desk. `Prompt.tools` says which of them, or of their tools, may be called now."""
    specialist: str | None
    """Who the model works as; None for the supervisor."""
    names: Callable[[str, str], Awaitable[Sequence[Name]]]
    """`names(specialist, text)`: those that it knows, for this caller, and that the text may mention."""
    head: Callable[[str], Awaitable[bytes | None]] = _no_file
    """The first 64 KiB of the file with this id, name or inbox path. None if there is no such file."""
    timezone: str = "UTC"
    now: datetime = field(default_factory=lambda: datetime.now(UTC))
    """When the request was accepted."""
    briefing: Briefing | None = None
    """What the built-in supervisor sent with this delegation."""


@dataclass(frozen=True)
class Prompt:
    instructions: str
    messages: Sequence[Message]
    """The thread's earlier turns, then the question, then this agent's own calls and their results."""
    tools: Sequence[ToolSpec]
    max_output_tokens: int
    situation: Situation


@dataclass(frozen=True)
class Reply:
    message: AssistantMessage
    tokens: Tokens | None
    """None when the server reported no usage."""
    usd: Decimal | None
    """None when the price is unknown."""


class ModelError(Exception):
    """One attempt failed. The message is shown to callers, so it holds no secret."""

    def __init__(
        self,
        message: str,
        *,
        retryable: bool = False,
        retry_after: float | None = None,
        billable: bool = False,
        tokens: Tokens | None = None,
    ) -> None:
        super().__init__(message)
        self.retryable = retryable
        self.retry_after = retry_after
        self.billable = billable
        """The server may have done work, so the attempt counts as a call, unmetered if `tokens` is None."""
        self.tokens = tokens


class Model(Protocol):
    @property
    def name(self) -> str: ...

    def price(self, tokens: Tokens) -> Decimal | None:
        """What these tokens cost in USD, or None if unknown."""
        ...

    def input_bound(self, prompt: Prompt) -> int:
        """A cheap estimate of the input tokens that errs on the high side, for the budget to reserve."""
        ...

    async def complete(self, prompt: Prompt, on_text: Callable[[str], None]) -> Reply:
        """Makes one attempt, or raises `ModelError`. The engine reserves, retries and falls back.

        `on_text` is given each new piece of the reply's text as it arrives.
        """
        ...
