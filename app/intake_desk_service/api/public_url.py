"""The desk's address, as its callers reach it."""

from starlette.requests import Request
from starlette.types import Scope

from intake_desk_service.settings import Settings


def public_url(scope: Scope, settings: Settings) -> str:
    """With no slash at its end. Unless it is configured it comes from this call, so no shared cache may keep it."""
    if settings.server.public_url:
        return settings.server.public_url.rstrip("/")
    request = Request(scope)
    is_secure = request.headers.get("x-forwarded-proto", "").lower().startswith("https")
    return f"{'https' if is_secure else request.url.scheme}://{request.url.netloc}{scope.get('root_path', '')}"
