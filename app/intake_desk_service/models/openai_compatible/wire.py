"""What servers send back. A whole reply is read as a stream of one chunk, and any field may be absent or null."""

from decimal import Decimal
from typing import Annotated, TypeVar

from pydantic import (
    AliasChoices,
    AliasPath,
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from intake_desk_service.domain.usage import Tokens

Count = Annotated[int, Field(ge=0, le=1_000_000_000)]
Dollars = Annotated[Decimal, Field(ge=0, le=1_000)]


def _none_if_unreadable(value: object, read: ValidatorFunctionWrapHandler) -> object:
    """The answer is still good when its accounts are not; the call then counts as unmetered or is priced here."""
    try:
        return read(value)
    except ValidationError:
        return None


_Value = TypeVar("_Value")
_OrNone = Annotated[_Value | None, WrapValidator(_none_if_unreadable)]


class _Part(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class Function(_Part):
    name: str | None = None
    arguments: JsonValue = None


class CallDelta(_Part):
    index: int | None = None
    id: str | None = None
    function: Function | None = None
    extra_content: JsonValue = None
    """Gemini's thought signature."""
    provider_specific_fields: JsonValue = None
    """The same, through a LiteLLM gateway."""


class ContentPart(_Part):
    type: str = "text"
    text: str | None = None


class Delta(_Part):
    content: str | list[ContentPart] | None = None
    refusal: str | None = None
    tool_calls: list[CallDelta] | None = None
    reasoning_content: str | None = None
    reasoning: JsonValue = None
    reasoning_details: list[dict[str, JsonValue]] | None = None
    thinking_blocks: list[dict[str, JsonValue]] | None = None
    """Claude's signed reasoning, through a LiteLLM gateway."""
    extra_content: JsonValue = None

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "".join(part.text or "" for part in self.content if part.type == "text")
        return self.content or ""


class Choice(_Part):
    delta: Delta | None = None
    message: Delta | None = None
    finish_reason: str | None = None
    error: JsonValue = None


class ReportedUsage(_Part):
    input: Count | None = Field(None, validation_alias=AliasChoices("prompt_tokens", "input_tokens"))
    output: Count | None = Field(None, validation_alias=AliasChoices("completion_tokens", "output_tokens"))
    total_tokens: Count | None = None
    cached: Count | None = Field(None, validation_alias=AliasPath("prompt_tokens_details", "cached_tokens"))
    cached_at_top: Count | None = Field(
        None, validation_alias=AliasChoices("prompt_cache_hit_tokens", "cached_tokens", "cache_read_input_tokens")
    )
    written: Count | None = Field(
        None,
        validation_alias=AliasChoices(
            AliasPath("prompt_tokens_details", "cache_write_tokens"),
            AliasPath("prompt_tokens_details", "cache_creation_tokens"),
        ),
    )
    written_at_top: Count | None = Field(
        None, validation_alias=AliasChoices("cache_creation_input_tokens", "cache_write_tokens")
    )
    written_1h: Count | None = Field(
        None,
        validation_alias=AliasPath(
            "prompt_tokens_details", "cache_creation_token_details", "ephemeral_1h_input_tokens"
        ),
    )
    cost: _OrNone[Dollars] = Field(None, validation_alias=AliasChoices(AliasPath("cost", "total_cost"), "cost"))
    is_byok: bool | None = None
    upstream_cost: _OrNone[Dollars] = Field(None, validation_alias=AliasPath("cost_details", "upstream_inference_cost"))

    def tokens(self, service_tier: str | None) -> Tokens | None:
        # No prompt is empty, so zero is a placeholder from a server that does not count.
        if not self.input or (self.output is None and self.total_tokens is None):
            return None
        # Gemini leaves thinking out of completion_tokens, though it bills it and has it in the total.
        output = max(self.output or 0, (self.total_tokens or 0) - self.input)
        return Tokens(
            input=self.input,
            output=output,
            cached_input=self.cached or self.cached_at_top or 0,
            cache_write=self.written or self.written_at_top or 0,
            cache_write_1h=self.written_1h or 0,
            service_tier=service_tier,
        )

    def usd(self) -> Decimal | None:
        if self.cost is None:
            return None
        # With the operator's own provider key, OpenRouter's `cost` is only its fee.
        return self.cost + (self.upstream_cost or 0) if self.is_byok else self.cost


class Chunk(_Part):
    choices: list[Choice] | None = None
    usage: _OrNone[ReportedUsage] = None
    groq_usage: _OrNone[ReportedUsage] = Field(None, validation_alias=AliasPath("x_groq", "usage"))
    choice_usage: _OrNone[ReportedUsage] = Field(None, validation_alias=AliasPath("choices", 0, "usage"))
    error: JsonValue = None
    object: str | None = None
    service_tier: _OrNone[str] = None
