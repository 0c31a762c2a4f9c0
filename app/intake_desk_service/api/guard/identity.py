"""From a call's credentials to its caller."""

import hmac
from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from intake_desk import Text
from intake_desk_service.api.guard.headers import Headers
from intake_desk_service.domain.access import NAME_CHARS, Grant, Principal, is_name
from intake_desk_service.domain.refusal import Forbidden, Refusal, Unauthenticated
from intake_desk_service.engine.rights import Rights
from intake_desk_service.settings.access import Auth, Gateway
from intake_desk_service.store.keyring import Keyring
from intake_desk_service.store.keys import PREFIX, Key

if TYPE_CHECKING:
    from intake_desk_service.api.guard.tokens import Claims

Method = Literal["none", "key", "jwt", "gateway"]
Reach = Literal["loopback", "network", "command"]
"""Who can reach the socket. A command's own is on loopback too, but is for that command alone."""

NAME_RULE = f"1 to {NAME_CHARS} printable characters"
UNKNOWN_KEY = Text("This is not one of the desk's keys.", es="Esta clave no es de este servicio.")
NO_CREDENTIALS = Text("The desk needs to know who is calling.", es="El servicio necesita saber quién llama.")


@dataclass(frozen=True)
class Identity:
    caller: Principal
    method: Method
    key_id: str | None = None


class Identities:
    def __init__(self, settings: Auth, keyring: Keyring, reach: Reach, local_token: str | None) -> None:
        """`local_token` is what commands read from the data directory, to act as the operator."""
        self.keyring = keyring
        self._settings = settings
        self._rights = Rights(settings, keyring)
        self._reach = reach
        self._local_token = local_token
        self._issuer = None
        if settings.jwt:
            from intake_desk_service.api.guard.tokens import Issuer

            self._issuer = Issuer(settings.jwt)

    @property
    def configured(self) -> bool:
        return self._rights.configured

    @property
    def open(self) -> bool:
        if self._settings.mode == "none":
            return self._reach != "command"
        return self._reach == "loopback" and not self.configured

    async def of(self, headers: Headers) -> Identity:
        scheme, _, secret = (headers.only(b"authorization") or "").partition(" ")
        secret = secret.strip() if scheme.lower() == "bearer" else ""
        if secret and self._local_token and _same(secret, self._local_token):
            return Identity(self._as_operator(headers), "key")
        if self.open:
            return Identity(self._as_operator(headers), "none")
        if secret.startswith(PREFIX):
            return self._with_key(await self.keyring.find(secret), headers)
        if (gateway := self._settings.gateway) and (person := self._from_gateway(gateway, headers)):
            return Identity(_in_person(person, headers), "gateway")
        if secret and self._issuer:
            return Identity(_in_person(self._with_token(await self._issuer.check(secret)), headers), "jwt")
        cause = UNKNOWN_KEY if secret else NO_CREDENTIALS
        wanted = "an API key or a token from your sign-on" if self._issuer else "an API key"
        raise Unauthenticated(
            f"{cause.en} Send `Authorization: Bearer` with {wanted}; `desk keys create` makes a key.",
            es=f"{cause.es} Un operador crea claves con `desk keys create`.",
        )

    def _as_operator(self, headers: Headers) -> Principal:
        operator = self._rights.of_operator(_spoken_for(headers), headers.listed(b"on-behalf-of-groups"))
        return _in_person(operator, headers) if self.configured else operator

    def _with_key(self, key: Key | None, headers: Headers) -> Identity:
        if key is None or not key.valid:
            fault = _fault_of(key)
            raise Unauthenticated(
                f"This API key {fault.en}. An operator makes a new one with `desk keys create`.",
                es=f"Esta clave {fault.es}. Un operador crea otra con `desk keys create`.",
            )
        if key.holder == "operator":
            return Identity(self._as_operator(headers), "key", key.id)
        caller = self._rights.of_key(key, _spoken_for(headers), headers.listed(b"on-behalf-of-groups"))
        return Identity(caller if key.on_behalf_of else _in_person(caller, headers), "key", key.id)

    def _with_token(self, claims: "Claims") -> Principal:
        person = self._signed_on(claims.id, claims.groups, claims.team)
        # One of the groups that were left out might be the one that limits this person.
        groups_limit = any(group.scope or group.mandate for group in self._settings.groups.values())
        if claims.groups_left_out and (not person.roles or (groups_limit and claims.id not in self._settings.callers)):
            raise Forbidden(
                f"{claims.id} is in too many groups for a token, so the issuer left them out. An operator can have it "
                'send only the groups assigned to the desk, use app roles with auth.jwt.groups_claim = "roles", '
                "or list the person in [auth.callers].",
                es=f"{claims.id} está en tantos grupos que el emisor los omitió del token. Un operador puede "
                "añadir a esta persona en [auth.callers].",
            )
        return person

    def _from_gateway(self, gateway: Gateway, headers: Headers) -> Principal | None:
        """None for a call that the gateway passed on without signing it on, which may bear a token."""
        if not (name := headers.only(_wire(gateway.user_header))):
            return None
        if not _same(headers.only(_wire(gateway.secret_header)) or "", gateway.secret.get_secret_value()):
            raise Unauthenticated(
                f"{gateway.user_header} is believed only with the gateway's secret in {gateway.secret_header}. "
                "Call through the gateway."
            )
        team = headers.only(_wire(gateway.team_header)) if gateway.team_header else None
        return self._signed_on(name, headers.listed(_wire(gateway.groups_header)), team)

    def _signed_on(self, name: str, groups: Collection[str], team: str | None) -> Principal:
        if not is_name(name) or (team and not is_name(team)):
            raise Unauthenticated(f"The sign-on gave an id or a team that is not {NAME_RULE}.")
        if self.keyring.reserves(name):
            raise Forbidden(f'"{name}" is the name of the operator or of a service here, so no person can use it.')
        grants = [*self._settings.grants(name, groups), Grant(team=team), self._settings.everyone]
        return Principal.granted(name, grants)


def _fault_of(key: Key | None) -> Text:
    if key is None:
        return Text("is not one of this desk's", es="no es de este servicio")
    if key.revoked_at:
        return Text("was revoked", es="fue revocada")
    return Text(
        f"expired on {key.expires_at:%Y-%m-%d at %H:%M} UTC", es=f"caducó el {key.expires_at:%d/%m/%Y a las %H:%M} UTC"
    )


def _spoken_for(headers: Headers) -> str | None:
    name = headers.only(b"on-behalf-of")
    if name is not None and not is_name(name):
        raise Refusal(f"On-Behalf-Of must be a person's id, of {NAME_RULE}.")
    return name


def _in_person(caller: Principal, headers: Headers) -> Principal:
    if _spoken_for(headers) is not None:
        raise Forbidden(f"{caller.id} may not send On-Behalf-Of. It needs a key made with `--on-behalf-of`.")
    return caller


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(), secret.encode())


def _wire(header: str) -> bytes:
    return header.lower().encode()
