"""The `[tracing]`, `[notifications]`, `[webhook]` and `[retention]` tables."""

import base64
from typing import Annotated, Literal

import httpx
from pydantic import AfterValidator, Field, SecretStr, ValidationInfo, field_validator
from pydantic_core import PydanticKnownError

from intake_desk import Language
from intake_desk_service.domain.request import Outcome
from intake_desk_service.sections import Section, Service

SECRET_BYTES = 24
TRACES_PATH = "/v1/traces"


def _reachable(text: str) -> str:
    try:
        url = httpx.URL(text.strip())
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise ValueError("must be an http:// or https:// URL")
    if url.userinfo:
        raise ValueError("must not hold credentials; send them in headers")
    return str(url)


def signing_key(secret: SecretStr) -> bytes:
    encoded = secret.get_secret_value().strip().removeprefix("whsec_")
    return base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)


def _can_sign(secret: SecretStr) -> SecretStr:
    try:
        usable = len(signing_key(secret)) >= SECRET_BYTES
    except ValueError:
        usable = False
    if not usable:
        raise ValueError(f"must be {SECRET_BYTES} bytes or more in base64; try `echo whsec_$(openssl rand -base64 32)`")
    return secret


NoticeType = Literal["approval_requested", "approval_decided", "final"]
Url = Annotated[str, AfterValidator(_reachable)]
SigningSecret = Annotated[SecretStr, AfterValidator(_can_sign)]


class Destination(Service):
    url: Url = Field(repr=False)
    timeout_seconds: float = Field(default=15, gt=0, le=300)
    retry_hours: float = Field(default=1, ge=0, le=24 * 30)
    """How long a failed delivery is tried again."""


class Tracing(Destination):
    """`url` is an OTLP/HTTP receiver's, with or without `/v1/traces`."""

    service_name: str = Field(default="intake-desk", min_length=1)
    resource: dict[str, str] = {}
    """More resource attributes, such as `deployment.environment.name`."""
    content: bool = False
    """Whether spans carry the caller, questions, answers, arguments, results and error messages."""

    @property
    def endpoint(self) -> str:
        url = httpx.URL(self.url)
        return str(url.copy_with(path=url.path.rstrip("/").removesuffix(TRACES_PATH) + TRACES_PATH))


class Receiver(Destination):
    """Each filter that is set must match."""

    kind: Literal["webhook", "slack", "teams"] = "webhook"
    secret: SigningSecret | None = Field(default=None, validate_default=True)
    previous_secret: SigningSecret | None = None
    """Signs too, while receivers change over."""
    events: frozenset[NoticeType] = frozenset({"approval_requested", "final"})
    teams: frozenset[str] | None = None
    specialists: frozenset[str] | None = None
    outcomes: frozenset[Outcome | Literal["failed", "cancelled"]] | None = None
    """Narrows only `final`."""
    language: Language | None = None
    """Of a chat message's own words. By default, the request's."""
    retry_hours: float = Field(default=72, ge=0, le=24 * 30)

    @field_validator("secret")
    @classmethod
    def _signs_only_webhooks(cls, secret: SecretStr | None, info: ValidationInfo) -> SecretStr | None:
        kind = info.data.get("kind")
        if kind == "webhook" and not secret:
            raise PydanticKnownError("missing")
        if kind in ("slack", "teams") and secret:
            raise ValueError(f"{kind} checks no signature, so remove it; the URL is the secret")
        return secret


class Retention(Section):
    days: float | None = Field(default=None, gt=0, le=36_500)
    """How long ended requests and uploads are kept. Unset, for ever."""
