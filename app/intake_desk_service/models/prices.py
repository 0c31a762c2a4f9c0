"""What tokens cost: the operator's prices first, then the list that genai-prices bundles. Nothing is fetched."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from intake_desk_service.domain.usage import Tokens
from intake_desk_service.sections import Section

if TYPE_CHECKING:
    from genai_prices.types import ModelInfo, Provider

PerMillion = Annotated[Decimal, Field(ge=0, le=1_000_000, decimal_places=12)]

_BEDROCK_ID = re.compile(r"(?:bedrock/(?:converse/)?)?((?:[a-z-]+\.){1,2}[a-z][\w.-]*(?:-v\d+|-\d+:\d+|-v\d+:\d+))")
"""Such as us.amazon.nova-pro-v1:0, whose end is a version and no Ollama tag."""


class Price(Section):
    """USD per million tokens."""

    input: PerMillion
    cached_input: PerMillion | None = None
    cache_write: PerMillion | None = None
    """Unset, each of these two costs as much as other input."""
    cache_write_1h: PerMillion | None = None
    """Unset, as much as `cache_write`."""
    output: PerMillion

    def of(self, tokens: Tokens) -> Decimal:
        read_price = self.input if self.cached_input is None else self.cached_input
        write_price = self.input if self.cache_write is None else self.cache_write
        hour_price = write_price if self.cache_write_1h is None else self.cache_write_1h
        parts = (
            (tokens.input - tokens.cached_input - tokens.cache_write) * self.input,
            tokens.cached_input * read_price,
            (tokens.cache_write - tokens.cache_write_1h) * write_price,
            tokens.cache_write_1h * hour_price,
            tokens.output * self.output,
        )
        return sum(parts, Decimal(0)).scaleb(-6)


class Prices:
    def __init__(self, configured: Mapping[str, Price]) -> None:
        self._configured = dict(configured)
        self._listed: dict[tuple[str, str | None], tuple[Provider, ModelInfo] | None] = {}

    def is_configured(self, model: str) -> bool:
        return model in self._configured

    def cost(self, model: str, tokens: Tokens, base_url: str | None = None) -> Decimal | None:
        """In USD, or None if the price is unknown. `base_url` tells apart the providers that sell one model."""
        if price := self._configured.get(model):
            return price.of(tokens)
        if (model, base_url) not in self._listed:
            self._listed[model, base_url] = _look_up(model, base_url)
        if (listed := self._listed[model, base_url]) is None:
            return None
        from genai_prices import Usage

        provider, entry = listed
        usage = Usage(
            input_tokens=tokens.input,
            cache_read_tokens=tokens.cached_input,
            cache_write_tokens=tokens.cache_write,
            cache_write_1h_tokens=tokens.cache_write_1h,
            output_tokens=tokens.output,
        )
        # Anthropic's word for a tier is "speed".
        tier = dict.fromkeys(("service_tier", "speed"), tokens.service_tier) if tokens.service_tier else None
        # The entry is cached and the rates are not, because they depend on the prompt's size and on the hour.
        return entry.calc_price(usage, provider, price_context=tier).total_price


def _look_up(model: str, base_url: str | None) -> "tuple[Provider, ModelInfo] | None":
    from genai_prices.data_snapshot import get_snapshot

    prices = get_snapshot()
    try:
        provider = prices.find_provider(None, None, base_url)
    except LookupError:
        provider = None
    if provider is None and (bedrock := _BEDROCK_ID.fullmatch(model)):
        provider, model = prices.find_provider(None, "aws", None), bedrock[1]
    # An Ollama tag or a file name means that the operator runs the model, so its maker's price does not apply.
    if provider is None and (":" in model or model.endswith(".gguf")):
        return None
    name = model.removeprefix("models/")
    try:
        # A gateway's names may start with the provider, as in "openai/gpt-4o"; "litellm" asks for that reading.
        return prices.find_provider_model(name, provider, None if provider else "litellm", None)
    except LookupError:
        return None
