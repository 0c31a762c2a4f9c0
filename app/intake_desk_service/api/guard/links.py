"""A link to a request or an approval, opened in a browser, leads to the console and not to JSON or a 401."""

import re

from starlette.responses import RedirectResponse, Response
from starlette.types import Scope

from intake_desk_service.api.guard.headers import Headers
from intake_desk_service.api.prefix import route_path

_LINK = re.compile(r"/(requests/req|approvals/apr)_\w{1,80}", re.ASCII)


def to_console(scope: Scope) -> Response | None:
    path = route_path(scope)
    if scope["method"] != "GET" or not _LINK.fullmatch(path):
        return None
    headers = Headers(scope["headers"])
    # Some HTTP libraries accept text/html by default. Only a browser that opens a page asks for XHTML too.
    if "application/xhtml+xml" not in headers.get(b"accept") or headers.get(b"authorization"):
        return None
    return RedirectResponse(f"../#{path}", 303, {"Cache-Control": "no-store"})
