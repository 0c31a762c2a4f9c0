"""Pydantic AI's model for each API. Only the SDK that is needed is imported."""

import httpx
import httpx2
from pydantic_ai.models import Model
from pydantic_ai.settings import ModelSettings as CallSettings
from pydantic_ai.settings import merge_model_settings

from intake_desk_service.models.settings import ModelSettings

_NO_KEY = "unused"
"""The endpoint sends the credentials. An SDK that is given no key looks for one in the environment."""


def library_model(settings: ModelSettings, client: httpx2.AsyncClient) -> Model:
    # The engine retries, so that every attempt is counted.
    common = CallSettings(max_retries=0, timeout=settings.timeout, cache=True)
    builders = {"responses": _responses, "anthropic": _anthropic, "gemini": _gemini}
    return builders[settings.api](settings, client, common)


def _responses(settings: ModelSettings, client: httpx2.AsyncClient, common: CallSettings) -> Model:
    from pydantic_ai.models.openai import OpenAIResponsesModel, OpenAIResponsesModelSettings
    from pydantic_ai.providers.openai import OpenAIProvider

    provider = OpenAIProvider(base_url=_root(settings, "/responses"), api_key=_NO_KEY, http_client=client)
    # Nothing is left with the provider: reasoning comes back encrypted, and is journaled with its turn.
    own = OpenAIResponsesModelSettings(openai_store=False, extra_body=settings.extra_body)
    profile = provider.model_profile(settings.priced_as or settings.name)
    return OpenAIResponsesModel(
        settings.name, provider=provider, profile=profile, settings=merge_model_settings(common, own)
    )


def _anthropic(settings: ModelSettings, client: httpx2.AsyncClient, common: CallSettings) -> Model:
    from pydantic_ai.models.anthropic import AnthropicModel
    from pydantic_ai.providers.anthropic import AnthropicProvider

    provider = AnthropicProvider(base_url=_root(settings, "/messages", "/v1"), api_key=_NO_KEY, http_client=client)
    own = common | CallSettings(extra_body=settings.extra_body)
    profile = provider.model_profile(settings.priced_as or settings.name)
    return AnthropicModel(settings.name, provider=provider, profile=profile, settings=own)


def _gemini(settings: ModelSettings, client: httpx2.AsyncClient, common: CallSettings) -> Model:
    from google.genai import Client
    from google.genai.types import HttpOptions
    from pydantic_ai.models.google import GoogleModel
    from pydantic_ai.providers.google import GoogleProvider

    options = HttpOptions(
        base_url=_root(settings, "/v1beta"),
        api_version="v1beta",
        httpx_async_client=client,
        extra_body=settings.extra_body,
    )
    provider = GoogleProvider(client=Client(vertexai=False, api_key=_NO_KEY, http_options=options))
    profile = provider.model_profile(settings.priced_as or settings.name.removeprefix("models/"))
    return GoogleModel(settings.name, provider=provider, profile=profile, settings=common)


def _root(settings: ModelSettings, *added: str) -> str:
    """`base_url`, without the parts that the SDK adds itself."""
    url = str(httpx.URL(settings.base_url).copy_with(query=None)).rstrip("/")
    for suffix in added:
        url = url.removesuffix(suffix)
    return url
