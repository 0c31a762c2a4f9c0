"""Who may call, and what each may do: the `[auth]` table."""

from collections.abc import Collection
from typing import Annotated, Literal, Self

from pydantic import Field, PositiveFloat, SecretStr, field_validator, model_validator

from intake_desk_service.domain.access import Grant
from intake_desk_service.sections import Section, Service

SECRET_CHARS = 16

HeaderName = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]+$")]


class Jwt(Service):
    jwks_url: str = Field(pattern=r"^https?://\S+$")
    issuer: str = Field(min_length=1)
    audience: str = Field(min_length=1)
    id_claim: str = "sub"
    groups_claim: str = "groups"
    """A claim's name, or a path such as `realm_access.roles`."""
    team_claim: str | None = None
    scopes: tuple[str, ...] = ()
    """What an MCP client should ask the issuer for."""
    refresh_seconds: PositiveFloat = 300
    """How long the issuer's keys are used before they are fetched again."""
    refetch_seconds: PositiveFloat = 10
    """The least time between two fetches, however many tokens name an unknown key."""


class Gateway(Section):
    secret: SecretStr
    secret_header: HeaderName = "X-Gateway-Secret"
    user_header: HeaderName = "X-Forwarded-User"
    groups_header: HeaderName = "X-Forwarded-Groups"
    team_header: HeaderName | None = None

    @field_validator("secret")
    @classmethod
    def _is_hard_to_guess(cls, secret: SecretStr) -> SecretStr:
        if len(value := secret.get_secret_value().strip()) < SECRET_CHARS:
            raise ValueError(f"needs at least {SECRET_CHARS} characters; make one with `openssl rand -hex 32`")
        return SecretStr(value)


class CallerGrant(Grant, frozen=True):
    groups: tuple[str, ...] = ()
    """Besides those that a token, the gateway or a key names."""


class Auth(Section):
    mode: Literal["auto", "none"] = "auto"
    """With "none", whoever reaches the port is the operator, on any address."""
    hosts: tuple[str, ...] = ()
    """The names, besides loopback's, that a desk which asks for no credentials answers to."""
    open_metrics: bool = False
    jwt: Jwt | None = None
    gateway: Gateway | None = None
    everyone: Grant = Grant()
    """For every person who signs on, or whom a key speaks for."""
    groups: dict[str, Grant] = {}
    callers: dict[str, CallerGrant] = {}

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.mode == "none" and self.signs_on:
            raise ValueError('mode is "none", so [auth.jwt] and [auth.gateway] would check nothing; remove one of them')
        for name, caller in self.callers.items():
            if unknown := [group for group in caller.groups if group not in self.groups]:
                raise ValueError(f'{name} is put in "{unknown[0]}", but there is no [auth.groups.{unknown[0]}] table')
        return self

    @property
    def signs_on(self) -> bool:
        return self.jwt is not None or self.gateway is not None

    def grants(self, caller: str, groups: Collection[str] = ()) -> list[Grant]:
        """The caller's own entry, then their groups in the order of the file."""
        own = self.callers.get(caller)
        member = {*groups, *(own.groups if own else ())}
        return [*([own] if own else []), *(grant for name, grant in self.groups.items() if name in member)]
