"""Errors in OpenAI's form."""

import json

from starlette.datastructures import MutableHeaders
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from intake_desk_service.api import problems
from intake_desk_service.api.prefix import route_path

_TYPES = {401: "authentication_error", 403: "permission_error", 429: "rate_limit_error"}
_CODES = {401: "invalid_api_key", 429: "rate_limit_exceeded"}


def error_body(status: int, message: str, code: str | None = None) -> dict[str, object]:
    kind = "server_error" if status >= 500 else _TYPES.get(status, "invalid_request_error")
    return {"error": {"message": message, "type": kind, "param": None, "code": code or _CODES.get(status)}}


def error_response(status: int, message: str, code: str | None = None) -> Response:
    return JSONResponse(error_body(status, message, code), status)


class OpenAiErrors:
    """Rewrites the problems of calls under /v1, the guard's included."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not route_path(scope).startswith("/v1/"):
            await self._app(scope, receive, send)
            return
        start: Message = {}

        async def rewriting(message: Message) -> None:
            if message["type"] == "http.response.start" and _is_problem(message):
                start.update(message)
            elif start:
                status = 400 if start["status"] == 422 else start["status"]
                reply = error_response(status, json.loads(message["body"])["detail"])
                for name, value in MutableHeaders(scope=start).items():
                    reply.headers.setdefault(name, value)
                await reply(scope, receive, send)
            else:
                await send(message)

        await self._app(scope, receive, rewriting)


def _is_problem(start: Message) -> bool:
    return MutableHeaders(scope=start).get("content-type") == problems.MEDIA_TYPE
