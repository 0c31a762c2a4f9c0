import json
from datetime import date
from typing import Literal

import pytest
from pydantic import BaseModel, Field, ValidationError

from intake_desk_service.domain.conversation import AssistantMessage, ToolCall, UserMessage
from intake_desk_service.models.protocol import ToolSpec
from intake_desk_service.models.settings import ModelSettings
from tests.support.fake_model import fail, raw, say, use
from tests.support.wire import DONE, answered, delta, piece, prompt

SIGNED = {"google": {"thought_signature": "c2lnbmVk"}}
CALL = piece(0, "x", "list_accounts", "{}")
ANOTHERS = AssistantMessage(
    calls=(ToolCall(id="x", name="list_accounts", echo={"other": {"extra_content": SIGNED}}),),
    echo={"other": {"reasoning_content": "Mine."}},
)


async def sent_back(connect, *chunks):
    link = connect(raw(*chunks, delta("tool_calls"), DONE), say("Listo."))
    stored = (await link.ask()).message.model_dump_json()
    await link.ask(answered(AssistantMessage.model_validate_json(stored)))
    assert link.shown == ["Listo."]
    return link.server.calls[1]["messages"][2]


@pytest.mark.parametrize("field", ["reasoning_content", "reasoning"])
async def test_reasoning_is_sent_back_unchanged_and_never_shown(connect, field):
    message = await sent_back(connect, delta(**{field: " First,\n"}), delta(**{field: "look. "}), CALL)
    assert message[field] == " First,\nlook. "


async def test_empty_reasoning_is_sent_back_too(connect):
    assert (await sent_back(connect, delta(reasoning_content=""), CALL))["reasoning_content"] == ""


async def test_reasoning_details_are_sent_back_as_whole_blocks(connect):
    text = {"type": "reasoning.text", "index": 0, "format": "anthropic-claude-v1"}
    sealed = {"type": "reasoning.encrypted", "index": 0, "data": "b3BhcXVl", "id": "x"}
    parts = [{**text, "text": "First, "}, {**text, "text": "look."}, {**text, "signature": "c2ln"}, sealed, sealed]
    message = await sent_back(connect, *(delta(reasoning_details=[part]) for part in parts), CALL)
    assert message["reasoning_details"] == [{**text, "text": "First, look.", "signature": "c2ln"}, sealed, sealed]


@pytest.mark.parametrize("beside_the_signature", ["", "First, look."])
async def test_claudes_thinking_blocks_are_sent_back_whole(connect, beside_the_signature):
    pieces = [("First, ", ""), ("look.", ""), (beside_the_signature, "c2ln")]
    parts = [{"type": "thinking", "thinking": text, "signature": signature} for text, signature in pieces]
    sealed = {"type": "redacted_thinking", "data": "b3BhcXVl"}
    message = await sent_back(connect, *(delta(thinking_blocks=[part]) for part in (*parts, sealed)), CALL)
    assert message["thinking_blocks"] == [{"type": "thinking", "thinking": "First, look.", "signature": "c2ln"}, sealed]


@pytest.mark.parametrize(
    "first",
    [
        [piece(None, "x", "list_accounts", "{}", extra_content=SIGNED)],
        [piece(None, "x", "list_accounts", "{}"), piece(extra_content=SIGNED)],
    ],
)
async def test_a_thought_signature_stays_with_its_call(connect, first):
    message = await sent_back(connect, *first, piece(None, "y", "list_services", "{}"))
    assert [call.get("extra_content") for call in message["tool_calls"]] == [SIGNED, None]


async def test_a_fallback_is_not_sent_another_models_fields(connect):
    link = connect(say("Listo."))
    await link.ask(answered(ANOTHERS))
    sent = json.dumps(link.server.calls[0])
    assert "Mine." not in sent
    assert "extra_content" not in sent


def assistants(body):
    return [message for message in body["messages"] if message["role"] == "assistant"]


TOOLS_NEED_NO_REASONING = (
    "Function tools with reasoning_effort are not supported for this model in /v1/chat/completions. "
    "To use function tools, use /v1/responses or set reasoning_effort to 'none'."
)
REFUSALS = {
    "OpenAI: tools with reasoning": (TOOLS_NEED_NO_REASONING, lambda body: body.get("reasoning_effort") == "none"),
    "OpenAI: max_tokens": (
        "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
        lambda body: "max_tokens" not in body and body["max_completion_tokens"] == 500,
    ),
    "Azure: stream_options": (
        "Unrecognized request argument supplied: stream_options",
        lambda body: body["stream"] and "stream_options" not in body,
    ),
    "OpenAI: streaming": (
        "Your organization must be verified to stream this model.",
        lambda body: not body["stream"] and "stream_options" not in body,
    ),
    "Gemini: an unsigned call": (
        "Function call is missing a thought_signature in functionCall parts.",
        lambda body: "skip_thought_signature_validator" in json.dumps(assistants(body)[-1]["tool_calls"][0]),
    ),
    "DeepSeek: a turn with no reasoning": (
        "The `reasoning_content` in the thinking mode must be passed back to the API.",
        lambda body: all("reasoning_content" in message for message in assistants(body)),
    ),
}


