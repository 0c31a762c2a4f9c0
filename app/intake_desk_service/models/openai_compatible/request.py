"""The body of a call."""

from pydantic import JsonValue

from intake_desk_service.domain.conversation import AssistantMessage, Message, ToolCall, UserMessage
from intake_desk_service.models.http.chat import Chat
from intake_desk_service.models.http.token_counts import compact_json
from intake_desk_service.models.openai_compatible.quirks import Quirk
from intake_desk_service.models.openai_compatible.schemas import plain_schema
from intake_desk_service.models.protocol import ToolSpec
from intake_desk_service.models.settings import ModelSettings

_UNSIGNED: JsonValue = {"google": {"thought_signature": "skip_thought_signature_validator"}}
"""What Gemini documents for a call that it did not make itself."""


def body_of(chat: Chat, settings: ModelSettings, quirks: frozenset[Quirk], *, streams: bool) -> bytes:
    limit = "max_completion_tokens" if Quirk.MAX_COMPLETION_TOKENS in quirks else "max_tokens"
    body: dict[str, JsonValue] = {
        "model": settings.name,
        "messages": messages_of(chat, settings.name, quirks),
        limit: chat.max_output_tokens,
        "stream": streams,
    }
    if streams and Quirk.NO_STREAM_OPTIONS not in quirks:
        body["stream_options"] = {"include_usage": True}
    if chat.tools:
        body["tools"] = [_tool(tool, quirks) for tool in chat.tools]
    if Quirk.NO_REASONING in quirks:
        body["reasoning_effort"] = "none"
    return compact_json(body | settings.extra_body).encode(errors="replace")


def messages_of(chat: Chat, model: str, quirks: frozenset[Quirk]) -> list[JsonValue]:
    system: list[JsonValue] = [{"role": "system", "content": chat.instructions}] if chat.instructions else []
    return system + [_message(message, model, quirks) for message in chat.messages]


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
    function: JsonValue = {"name": call.name, "arguments": compact_json(call.arguments)}
    return {"id": call.id, "type": "function", "function": function, **_echo(call.echo, model, quirks)}


def _echo(echo: dict[str, JsonValue], model: str, quirks: frozenset[Quirk]) -> dict[str, JsonValue]:
    """Echoed fields are kept under the name of the model that sent them: a fallback would refuse another's."""
    fields = echo.get(model)
    return fields if isinstance(fields, dict) and Quirk.NO_ECHO not in quirks else {}
