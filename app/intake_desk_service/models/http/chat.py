"""What one call sends, and what is known of it so far."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from intake_desk_service.domain.conversation import AssistantMessage, Message
from intake_desk_service.domain.usage import Tokens
from intake_desk_service.models.http.text import ReplyText
from intake_desk_service.models.protocol import Prompt, ToolSpec


@dataclass(frozen=True)
class Chat:
    instructions: str
    messages: Sequence[Message]
    tools: Sequence[ToolSpec]
    max_output_tokens: int

    @classmethod
    def of(cls, prompt: Prompt) -> "Chat":
        return cls(prompt.instructions, prompt.messages, prompt.tools, prompt.max_output_tokens)

    def call_ids(self) -> set[str]:
        return {call.id for message in self.messages if isinstance(message, AssistantMessage) for call in message.calls}


@dataclass
class Attempt:
    """It is filled in as the reply arrives, so that a call that fails midway is still counted."""

    text: ReplyText
    billable: bool = False
    """The server has the call, and has not refused it."""
    tokens: Tokens | None = None
    usd: Decimal | None = None
    """As the server reported it."""
    access_tokens: list[str] = field(default_factory=list)
