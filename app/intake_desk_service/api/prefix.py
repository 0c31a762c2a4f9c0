"""Serving under a path prefix, whether or not the gateway strips it."""

import re

from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

FORWARDED = re.compile(rb"(?:/[\w~-][\w.~-]{0,60}){1,8}")
"""Only a path on this host: the header changes links in the reply to its own sender, and must not lead elsewhere."""


class Prefix:
    def __init__(self, app: ASGIApp, configured: str) -> None:
        self._app = app
        self._configured = configured

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and (prefix := self._configured or _forwarded(scope)):
            if scope["path"] == self._configured:
                # The console's links are relative to its folder.
                await RedirectResponse(f"{prefix}/")(scope, receive, send)
                return
            # A prefix from a header is never taken off a path, or a client could slip past a gateway's rules by path.
            if not (self._configured and scope["path"].startswith(f"{prefix}/")):
                scope["path"] = prefix + scope["path"]
            scope["root_path"] = prefix
        await self._app(scope, receive, send)


def route_path(scope: Scope) -> str:
    """The path that the routes are matched against."""
    path: str = scope["path"]
    return path.removeprefix(scope.get("root_path", ""))


def _forwarded(scope: Scope) -> str:
    for name, value in scope["headers"]:
        if name == b"x-forwarded-prefix" and (match := FORWARDED.fullmatch(value.rstrip(b"/"))):
            return match[0].decode()
    return ""
