"""How one model is reached."""

from importlib.util import find_spec
from typing import Annotated, Literal, Self

import httpx
from pydantic import AfterValidator, Field, JsonValue, SecretStr, field_validator, model_validator

from intake_desk_service.sections import Section, Service

Api = Literal["chat", "responses", "anthropic", "gemini"]

_OWN_URLS = {
    "responses": "https://api.openai.com/v1",
    "anthropic": "https://api.anthropic.com",
    "gemini": "https://generativelanguage.googleapis.com",
}
_SET_BY_THE_DESK = frozenset(
    {"model", "messages", "input", "contents", "tools", "stream", "n"}
    | {"max_tokens", "max_completion_tokens", "max_output_tokens"}
)


def _http_url(text: str) -> str:
    try:
        url = httpx.URL(text.strip())
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise ValueError("must be an http:// or https:// URL, such as http://127.0.0.1:11434/v1")
    if url.userinfo:
        raise ValueError("must not hold credentials; use api_key, oauth or headers")
    return text.strip()


HttpUrl = Annotated[str, AfterValidator(_http_url)]
Seconds = Annotated[float, Field(gt=0, le=3600)]


class OAuthSettings(Section):
    """OAuth2 client credentials."""

    token_url: HttpUrl
    client_id: str
    client_secret: SecretStr
    scope: str | None = None


class ModelSettings(Service):
    api: Api = "chat"
    base_url: HttpUrl
    """What comes before `/chat/completions`. For another API, it defaults to its maker's."""
    name: str = Field(min_length=1)
    api_key: SecretStr | None = None
    oauth: OAuthSettings | None = None
    timeout: Seconds = 120
    """For one whole attempt."""
    connect_timeout: Seconds = 10
    idle_timeout: Seconds = 60
    """The longest silence in a stream."""
    stream: bool = True
    extra_body: dict[str, JsonValue] = Field(default_factory=dict)
    query: dict[str, str] = Field(default_factory=dict)
    priced_as: str | None = None
    """The name to look up in the price list, when `name` is a deployment's or an alias."""
    detect_truncation: bool = True

    @model_validator(mode="before")
    @classmethod
    def _with_the_makers_url(cls, values: object) -> object:
        if isinstance(values, dict) and (url := _OWN_URLS.get(str(values.get("api")))):
            return {"base_url": url, **values}
        return values

    @field_validator("api")
    @classmethod
    def _is_installed(cls, api: Api) -> Api:
        if api != "chat" and find_spec("pydantic_ai") is None:
            raise ValueError(f'"{api}" needs the providers extra; install intake-desk[providers]')
        return api

    @field_validator("api_key")
    @classmethod
    def _fits_in_a_header(cls, key: SecretStr | None) -> SecretStr | None:
        # A key read from a file or a mounted secret often ends in a newline.
        text = key.get_secret_value().strip() if key else ""
        if not (text.isascii() and text.isprintable()):
            raise ValueError("holds a character that cannot be sent in a header; copy the key again")
        return SecretStr(text) if text else None

    @field_validator("extra_body")
    @classmethod
    def _leaves_the_call_alone(cls, fields: dict[str, JsonValue]) -> dict[str, JsonValue]:
        if taken := sorted(_SET_BY_THE_DESK & fields.keys()):
            raise ValueError(f"cannot set {', '.join(taken)}, which the desk sets itself")
        if "maxOutputTokens" in str(fields.get("generationConfig")):
            raise ValueError("cannot set generationConfig.maxOutputTokens; set max_output_tokens")
        return fields

    @model_validator(mode="after")
    def _has_one_credential(self) -> Self:
        if self.api_key and self.oauth:
            raise ValueError("set api_key or oauth, not both")
        return self

    @property
    def service_tier(self) -> str | None:
        """The one that every call asks for."""
        asked = (self.extra_body.get(name) for name in ("speed", "service_tier", "serviceTier"))
        return next((tier.lower() for tier in asked if isinstance(tier, str)), None)

    def chat_url(self) -> httpx.URL:
        """Also right when `base_url` is the whole endpoint, as Azure's portal shows it."""
        url = httpx.URL(self.base_url)
        path = url.path.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        url = url.copy_with(path=path)
        return url.copy_merge_params(self.query) if self.query else url

    def secrets(self) -> list[str]:
        held = [self.api_key, self.oauth and self.oauth.client_secret, *self.headers.values()]
        return [secret.get_secret_value() for secret in held if isinstance(secret, SecretStr)]
