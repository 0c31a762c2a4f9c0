"""Replies in the providers' own APIs, for a `FakeModel`'s brain. The types of each provider's SDK check them."""

import json
from dataclasses import dataclass

from anthropic.types import Message
from google.genai.types import GenerateContentResponse
from openai.types.responses import ResponseOutputItem, ResponseUsage
from pydantic import TypeAdapter

from tests.support.fake_model import raw

MODELS = {"responses": "gpt-5.4", "anthropic": "claude-sonnet-4-5", "gemini": "gemini-2.5-flash"}
SIGNATURE = "c2lnbmVkIHRob3VnaHQh"
_OUTPUT = TypeAdapter(list[ResponseOutputItem])


@dataclass
class Native:
    """A brain that gives this reply in whichever API it is called by. `usage` is all input, output and cached."""

    text: str = ""
    calls: tuple = ()
    thought: str = ""
    usage: tuple = (1000, 50, 800)
    written: int = 0
    tier: str | None = None
    end: str = "done"
    """Or "length", "filter", or "cut" for a stream that stops before its end."""
    then: tuple = ()
    """More pieces, after a stream that is cut."""

    def __call__(self, call):
        render = {"/v1/responses": _responses, "/v1/messages": _anthropic}.get(call.path, _gemini)
        whole, events, endings = render(self, call.body.get("model"))
        if not (call.body.get("stream") or "stream" in call.path):
            return raw(json.dumps(whole))
        sent = events if self.end == "cut" else events + endings
        return raw(*map(event, sent), *self.then)

    @property
    def words(self):
        return [self.text[:4], self.text[4:]]


def event(fields):
    name = f"event: {fields['type']}\n" if "type" in fields else ""
    return f"{name}data: {json.dumps(fields)}\n\n"


def _responses(reply, model):
    items, events = [], []

    def add(item, empty, *deltas):
        place = {"output_index": len(items), "item_id": item["id"]}
        events.append({"type": "response.output_item.added", **place, "item": item | empty})
        events.extend(place | delta for delta in deltas)
        events.append({"type": "response.output_item.done", **place, "item": item})
        items.append(item)

    if reply.thought:
        add({"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": SIGNATURE}, {})
    if reply.text:
        content = [{"type": "output_text", "text": reply.text, "annotations": []}]
        message = {"type": "message", "id": "msg_1", "role": "assistant", "status": "completed", "content": content}
        piece = {"type": "response.output_text.delta", "content_index": 0, "logprobs": []}
        add(message, {"content": []}, *(piece | {"delta": word} for word in reply.words))
    for number, (name, arguments) in enumerate(reply.calls):
        text = arguments if isinstance(arguments, str) else json.dumps(arguments)
        item = {"type": "function_call", "id": f"fc_{number}", "call_id": f"call_{number}", "name": name}
        deltas = ({"type": "response.function_call_arguments.delta", "delta": part} for part in (text[:5], text[5:]))
        add(item | {"arguments": text}, {"arguments": ""}, *deltas)
    sent, got, cached = reply.usage
    usage = {
        "input_tokens": sent,
        "input_tokens_details": {"cached_tokens": cached, "cache_write_tokens": reply.written},
        "output_tokens": got,
        "output_tokens_details": {"reasoning_tokens": 10},
        "total_tokens": sent + got,
    }
    _OUTPUT.validate_python(items)
    ResponseUsage.model_validate(usage)
    head = {"id": "resp_1", "object": "response", "created_at": 1_700_000_000, "model": model, "output": []}
    reason = {"length": "max_output_tokens", "filter": "content_filter"}.get(reply.end)
    status = {"status": "incomplete", "incomplete_details": {"reason": reason}} if reason else {"status": "completed"}
    whole = head | status | {"output": items, "usage": usage, "service_tier": reply.tier}
    start = {"type": "response.created", "response": head | {"status": "in_progress"}}
    return whole, [start, *events], [{"type": f"response.{status['status']}", "response": whole}]


def _anthropic(reply, model):
    blocks, events = [], []

    def add(block, empty, *deltas):
        place = {"index": len(blocks)}
        events.append({"type": "content_block_start", **place, "content_block": block | empty})
        events.extend({"type": "content_block_delta", **place, "delta": delta} for delta in deltas)
        events.append({"type": "content_block_stop", **place})
        blocks.append(block)

    if reply.thought:
        add(
            {"type": "thinking", "thinking": reply.thought, "signature": SIGNATURE},
            {"thinking": "", "signature": ""},
            {"type": "thinking_delta", "thinking": reply.thought},
            {"type": "signature_delta", "signature": SIGNATURE},
        )
    if reply.text:
        deltas = ({"type": "text_delta", "text": word} for word in reply.words)
        add({"type": "text", "text": reply.text}, {"text": ""}, *deltas)
    for number, (name, arguments) in enumerate(reply.calls):
        text = json.dumps(arguments)
        deltas = ({"type": "input_json_delta", "partial_json": part} for part in (text[:5], text[5:]))
        add({"type": "tool_use", "id": f"toolu_{number}", "name": name, "input": arguments}, {"input": {}}, *deltas)
    sent, got, cached = reply.usage
    usage = {
        "input_tokens": sent - cached - reply.written,
        "cache_read_input_tokens": cached,
        "cache_creation_input_tokens": reply.written,
        "output_tokens": got,
    }
    reason = {"length": "max_tokens", "filter": "refusal"}.get(reply.end, "tool_use" if reply.calls else "end_turn")
    head = {"id": "msg_1", "type": "message", "role": "assistant", "model": model, "content": []}
    whole = head | {"content": blocks, "stop_reason": reason, "usage": usage}
    Message.model_validate(whole)
    start = {"type": "message_start", "message": head | {"usage": usage | {"output_tokens": 1}}}
    end = {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": {"output_tokens": got}}
    return whole, [start, *events], [end, {"type": "message_stop"}]


def _gemini(reply, _):
    calls = [{"functionCall": {"name": name, "args": arguments}} for name, arguments in reply.calls]
    if reply.thought and calls:
        calls[0]["thoughtSignature"] = SIGNATURE
    thoughts = [{"text": reply.thought, "thought": True}] if reply.thought else []
    parts = [*thoughts, *({"text": word} for word in reply.words if word), *calls]
    sent, got, cached = reply.usage
    usage = {
        "promptTokenCount": sent,
        "cachedContentTokenCount": cached,
        "candidatesTokenCount": got - 10,
        "thoughtsTokenCount": 10,
        "totalTokenCount": sent + got,
    }

    def chunk(parts, counts, **candidate):
        candidate["content"] = {"role": "model", "parts": parts}
        return {"candidates": [candidate], "usageMetadata": counts, "modelVersion": MODELS["gemini"]}

    reason = {"length": "MAX_TOKENS", "filter": "SAFETY"}.get(reply.end, "STOP")
    whole = chunk(parts, usage, finishReason=reason)
    GenerateContentResponse.model_validate_json(json.dumps(whole))
    events = [chunk([part], {"promptTokenCount": sent}) for part in parts]
    return whole, events, [chunk([{"text": ""}], usage, finishReason=reason)]
