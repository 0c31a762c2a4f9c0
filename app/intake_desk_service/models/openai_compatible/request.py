"""The body of a call, and a bound on its tokens."""

import json
import string
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import JsonValue

from intake_desk_service.domain.conversation import AssistantMessage, Message, ToolCall, UserMessage
from intake_desk_service.models.openai_compatible.quirks import Quirk
from intake_desk_service.models.openai_compatible.schemas import plain_schema
from intake_desk_service.models.openai_compatible.settings import ModelSettings
from intake_desk_service.models.protocol import ToolSpec

_UNSIGNED: JsonValue = {"google": {"thought_signature": "skip_thought_signature_validator"}}
"""What Gemini documents for a call that it did not make itself."""

_TEMPLATE_TOKENS = 40
_TOOL_TEMPLATE_TOKENS = 160
"""A chat template adds its own instructions on how to call tools."""
_KINDS = bytes(
    ord("a") if chr(byte) in string.ascii_lowercase else ord(" ") if byte == ord(" ") else ord("#")
    for byte in range(256)
)


@dataclass(frozen=True)
class Chat:
    instructions: str
    messages: Sequence[Message]
    tools: Sequence[ToolSpec]
    max_output_tokens: int

    def body(self, settings: ModelSettings, quirks: frozenset[Quirk]) -> bytes:
        limit = "max_completion_tokens" if Quirk.MAX_COMPLETION_TOKENS in quirks else "max_tokens"
        body: dict[str, JsonValue] = {
            "model": settings.name,
            "messages": self._messages(settings.name, quirks),
            limit: self.max_output_tokens,
            "stream": settings.stream and Quirk.NO_STREAM not in quirks,
        }
        if body["stream"] and Quirk.NO_STREAM_OPTIONS not in quirks:
            body["stream_options"] = {"include_usage": True}
        if self.tools:
            body["tools"] = [_tool(tool, quirks) for tool in self.tools]
        return _json(body | settings.extra_body).encode(errors="replace")

    def input_bound(self, model: str) -> int:
        """Counts a token for each digit, sign, capital and non-ASCII byte, each word, and each fourth letter.

        Bytes divided by a constant would be half the truth for ids and figures, or thrice it for prose.
        """
        tools = [[tool.name, tool.description, tool.parameters] for tool in self.tools]
        kinds = _json([self._messages(model, frozenset()), tools]).encode(errors="replace").translate(_KINDS)
        words = kinds.count(b" a") + kinds.count(b"#a")
        template = _TEMPLATE_TOKENS + (_TOOL_TEMPLATE_TOKENS + 20 * len(tools) if tools else 0)
        return template + kinds.count(b"#") + kinds.count(b" #") + kinds.count(b"  ") + words + kinds.count(b"a") // 4

    def call_ids(self) -> list[str]:
        return [call.id for message in self.messages if isinstance(message, AssistantMessage) for call in message.calls]

    def _messages(self, model: str, quirks: frozenset[Quirk]) -> list[JsonValue]:
        system: list[JsonValue] = [{"role": "system", "content": self.instructions}] if self.instructions else []
        return system + [_message(message, model, quirks) for message in self.messages]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), check_circular=False)


def _tool(tool: ToolSpec, quirks: frozenset[Quirk]) -> JsonValue:
    function: dict[str, JsonValue] = {"name": tool.name, "description": tool.description}
    if Quirk.PLAIN_SCHEMAS not in quirks:
        # OpenAI refuses an object schema that has no `properties`.
        function["parameters"] = {"type": "object", "properties": {}, **tool.parameters}
    elif (plain := plain_schema(tool.parameters)).get("properties"):
        function["parameters"] = plain
    return {"type": "function", "function": function}


def _message(message: Message, model: str, quirks: frozenset[Quirk]) -> JsonValue:
    if isinstance(message, UserMessage):
        return {"role": "user", "content": message.text}
    if not isinstance(message, AssistantMessage):
        return {"role": "tool", "tool_call_id": message.call_id, "content": message.text or "(empty)"}
    sent: dict[str, JsonValue] = {"role": "assistant"}
    if Quirk.REASONING_CONTENT in quirks:
        sent["reasoning_content"] = ""
    if not message.calls:
        return {**sent, "content": message.text or "(no answer)"}
    calls = [_call(call, model, quirks) for call in message.calls]
    if Quirk.THOUGHT_SIGNATURE in quirks:
        calls[0].setdefault("extra_content", _UNSIGNED)
    return {**sent, "content": message.text or None, **_echo(message.echo, model, quirks), "tool_calls": list(calls)}


def _call(call: ToolCall, model: str, quirks: frozenset[Quirk]) -> dict[str, JsonValue]:
    function: JsonValue = {"name": call.name, "arguments": _json(call.arguments)}
    return {"id": call.id, "type": "function", "function": function, **_echo(call.echo, model, quirks)}


def _echo(echo: dict[str, JsonValue], model: str, quirks: frozenset[Quirk]) -> dict[str, JsonValue]:
    """Echoed fields are kept under the name of the model that sent them: a fallback would refuse another's."""
    fields = echo.get(model)
    return fields if isinstance(fields, dict) and Quirk.NO_ECHO not in quirks else {}
