"""Between the desk's messages and Pydantic AI's."""

from contextlib import suppress
from dataclasses import replace

from pydantic import TypeAdapter, ValidationError
from pydantic_ai import messages as ai
from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.tools import ToolDefinition

from intake_desk_service.domain.conversation import AssistantMessage, ToolMessage, UserMessage
from intake_desk_service.domain.usage import Tokens
from intake_desk_service.models.http.calls import require_few_calls, tool_call
from intake_desk_service.models.http.chat import Chat
from intake_desk_service.models.http.token_counts import compact_json

_RESPONSE = TypeAdapter(ai.ModelResponse)
_SENT_BACK = {"parts", "model_name", "provider_name", "provider_url"}


def parameters_of(chat: Chat) -> ModelRequestParameters:
    tools = [
        # Strict mode would make optional arguments required. The desk validates them itself.
        ToolDefinition(
            name=tool.name,
            description=tool.description,
            parameters_json_schema={"type": "object", "properties": {}, **tool.parameters},
            strict=False,
        )
        for tool in chat.tools
    ]
    instructions = [ai.InstructionPart(chat.instructions)] if chat.instructions else None
    return ModelRequestParameters(function_tools=tools, instruction_parts=instructions)


def history_of(chat: Chat, echo_key: str) -> list[ai.ModelMessage]:
    history: list[ai.ModelMessage] = []
    for message in chat.messages:
        if isinstance(message, AssistantMessage):
            history.append(_response(message, echo_key))
        elif history and isinstance(history[-1], ai.ModelRequest):
            # The results of parallel calls must go in one turn.
            history[-1].parts = [*history[-1].parts, _request_part(message)]
        else:
            history.append(ai.ModelRequest([_request_part(message)]))
    return history


def _request_part(message: UserMessage | ToolMessage) -> ai.ModelRequestPart:
    if isinstance(message, UserMessage):
        return ai.UserPromptPart(message.text)
    return ai.ToolReturnPart(message.tool, message.text or "(empty)", message.call_id)


def _response(message: AssistantMessage, echo_key: str) -> ai.ModelResponse:
    """This model's own turn goes back as it came, with its signed reasoning. Any other goes as text and calls."""
    if echo_key in message.echo:
        # A turn that another version of the library stored may no longer fit.
        with suppress(ValidationError):
            return _RESPONSE.validate_python(message.echo[echo_key])
    calls = [ai.ToolCallPart(call.name, dict(call.arguments), call.id) for call in message.calls]
    text = message.text or ("" if calls else "(no answer)")
    return ai.ModelResponse([ai.TextPart(text), *calls] if text else calls)


def message_of(response: ai.ModelResponse, text: str, taken_ids: set[str], echo_key: str) -> AssistantMessage:
    require_few_calls(len(response.tool_calls))
    calls, parts = [], []
    for part in response.parts:
        if isinstance(part, ai.ToolCallPart):
            arguments = part.args if isinstance(part.args, str) else compact_json(part.args)
            calls.append(call := tool_call(part.tool_name, arguments, part.tool_call_id, taken_ids))
            part = replace(part, tool_call_id=call.id, args=compact_json(call.arguments))
        parts.append(part)
    if not calls:
        return AssistantMessage(text=text)
    stored = _RESPONSE.dump_python(replace(response, parts=parts), mode="json", include=_SENT_BACK, exclude_none=True)
    return AssistantMessage(text=text, calls=tuple(calls), echo={echo_key: stored})


def new_text(event: ai.ModelResponseStreamEvent) -> str:
    match event:
        case ai.PartStartEvent(part=ai.TextPart(content=text)):
            return text
        case ai.PartDeltaEvent(delta=ai.TextPartDelta(content_delta=text)):
            return text
    return ""


def tokens_of(response: ai.ModelResponse) -> Tokens | None:
    usage, details = response.usage, response.provider_details or {}
    if usage.input_tokens <= 0:
        return None
    tokens = Tokens(
        input=usage.input_tokens,
        output=max(usage.output_tokens, 0),
        cached_input=usage.cache_read_tokens,
        cache_write=usage.cache_write_tokens,
        cache_write_1h=usage.cache_write_1h_tokens,
        service_tier=details.get("speed") or details.get("service_tier"),
    )
    return tokens.consistent()
