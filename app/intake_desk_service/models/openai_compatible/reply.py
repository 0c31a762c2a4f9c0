"""One reply, put together from the chunks that a server sends."""

from collections.abc import Collection

from pydantic import JsonValue

from intake_desk_service.domain.conversation import AssistantMessage
from intake_desk_service.domain.usage import Tokens
from intake_desk_service.models.http.calls import require_few_calls
from intake_desk_service.models.http.chat import Attempt
from intake_desk_service.models.http.failures import CLOSED_EARLY, BadReply, require_good_end
from intake_desk_service.models.openai_compatible.calls import Calls
from intake_desk_service.models.openai_compatible.wire import Chunk, Delta

_Block = dict[str, JsonValue]
_TEXT_KEYS = {"reasoning.text": "text", "reasoning.summary": "summary", "thinking": "thinking"}
"""Where each type of reasoning block has its text."""


class Assembly:
    def __init__(self, tools: Collection[str], attempt: Attempt) -> None:
        self.ended = False
        """The server said that the reply is complete."""
        self._attempt = attempt
        self._calls = Calls(tools)
        self._finish_reason = ""
        self._refusal = ""
        self._reasoning: dict[str, list[str]] = {}
        self._blocks: dict[str, list[_Block]] = {}
        self._extra_content: JsonValue = None
        self._service_tier: str | None = None
        self._streamed = False

    def add(self, chunk: Chunk) -> None:
        self._service_tier = chunk.service_tier or self._service_tier
        if usage := chunk.usage or chunk.groq_usage or chunk.choice_usage:
            if tokens := usage.tokens(self._service_tier):
                self._count(tokens)
            if (usd := usage.usd()) is not None:
                self._attempt.usd = usd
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

    def _count(self, tokens: Tokens) -> None:
        """Chunks report running totals, never increments, and a later one may leave a total out."""
        if before := self._attempt.tokens:
            totals = ("output", "cached_input", "cache_write", "cache_write_1h")
            highest = {name: max(getattr(tokens, name), getattr(before, name)) for name in totals}
            tokens = tokens.model_copy(update=highest)
        self._attempt.tokens = tokens.consistent()

    def _add_delta(self, delta: Delta, *, whole: bool) -> None:
        if delta.content:
            self._attempt.text.add(delta.text)
        if delta.refusal:
            self._refusal += delta.refusal
        if delta.reasoning_content is not None:
            self._reasoning.setdefault("reasoning_content", []).append(delta.reasoning_content)
        if delta.reasoning and isinstance(delta.reasoning, str):
            self._reasoning.setdefault("reasoning", []).append(delta.reasoning)
        self._add_blocks("reasoning_details", delta.reasoning_details, whole=whole)
        self._add_blocks("thinking_blocks", delta.thinking_blocks, whole=whole)
        self._extra_content = delta.extra_content or self._extra_content
        for call in delta.tool_calls or ():
            self._calls.add(call, whole=whole)
            require_few_calls(len(self._calls))

    def _add_blocks(self, field: str, pieces: list[_Block] | None, *, whole: bool) -> None:
        for piece in pieces or ():
            blocks = self._blocks.setdefault(field, [])
            if whole or not blocks or not _extend(blocks[-1], piece):
                blocks.append(piece)

    def message(self, model: str, taken_ids: set[str]) -> AssistantMessage:
        if not self.ended:
            raise BadReply(CLOSED_EARLY)
        if self._refusal:
            raise BadReply(f"refused to answer: {self._refusal}", retryable=False)
        require_good_end(self._finish_reason.strip())
        calls = self._calls.finish(model, taken_ids)
        echo: dict[str, JsonValue] = {name: "".join(pieces) for name, pieces in self._reasoning.items()}
        echo |= {name: list(blocks) for name, blocks in self._blocks.items()}
        if self._extra_content:
            echo["extra_content"] = self._extra_content
        # Only a turn with calls is ever sent back.
        sent_back: dict[str, JsonValue] = {model: echo} if echo and calls else {}
        return AssistantMessage(text=self._attempt.text.whole(), calls=calls, echo=sent_back)


def _extend(last: _Block, piece: _Block) -> bool:
    """Gateways stream a block of reasoning in pieces and want it back whole, or its signature does not match."""
    key = _TEXT_KEYS.get(str(piece.get("type")))
    if key is None or last.get("signature") or any(last.get(name) != piece.get(name) for name in ("type", "index")):
        return False
    so_far, more = last.get(key) or "", piece.get(key) or ""
    # Some versions of LiteLLM repeat the whole text beside the signature.
    is_repeat = piece.get("signature") and more == so_far
    last.update({name: value for name, value in piece.items() if value})
    last[key] = so_far if is_repeat else f"{so_far}{more}"
    return True
