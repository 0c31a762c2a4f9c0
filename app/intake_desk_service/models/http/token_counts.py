"""The most and the fewest tokens that a prompt can have, without the model's tokenizer."""

import json
import re
import string
from collections.abc import Sequence

from intake_desk_service.domain.conversation import Message
from intake_desk_service.models.http.chat import Chat
from intake_desk_service.models.http.failures import BadReply
from intake_desk_service.models.protocol import ToolSpec

SMALLEST_CONTEXT = 2048

_TEMPLATE_TOKENS = 40
_TOOL_TEMPLATE_TOKENS = 160
"""A chat template adds its own instructions on how to call tools."""
_KINDS = bytes(
    ord("a") if chr(byte) in string.ascii_lowercase else ord(" ") if byte == ord(" ") else ord("#")
    for byte in range(256)
)
_PIECE = re.compile(r"[\W_]?[^\W\d_]+|\d{1,3}|[^\w\s]+")
"""Tokenizers split text about here before they look anything up, so each piece is at least one token."""


def compact_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), check_circular=False)


def most_tokens(messages: object, tools: Sequence[ToolSpec]) -> int:
    """Counts a token for each digit, sign, capital and non-ASCII byte, each word, and each fourth letter.

    Bytes divided by a constant would be half the truth for ids and figures, or thrice it for prose.
    """
    specs = [[tool.name, tool.description, tool.parameters] for tool in tools]
    kinds = compact_json([messages, specs]).encode(errors="replace").translate(_KINDS)
    words = kinds.count(b" a") + kinds.count(b"#a")
    template = _TEMPLATE_TOKENS + (_TOOL_TEMPLATE_TOKENS + 20 * len(tools) if tools else 0)
    return template + kinds.count(b"#") + kinds.count(b" #") + kinds.count(b"  ") + words + kinds.count(b"a") // 4


def fewest_tokens(text: str) -> int:
    # A gateway with no tokenizer reports a quarter of the characters.
    return int(0.9 * min(_PIECE.subn("", text)[1], len(text) / 4))


def require_whole_prompt(chat: Chat, counted: int) -> None:
    """Ollama drops what does not fit its context, answers all the same, and counts only what it kept."""
    characters = len(chat.instructions) + sum(len(message.text) for message in chat.messages)
    if characters < SMALLEST_CONTEXT:
        return
    # A template may leave out the keywords of a tool's schema.
    schemas = sum(fewest_tokens(compact_json(tool.parameters)) for tool in chat.tools) // 2
    fixed = schemas + fewest_tokens(" ".join([chat.instructions, *(tool.description for tool in chat.tools)]))
    sent = fixed + _fewest_in(chat.messages)
    # A server keeps half its context, or else all but the oldest messages. A lower count is no count at all.
    least_kept = min(SMALLEST_CONTEXT // 2, fixed + _fewest_in(chat.messages[-1:]))
    if sent > SMALLEST_CONTEXT and least_kept <= counted < sent:
        raise BadReply(
            f"read only {counted} tokens of a prompt of at least {sent}, so its server cut the prompt; give it a "
            "larger context (OLLAMA_CONTEXT_LENGTH for Ollama), or set detect_truncation = false if it miscounts",
            retryable=False,
        )


def _fewest_in(messages: Sequence[Message]) -> int:
    return sum(fewest_tokens(message.text) for message in messages)
