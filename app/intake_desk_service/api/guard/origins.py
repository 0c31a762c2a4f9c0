"""What a web page on another site may do with a visitor's browser: nothing, unless its origin is listed."""

import ipaddress
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.datastructures import Headers as RequestHeaders
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp

from intake_desk_service.api.guard.headers import Headers
from intake_desk_service.api.problems import problem
from intake_desk_service.domain.refusal import Forbidden
from intake_desk_service.settings import Settings

READS = frozenset({"GET", "HEAD"})
EXPOSED = ("Location", "Retry-After", "Content-Disposition", "Preference-Applied", "WWW-Authenticate", "Mcp-Session-Id")


class Origins:
    def __init__(self, settings: Settings) -> None:
        self._listed = _listed(settings)
        public = urlsplit(settings.server.public_url or "")
        self._own = f"{public.scheme}://{public.netloc}".lower()
        self._hosts = {_host_name(host) for host in settings.auth.hosts}
        self._any_host = settings.auth.mode == "none" and not self._hosts

    def check_host(self, headers: Headers) -> None:
        """A site can point its own name at 127.0.0.1, and its pages are then of the same origin as an open desk."""
        host = headers.get(b"host")
        if host and not self._any_host and not _is_loopback(host) and _host_name(host) not in self._hosts:
            raise Forbidden(
                f'This desk asks for no credentials, so it does not answer to the Host "{host[:200]}". '
                "Call it as localhost, make a key with `desk keys create`, or add the name to auth.hosts."
            )

    def check_origin(self, method: str, headers: Headers, *, ambient: bool) -> None:
        """A browser sends `ambient` credentials for a page that does not know them, so `*` never covers those."""
        origin, site = headers.get(b"origin").lower(), headers.get(b"sec-fetch-site")
        if not origin and (method in READS or not site):
            return
        # Browsers send Sec-Fetch-Site only to HTTPS and loopback addresses.
        own = site in ("same-origin", "none") if site else origin.partition("://")[2] == headers.get(b"host").lower()
        if not (own or origin == self._own or origin in self._listed or ("*" in self._listed and not ambient)):
            raise Forbidden(_not_listed(origin))


class Cors(CORSMiddleware):
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        listed = _listed(settings)
        super().__init__(
            app,
            allow_origins=listed,
            allow_methods=["*"],
            allow_headers=["*"],
            allow_credentials=settings.auth.gateway is not None and "*" not in listed,
            allow_private_network=True,
            expose_headers=EXPOSED,
        )

    def preflight_response(self, request_headers: RequestHeaders) -> Response:
        if not self.is_allowed_origin(request_headers["origin"]):
            return problem(403, _not_listed(request_headers["origin"]))
        return super().preflight_response(request_headers)


def _listed(settings: Settings) -> frozenset[str]:
    return frozenset(origin.rstrip("/").lower() for origin in settings.server.cors_origins)


def _not_listed(origin: str) -> str:
    return f"A page on {origin[:200] or 'another site'} may not call this desk. Add its origin to server.cors_origins."


def _host_name(host: str) -> str:
    name, _, port = host.lower().rpartition(":")
    return (name if port.isdecimal() and name else host.lower()).strip("[]").removesuffix(".")


@lru_cache(maxsize=16)
def _is_loopback(host: str) -> bool:
    name = _host_name(host)
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost" or name.endswith(".localhost")
