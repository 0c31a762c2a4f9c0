"""One reply, put together from the chunks that a server sends."""

import re
from collections.abc import Callable, Collection, Iterable
from decimal import Decimal

from pydantic import JsonValue

from intake_desk_service.domain.conversation import AssistantMessage
from intake_desk_service.domain.usage import Tokens
from intake_desk_service.models.openai_compatible.calls import MAX_CALLS, Calls
from intake_desk_service.models.openai_compatible.wire import Chunk, Delta

_THOUGHT_TAGS = ("<think>", "<thought>")
_FILTERED = re.compile(r"content_filter|safety|recitation|blocklist|prohibited|spii|refusal")
_CUT = re.compile(r"length|max_tokens")
_BROKEN = re.compile(r"error|abort|cancel|insufficient_system_resource|malformed|unexpected_tool_call|repetition")


class BadReply(Exception):
    """The server accepted the call, and what it sent is no answer. Reads after "The model …"."""

    def __init__(self, what: str, *, retryable: bool = True) -> None:
        super().__init__(what)
        self.retryable = retryable


class CutShort(BadReply):
    """The reply reached the limit on output tokens."""


class _Text:
    """The text for the reader, without the thinking that a server with no reasoning parser leaves at its start."""

    def __init__(self, on_text: Callable[[str], None]) -> None:
        self._on_text = on_text
        self._shown: list[str] = []
        self._held = ""
        self._closing_tag: str | None = None

    def add(self, piece: str) -> None:
        if not self._shown:
            piece = self._past_thinking(piece)
        if piece:
            self._shown.append(piece)
            self._on_text(piece)

    def _past_thinking(self, piece: str) -> str:
        held = self._held + piece
        while True:
            if self._closing_tag:
                if self._closing_tag not in held:
                    self._held = held[-len(self._closing_tag) :]
                    return ""
                held = held.partition(self._closing_tag)[2]
                self._closing_tag = None
            held = held.lstrip()
            opening = next((tag for tag in _THOUGHT_TAGS if held.startswith(tag)), None)
            if opening is None:
                break
            self._closing_tag = opening.replace("<", "</")
        undecided = any(tag.startswith(held) for tag in _THOUGHT_TAGS)
        self._held = held if undecided else ""
        return "" if undecided else held

    def whole(self) -> str:
        return "".join(self._shown).rstrip()


class Assembly:
    def __init__(self, tools: Collection[str], on_text: Callable[[str], None]) -> None:
        self.tokens: Tokens | None = None
        self.usd: Decimal | None = None
        self.ended = False
        """The server said that the reply is complete."""
        self._text = _Text(on_text)
        self._calls = Calls(tools)
        self._finish_reason = ""
        self._refusal = ""
        self._reasoning: dict[str, list[str]] = {}
        self._details: list[dict[str, JsonValue]] = []
        self._extra_content: JsonValue = None
        self._streamed = False

    def add(self, chunk: Chunk) -> None:
        if usage := chunk.usage or chunk.groq_usage or chunk.choice_usage:
            self._count(usage.tokens())
            usd = usage.usd()
            self.usd = self.usd if usd is None else usd
        if not chunk.choices:
            return
        choice = chunk.choices[0]
        if choice.delta:
            self._streamed = True
            self._add_delta(choice.delta, whole=False)
        elif choice.message and not self._streamed:
            self._add_delta(choice.message, whole=True)
        if choice.finish_reason:
            self.ended = True
            # A usage chunk may say "stop" after an earlier one said "length".
            self._finish_reason += f" {choice.finish_reason.lower()[:60]}"

    def _count(self, tokens: Tokens | None) -> None:
        """Chunks report running totals, never increments."""
        if tokens and self.tokens:
            cached = min(max(tokens.cached_input, self.tokens.cached_input), tokens.input)
            tokens = Tokens(input=tokens.input, output=max(tokens.output, self.tokens.output), cached_input=cached)
        self.tokens = tokens or self.tokens

    def _add_delta(self, delta: Delta, *, whole: bool) -> None:
        if delta.content:
            self._text.add(delta.text.replace("\0", ""))
        if delta.refusal:
            self._refusal += delta.refusal
        if delta.reasoning_content is not None:
            self._reasoning.setdefault("reasoning_content", []).append(delta.reasoning_content)
        if delta.reasoning and isinstance(delta.reasoning, str):
            self._reasoning.setdefault("reasoning", []).append(delta.reasoning)
        for detail in delta.reasoning_details or ():
            if whole or not self._details or not _extend(self._details[-1], detail):
                self._details.append(detail)
        self._extra_content = delta.extra_content or self._extra_content
        for call in delta.tool_calls or ():
            self._calls.add(call, whole=whole)
            if len(self._calls) > MAX_CALLS:
                raise BadReply(f"asked for more than {MAX_CALLS} tool calls in one reply", retryable=False)

    def message(self, model: str, taken_ids: Iterable[str]) -> AssistantMessage:
        self._require_a_good_end()
        text, calls = self._text.whole(), self._calls.finish(model, taken_ids)
        if not text and not calls:
            raise BadReply("sent an empty reply")
        echo: dict[str, JsonValue] = {name: "".join(pieces) for name, pieces in self._reasoning.items()}
        if self._details:
            echo["reasoning_details"] = list(self._details)
        if self._extra_content:
            echo["extra_content"] = self._extra_content
        # Only a turn with calls is ever sent back.
        return AssistantMessage(text=text, calls=calls, echo={model: echo} if echo and calls else {})

    def _require_a_good_end(self) -> None:
        reason = self._finish_reason.strip()
        if not self.ended:
            raise BadReply("closed its stream before the reply was complete")
        if self._refusal:
            raise BadReply(f"refused to answer: {self._refusal}", retryable=False)
        if _FILTERED.search(reason):
            raise BadReply(f"had its reply stopped by the provider's content filter ({reason})", retryable=False)
        if _CUT.search(reason):
            raise CutShort(
                "ran out of output tokens or of context before the end of its reply; raise max_output_tokens",
                retryable=False,
            )
        if _BROKEN.search(reason):
            raise BadReply(f"could not finish its reply ({reason})")


def _extend(last: dict[str, JsonValue], piece: dict[str, JsonValue]) -> bool:
    """OpenRouter streams a block of reasoning in pieces and wants it back whole, or its signature does not match."""
    key = {"reasoning.text": "text", "reasoning.summary": "summary"}.get(str(piece.get("type")))
    if key is None or last.get("signature") or any(last.get(name) != piece.get(name) for name in ("type", "index")):
        return False
    joined = f"{last.get(key) or ''}{piece.get(key) or ''}"
    last.update({name: value for name, value in piece.items() if value})
    last[key] = joined
    return True
