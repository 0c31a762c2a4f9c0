"""The middleware around every route and mounted app. What it does not list as public needs a caller."""

from pathlib import Path

from starlette.types import ASGIApp, Receive, Scope, Send

from intake_desk_service.api.guard.discovery import METADATA_PATHS, challenge, metadata
from intake_desk_service.api.guard.exchange import BodyLimit, Exchange
from intake_desk_service.api.guard.headers import Headers
from intake_desk_service.api.guard.identity import Identities, Identity
from intake_desk_service.api.guard.links import to_console
from intake_desk_service.api.guard.origins import READS, Origins
from intake_desk_service.api.guard.quotas import Rate, Streams, open_tallies
from intake_desk_service.api.prefix import route_path
from intake_desk_service.api.problems import refused
from intake_desk_service.domain.access import Principal
from intake_desk_service.domain.refusal import Forbidden, Refusal, TooLarge, Unauthenticated, Unavailable
from intake_desk_service.settings import Settings
from intake_desk_service.settings.schema import MB

PUBLIC = frozenset({"/", "/healthz", "/readyz", "/openapi.json", "/docs", "/.well-known/agent-card.json"})
PUBLIC_FOLDERS = ("/console/", "/docs/")
TAKES_FORMS = ("/requests", "/files")
TAKES_INLINE_FILES = ("/mcp", "/a2a", "/v1/chat/completions")
INLINE_FILE_BYTES = 12 * MB
"""Less than a form's, because a message is parsed whole, in memory."""

NOBODY = Principal(id="", roles=frozenset())


def is_public(method: str, path: str, settings: Settings) -> bool:
    listed = path in PUBLIC or path.startswith(PUBLIC_FOLDERS) or (path == "/metrics" and settings.auth.open_metrics)
    return listed and method in READS


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings, identities: Identities, shared: Path | None = None) -> None:
        self._app = app
        self._settings = settings
        self._identities = identities
        self._origins = Origins(settings)
        limits, tallies = settings.limits, open_tallies(shared)
        self._rate = Rate(tallies, limits.calls_per_minute)
        self._streams = Streams(tallies, limits.open_streams, limits.open_streams_per_caller)
        self._body = BodyLimit(
            limits.body_bytes,
            f"The body is over {limits.body_bytes} bytes. Send long content as a file.",
            es=f"El envío supera los {limits.body_bytes} bytes. Manda el contenido largo como archivo.",
        )
        self._form = BodyLimit(
            limits.file_bytes + limits.body_bytes,
            f"The files are over {limits.file_bytes} bytes. Send smaller ones.",
            es=f"Los archivos superan los {limits.file_bytes} bytes. Envía otros más pequeños.",
        )
        inline = min(limits.file_bytes, INLINE_FILE_BYTES) * 4 // 3 + limits.body_bytes  # As base64.
        self._message = BodyLimit(
            inline, f"The message is over {inline} bytes. Upload large files with POST /files, and send their ids."
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        if scope["type"] != "http":
            await send({"type": "websocket.close"})
            return
        if scope["method"] in READS and route_path(scope) in METADATA_PATHS:
            await metadata(scope, self._settings)(scope, receive, send)
            return
        if redirect := to_console(scope):
            await redirect(scope, receive, send)
            return
        try:
            exchange = await self._admit(scope, receive, send)
        except Refusal as refusal:
            reply = refused(refusal, scope)
            if isinstance(refusal, Unauthenticated):
                reply.headers["WWW-Authenticate"] = challenge(scope, self._settings)
            await reply(scope, receive, send)
            return
        await (exchange.run(self._app) if exchange else self._app(scope, receive, send))

    async def _admit(self, scope: Scope, receive: Receive, send: Send) -> Exchange | None:
        """Reads no body. None for a public page."""
        headers, path, state = Headers(scope["headers"]), route_path(scope), scope.setdefault("state", {})
        if self._identities.open:
            self._origins.check_host(headers)
        if is_public(scope["method"], path, self._settings):
            state["caller"] = NOBODY
            return None
        admission = _Admission(self._identities, headers)
        identity = await self._identities.of(headers)
        caller = state["caller"] = identity.caller
        state["auth"] = identity.method
        state["key_id"] = identity.key_id
        self._origins.check_origin(scope["method"], headers, ambient=identity.method in ("none", "gateway"))
        self._rate.count(caller.id)
        _check_role(identity, path)
        limit = self._limit_of(path, headers)
        if int(headers.get(b"content-length").lstrip("0") or 0) > limit.size:
            raise TooLarge(limit.refusal, es=limit.es)
        exchange = Exchange(scope, receive, send, caller.id, limit, self._streams, admission.stands)
        if "text/event-stream" in headers.get(b"accept"):
            exchange.open_stream()
        return exchange

    def _limit_of(self, path: str, headers: Headers) -> BodyLimit:
        if path in TAKES_FORMS and headers.get(b"content-type").lower().startswith("multipart/form-data"):
            return self._form
        return self._message if path in TAKES_INLINE_FILES else self._body


class _Admission:
    """A stream may outlive the key that opened it."""

    def __init__(self, identities: Identities, headers: Headers) -> None:
        self._identities = identities
        self._headers = headers
        self._changes = identities.keyring.changes

    async def stands(self) -> bool:
        if self._changes == self._identities.keyring.changes:
            return True
        self._changes = self._identities.keyring.changes
        try:
            await self._identities.of(self._headers)
        except Refusal as refusal:
            return isinstance(refusal, Unavailable)
        return True


def _check_role(identity: Identity, path: str) -> None:
    caller = identity.caller
    if not caller.roles and path != "/me":
        raise Forbidden(
            f"{caller.id} has no role here. An operator gives roles in [auth.groups] or [auth.callers].",
            es=f"{caller.id} no tiene ningún rol aquí. Un operador los da en [auth.groups] o [auth.callers].",
        )
    if path == "/metrics":
        caller.require("auditor")