@pytest.mark.parametrize("refusal", REFUSALS)
async def test_a_refused_parameter_is_adapted_to_once_and_remembered(connect, refusal):
    message, is_accepted = REFUSALS[refusal]
    link = connect(lambda call: say("Listo.") if is_accepted(call.body) else fail(400, message=message))
    history = prompt(AssistantMessage(text="Hola."), UserMessage(text="¿Y?"), *answered(ANOTHERS).messages[1:])
    assert [(await link.ask(history)).message.text for _ in range(2)] == ["Listo."] * 2
    assert len(link.server.calls) == 3


async def test_reasoning_that_the_operator_asked_for_is_never_turned_off(connect):
    link = connect(fail(400, message=TOOLS_NEED_NO_REASONING), extra_body={"reasoning_effort": "high"})
    assert 'set api = "responses"' in str(await link.error())
    assert {call["reasoning_effort"] for call in link.server.calls} == {"high"}


async def test_a_server_that_refuses_its_own_reasoning_stops_getting_it(connect):
    refusal = {"detail": [{"type": "extra_forbidden", "loc": ["body", "messages", 2, "reasoning_content"]}]}
    link = connect(use(("list_accounts", {}), fields={"reasoning_content": "Hmm"}), fail(422, body=refusal), say("Ya."))
    await link.ask(answered((await link.ask()).message))
    assert ["reasoning_content" in call["messages"][2] for call in link.server.calls[1:]] == [True, False]


async def test_an_adaptation_that_does_not_help_is_not_repeated_or_kept(connect):
    refusal = fail(400, message="Unknown parameter: stream_options")
    link = connect(refusal, refusal, say("Hola"))
    assert not (await link.error()).billable
    assert (await link.ask()).tokens is not None
    assert ["stream_options" in call for call in link.server.calls] == [True, False, True]


class Party(BaseModel, extra="forbid"):
    format: Literal["iban"]
    parent: "Party | None" = None


class Payment(BaseModel, extra="forbid"):
    to: Party = Field(description="Who is paid.")
    amount: int = Field(gt=0)
    on: date | None = None
    tags: list[str] = []


async def test_schemas_are_made_plain_for_a_server_that_refuses_their_keywords(connect):
    message = """Invalid JSON payload. Unknown name "$defs" at 'tools[0].function_declarations[0].parameters'"""
    link = connect(fail(400, body=json.dumps([{"error": {"code": 400, "message": message}}])), say("Ya."))
    await link.ask(prompt(tools=[ToolSpec("pay", "", Payment.model_json_schema()), ToolSpec("list", "", {})]))
    pay, bare = (tool["function"] for tool in link.server.calls[1]["tools"])
    fields = pay["parameters"]["properties"]
    assert not any(word in json.dumps(pay) for word in ("$", "anyOf", "additionalProperties", "const", "title"))
    assert pay["parameters"]["required"] == ["to", "amount"]
    assert fields["to"]["description"] == "Who is paid."
    assert fields["to"]["properties"]["format"] == {"type": "string", "enum": ["iban"]}
    assert fields["on"] == {"type": "string", "description": "(format: date)"}
    assert fields["tags"]["items"] == {"type": "string"}
    assert "parameters" not in bare


async def test_a_call_carries_the_operators_headers_query_and_fields(connect):
    seen = []
    link = connect(
        lambda call: seen.append(call) or say("Hola"),
        headers={"api-key": "azure-key\n"},
        query={"api-version": "2024-10-21"},
        extra_body={"temperature": 0},
    )
    await link.ask(prompt(text="half a pair \ud83d", tools=[]))
    (call,) = seen
    assert (call.headers["api-key"], call.query) == ("azure-key", {"api-version": "2024-10-21"})
    assert "authorization" not in call.headers
    assert (call.body["temperature"], call.body["max_tokens"], "tools" in call.body) == (0, 500, False)


@pytest.mark.parametrize("tail", ["", "/", "/chat/completions"])
def test_the_base_url_may_be_the_whole_endpoint(tail):
    settings = ModelSettings(base_url=f"https://models.example/openai/deployments/eu{tail}?api-version=1", name="eu")
    assert settings.chat_url() == "https://models.example/openai/deployments/eu/chat/completions?api-version=1"


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"base_url": "localhost:11434/v1"}, "http:// or https://"),
        ({"base_url": "https://me:hunter2@models.example/v1"}, "must not hold credentials"),
        ({"api_key": "hunter2…"}, "copy the key again"),
        ({"headers": {"x-key": "hunter2\r\nx: y"}}, "'x-key' holds a character"),
        ({"extra_body": {"max_tokens": 9}}, "cannot set max_tokens"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not(given, said):
    with pytest.raises(ValidationError, match=said) as raised:
        ModelSettings(**{"base_url": "https://models.example/v1", "name": "m", **given})
    assert "hunter2" not in str(raised.value)


async def test_the_input_bound_follows_what_tokenizers_charge_for(connect):
    model = connect(say("")).model

    def bound(text):
        return model.input_bound(prompt(text=text)) - model.input_bound(prompt(text=""))

    assert bound("4812400," * 100) >= 800
    assert bound("支払い" * 100) >= 600
    assert 900 <= bound("the quick brown fox jumps over the lazy dog " * 100) <= 2000
