"""Protected resource metadata (RFC 9728), from which an MCP client learns where to sign on."""

from urllib.parse import quote

from starlette.responses import JSONResponse, Response
from starlette.types import Scope

from intake_desk_service.api.prefix import route_path
from intake_desk_service.api.problems import problem
from intake_desk_service.api.public_url import public_url
from intake_desk_service.settings import Settings

WELL_KNOWN = "/.well-known/oauth-protected-resource"
METADATA_PATHS = (WELL_KNOWN, f"{WELL_KNOWN}/mcp")


def metadata(scope: Scope, settings: Settings) -> Response:
    if not (jwt := settings.auth.jwt):
        return problem(404, "This desk has no [auth.jwt] sign-on. Send one of its API keys as a bearer token.")
    document: dict[str, object] = {
        "resource": public_url(scope, settings) + route_path(scope).removeprefix(WELL_KNOWN),
        "authorization_servers": [jwt.issuer],
        "bearer_methods_supported": ["header"],
    }
    if jwt.scopes:
        document["scopes_supported"] = jwt.scopes
    return JSONResponse(document, headers={"Cache-Control": "private, no-cache"})


def challenge(scope: Scope, settings: Settings) -> str:
    """The `WWW-Authenticate` of a 401."""
    if not settings.auth.jwt or route_path(scope) != "/mcp":
        return "Bearer"
    url = quote(f"{public_url(scope, settings)}{WELL_KNOWN}/mcp", safe=":/[]%")
    return f'Bearer resource_metadata="{url}"'
