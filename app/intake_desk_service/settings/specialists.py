"""The `[specialists.NAME]` tables, one shape per kind."""

from typing import Annotated, Literal, Self

import httpx
from pydantic import AfterValidator, DirectoryPath, Field, JsonValue, SecretStr, field_validator, model_validator
from pydantic_core import to_json

from intake_desk import Risk
from intake_desk_service.sections import Section, Service

Threshold = Risk | Literal["never"]
"""The lowest risk that waits for a person."""

RENAMED_TARGETS = {
    f"specialists.{name}:specialist": f"intake_desk_{name}:specialist"
    for name in ("documents", "observability", "treasury")
}
"""Configuration files written for version 1.0 name the bundled specialists so."""


def reaches(risk: Risk, threshold: Threshold) -> bool:
    return threshold != "never" and risk >= threshold


class ToolSettings(Section):
    approval: Threshold | None = None
    examples: tuple[str, ...] = ()


class CommonSettings(Section):
    """What every kind has."""

    enabled: bool = True
    examples: tuple[str, ...] = ()
    """More requests that it answers, for the built-in model."""
    approval: Threshold | None = None
    timeout: float | None = Field(default=None, gt=0)
    """Seconds for one delegation, not counting waits for a person."""


class PythonSettings(CommonSettings):
    kind: Literal["python"] = "python"
    target: str = Field(pattern=r"^[\w.]+:[\w.]+$")
    model: str | None = None
    settings: dict[str, JsonValue] = {}
    tools: dict[str, ToolSettings] = {}

    @field_validator("target")
    @classmethod
    def _follows_a_rename(cls, target: str) -> str:
        return RENAMED_TARGETS.get(target, target)


def _is_url(url: str) -> str:
    try:
        parsed = httpx.URL(url)
    except httpx.InvalidURL:
        raise ValueError("is not a valid URL") from None
    if parsed.scheme not in ("http", "https") or not parsed.host or (parsed.port or 0) > 65535:
        raise ValueError("must be a URL such as http://127.0.0.1:8001")
    if parsed.userinfo:
        raise ValueError("must hold no user or password; send credentials in headers")
    return url


Url = Annotated[str, AfterValidator(_is_url)]


class BreakerSettings(Section):
    failures: int = Field(default=5, ge=1)
    """In a row, after which calls fail at once."""
    seconds: float = Field(default=15, gt=0)
    """Until one call is let through to try again."""


class RemoteSettings(CommonSettings, Service):
    """What every kind in another process has."""

    description: str | None = Field(default=None, min_length=1)
    reply_bytes: int = Field(default=4 * 1024 * 1024, ge=1024)
    """One reply, or one event of a stream."""
    refresh_seconds: float = Field(default=30, ge=0.1)
    breaker: BreakerSettings = BreakerSettings()


class DeskSettings(RemoteSettings):
    kind: Literal["desk"]
    url: Url
    specialist: str | None = None
    risk: Risk = Risk.READ
    """A floor under what is discovered."""
    on_behalf_of: bool = True
    reconnect_seconds: float = Field(default=30, ge=0)
    """How long it may be out of reach while it works, before the delegation is given up."""


class UsagePaths(Section):
    """Where an `http` specialist's reply has each figure."""

    input_tokens: str | None = None
    cached_input_tokens: str | None = None
    output_tokens: str | None = None
    model_calls: str | None = None
    usd: str | None = None


class HttpSettings(RemoteSettings):
    kind: Literal["http"]
    url: Url
    description: str = Field(min_length=1)
    risk: Risk
    idempotent: bool = False
    method: Literal["GET", "POST", "PUT", "PATCH"] = "POST"
    body: JsonValue = {"question": "{question}"}
    query: dict[str, str] = {}
    answer: str = "answer"
    usage: UsagePaths = UsagePaths()

    @model_validator(mode="after")
    def _carries_the_question(self) -> Self:
        if self.method == "GET" and "body" in self.model_fields_set:
            raise ValueError("a GET has no body; use query")
        if b"{question}" not in to_json([self.query, None if self.method == "GET" else self.body]):
            raise ValueError('neither body nor query has "{question}", so the service would never see it')
        return self


class McpToolSettings(ToolSettings):
    risk: Risk | None = None
    idempotent: bool | None = None


class McpSettings(RemoteSettings):
    kind: Literal["mcp"]
    url: Url | None = None
    command: str | None = None
    args: tuple[str, ...] = ()
    env: dict[str, SecretStr] = {}
    cwd: DirectoryPath | None = None
    model: str | None = None
    instructions: str = ""
    risk: Risk | None = None
    """For the tools that have no annotations, and a floor under the others."""
    only: tuple[str, ...] | None = Field(default=None, min_length=1)
    tools: dict[str, McpToolSettings] = {}

    @model_validator(mode="after")
    def _has_one_transport(self) -> Self:
        if (self.url is None) == (self.command is None):
            raise ValueError('kind "mcp" needs either url (streamable HTTP) or command (stdio), not both')
        transport, foreign = ("url", {"args", "env", "cwd"}) if self.url else ("command", {"headers", "ca_bundle"})
        if unused := sorted(foreign & self.model_fields_set):
            raise ValueError(f"{unused[0]} has no use with {transport}")
        return self


class A2aSettings(RemoteSettings):
    kind: Literal["a2a"]
    url: Url
    risk: Risk
    reconnect_seconds: float = Field(default=30, ge=0)


SpecialistSettings = Annotated[
    PythonSettings | DeskSettings | HttpSettings | McpSettings | A2aSettings, Field(discriminator="kind")
]
