"""JSON Web Tokens, checked against their issuer's published keys."""

import asyncio
import math
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import httpx
import jwt
import structlog
from pydantic import BaseModel, ValidationError

from intake_desk_service.domain.refusal import Unauthenticated, Unavailable
from intake_desk_service.settings.access import Jwt

KEY_TYPES = {
    **dict.fromkeys(("RS256", "RS384", "RS512", "PS256", "PS384", "PS512"), "RSA"),
    **dict.fromkeys(("ES256", "ES384", "ES512"), "EC"),
    "EdDSA": "OKP",
}
"""By algorithm. None is symmetric, since the keys are public."""
LEEWAY_SECONDS = 30
FETCH_SECONDS = 5
JWKS_BYTES = 1024 * 1024
STALE_SECONDS = 24 * 3600
"""How long the last keys are still trusted while the issuer cannot be reached."""

log = structlog.get_logger()


@dataclass(frozen=True)
class Claims:
    id: str
    groups: tuple[str, ...]
    team: str | None
    groups_left_out: bool = False
    """Entra sends a pointer in place of more than 200 groups."""


@dataclass(frozen=True)
class SigningKey:
    jwk: jwt.PyJWK
    algorithm: str | None
    """The only one that it may be used with, if the issuer says so."""

    def fits(self, algorithm: str, key_id: object) -> bool:
        named = key_id in (None, self.jwk.key_id)
        return named and self.jwk.key_type == KEY_TYPES[algorithm] and self.algorithm in (None, algorithm)


class _KeySet(BaseModel):
    keys: list[dict[str, Any]]


class Issuer:
    def __init__(self, settings: Jwt) -> None:
        self._settings = settings
        self._keys: list[SigningKey] = []
        self._fetched_at = self._tried_at = -math.inf
        self._fetching = asyncio.Lock()

    async def check(self, token: str) -> Claims:
        try:
            claims = await self._verified(token)
        except jwt.ExpiredSignatureError:
            raise Unauthenticated(
                "The token has expired. Sign in again.", es="El token ha caducado. Inicia sesión otra vez."
            ) from None
        except (jwt.PyJWTError, ValueError, OverflowError, RecursionError) as error:
            raise Unauthenticated(
                f"The token is not valid here: {str(error)[:200]}. Sign in again.",
                es=f"El token no es válido aquí ({str(error)[:200]}). Inicia sesión otra vez.",
            ) from None
        settings = self._settings
        name = _texts(claims, settings.id_claim)
        if len(name) != 1:
            raise Unauthenticated(f'The token has no "{settings.id_claim}" claim, which auth.jwt.id_claim asks for.')
        teams = _texts(claims, settings.team_claim) if settings.team_claim else ()
        groups = _texts(claims, settings.groups_claim)
        points_elsewhere = _texts(claims, f"_claim_names.{settings.groups_claim}")
        left_out = bool(points_elsewhere) or (settings.groups_claim == "groups" and "hasgroups" in claims)
        return Claims(name[0], groups, next(iter(teams), None), left_out and not groups)

    async def _verified(self, token: str) -> Mapping[str, Any]:
        header = jwt.get_unverified_header(token)
        algorithm = str(header.get("alg"))
        if algorithm not in KEY_TYPES:
            raise jwt.InvalidAlgorithmError(f"its algorithm is not one of {', '.join(KEY_TYPES)}")
        for key in await self._keys_for(algorithm, header.get("kid")):
            with suppress(jwt.InvalidSignatureError):
                return jwt.decode(
                    token,
                    key.jwk.key,
                    algorithms=[algorithm],
                    issuer=self._settings.issuer,
                    audience=self._settings.audience,
                    leeway=LEEWAY_SECONDS,
                    options={"require": ["exp", "iss", "aud"], "enforce_minimum_key_length": True},
                )
        raise jwt.InvalidSignatureError("none of the issuer's keys signed it")

    async def _keys_for(self, algorithm: str, key_id: object) -> list[SigningKey]:
        age = time.monotonic() - self._fetched_at
        known = age < STALE_SECONDS and any(key.fits(algorithm, key_id) for key in self._keys)
        # A token whose key is known does not queue behind another's fetch.
        if not known or (age > self._settings.refresh_seconds and not self._fetching.locked()):
            await self._refetch()
        if time.monotonic() - self._fetched_at >= STALE_SECONDS:
            raise Unavailable(
                "The issuer's keys cannot be fetched, so no token can be checked. The desk's log says why.",
                retry_after=math.ceil(self._settings.refetch_seconds),
                es="No se pueden obtener las claves del emisor, así que no se puede comprobar ningún token.",
            )
        return [key for key in self._keys if key.fits(algorithm, key_id)]

    async def _refetch(self) -> None:
        async with self._fetching:
            if time.monotonic() - self._tried_at < self._settings.refetch_seconds:
                return
            try:
                self._keys = await fetch_keys(self._settings)
                self._fetched_at = time.monotonic()
            except Unavailable as failure:
                log.warning("jwks_unavailable", cause=failure.detail)
            self._tried_at = time.monotonic()


async def fetch_keys(settings: Jwt) -> list[SigningKey]:
    """Raises `Unavailable`, with the cause, unless the issuer publishes a key that can check a token."""
    try:
        published = _KeySet.model_validate_json(await _download(settings)).keys
    except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
        raise Unavailable(f"auth.jwt.jwks_url cannot be reached: {str(error) or type(error).__name__}") from None
    except ValidationError:
        raise Unavailable('auth.jwt.jwks_url did not answer with a JWKS, which is JSON with "keys".') from None
    usable = []
    for entry in published:
        # A set may also hold keys for encryption, or of a kind that is not known here.
        with suppress(jwt.PyJWTError):
            if entry.get("use", "sig") == "sig" and entry.get("kty") in KEY_TYPES.values():
                usable.append(SigningKey(jwt.PyJWK(entry), entry.get("alg")))
    if not usable:
        raise Unavailable("auth.jwt.jwks_url lists no RSA, EC or Ed25519 signing key.")
    return usable


async def _download(settings: Jwt) -> bytes:
    body = b""
    async with (
        asyncio.timeout(FETCH_SECONDS),
        settings.client(FETCH_SECONDS) as http,
        http.stream("GET", settings.jwks_url) as reply,
    ):
        if not reply.is_success:
            raise Unavailable(f"auth.jwt.jwks_url answered {reply.status_code}.")
        async for piece in reply.aiter_bytes():
            body += piece
            if len(body) > JWKS_BYTES:
                raise Unavailable(f"auth.jwt.jwks_url answered with more than {JWKS_BYTES} bytes.")
    return body


def _texts(claims: Mapping[str, Any], name: str) -> tuple[str, ...]:
    """A claim that is one text or several. A name such as `https://example.com/groups` is no path."""
    value: Any = claims
    for step in [name] if name in claims else name.split("."):
        value = value.get(step) if isinstance(value, dict) else None
    return tuple(each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str))
