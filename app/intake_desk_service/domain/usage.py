"""What model calls use and cost. Unknown is never counted as zero."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated

from pydantic import BaseModel, Field, PlainSerializer

Usd = Annotated[Decimal, PlainSerializer(lambda amount: format(amount.normalize(), "f"), str, when_used="json")]


class Tokens(BaseModel, frozen=True):
    """One call's usage, as its model reported it."""

    input: int
    """Includes those read from a cache and those written to one."""
    output: int
    """Includes reasoning."""
    cached_input: int = 0
    cache_write: int = 0
    cache_write_1h: int = 0
    """Those of `cache_write` that are kept for an hour, which costs more."""
    service_tier: str | None = None

    @classmethod
    def at_most(cls, input_tokens: int, output_tokens: int) -> "Tokens":
        """The dearest way to use this many, for a budget to reserve."""
        return cls(input=input_tokens, output=output_tokens, cache_write=input_tokens)

    def consistent(self) -> "Tokens":
        """With no part larger than its whole, whatever a server reported."""
        cached = min(self.cached_input, self.input)
        written = min(self.cache_write, self.input - cached)
        parts = {"cached_input": cached, "cache_write": written, "cache_write_1h": min(self.cache_write_1h, written)}
        return self.model_copy(update=parts)


class Usage(BaseModel, frozen=True):
    model_calls: int = Field(default=0, ge=0)
    input_tokens: int = Field(default=0, ge=0, description="Includes the cached ones.")
    cached_input_tokens: int = Field(default=0, ge=0)
    output_tokens: int = Field(default=0, ge=0)
    usd: Usd | None = Field(default=Decimal(0), ge=0, description="Null when calls were made and none could be priced.")
    unmetered_calls: int = Field(default=0, ge=0, description="Calls and remote delegations that reported no usage.")
    unpriced_calls: int = Field(default=0, ge=0, description="Calls with no known price.")

    @classmethod
    def unmetered(cls, *, priced: bool) -> "Usage":
        """One model call that reported no usage."""
        return cls(model_calls=1, usd=None, unmetered_calls=1, unpriced_calls=int(not priced))

    @classmethod
    def of_call(cls, tokens: Tokens, usd: Decimal | None) -> "Usage":
        return cls(
            model_calls=1,
            input_tokens=tokens.input,
            cached_input_tokens=tokens.cached_input,
            output_tokens=tokens.output,
            usd=usd,
            unpriced_calls=int(usd is None),
        )

    @classmethod
    def sum(cls, usages: Iterable["Usage"]) -> "Usage":
        parts = [usage for usage in usages if usage != NOTHING]
        priced = [part.usd for part in parts if part.usd is not None]
        return cls(
            model_calls=sum(part.model_calls for part in parts),
            input_tokens=sum(part.input_tokens for part in parts),
            cached_input_tokens=sum(part.cached_input_tokens for part in parts),
            output_tokens=sum(part.output_tokens for part in parts),
            usd=sum(priced, Decimal(0)) if priced or not parts else None,
            unmetered_calls=sum(part.unmetered_calls for part in parts),
            unpriced_calls=sum(part.unpriced_calls for part in parts),
        )

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens


NOTHING = Usage()


class Cost(BaseModel, frozen=True):
    supervisor: Usage = NOTHING
    specialists: Usage = NOTHING
    total: Usage = NOTHING
    by_specialist: dict[str, Usage] = {}

    @classmethod
    def of(cls, spent: Iterable[tuple[str | None, Usage]]) -> "Cost":
        """Adds up usage by the specialist that it was spent in; None is the supervisor."""
        groups: dict[str | None, list[Usage]] = {}
        for specialist, usage in spent:
            groups.setdefault(specialist, []).append(usage)
        supervisor = Usage.sum(groups.pop(None, []))
        by_specialist = {name: Usage.sum(groups[name]) for name in sorted(filter(None, groups))}
        specialists = Usage.sum(by_specialist.values())
        return cls(
            supervisor=supervisor,
            specialists=specialists,
            total=Usage.sum([supervisor, specialists]),
            by_specialist=by_specialist,
        )
