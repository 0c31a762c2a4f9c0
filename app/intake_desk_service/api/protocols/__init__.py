"""The desk as a tool for others: an MCP server, an A2A agent and a chat model."""

import asyncio
from importlib import import_module

from fastapi import FastAPI
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LINE_BREAKS = {"\x85".encode(): rb"\u0085", "\u2028".encode(): rb"\u2028", "\u2029".encode(): rb"\u2029"}
"""JSON may hold these unescaped, and many clients' line readers break at them."""


def install(app: FastAPI) -> None:
    """Adds their routes, which stay out of the OpenAPI document: each protocol describes itself."""
    importing = asyncio.Lock()
    app.router.routes += [
        Route("/mcp", _Deferred("mcp", importing), methods=["POST"]),
        Route("/a2a", _Deferred("a2a", importing), methods=["POST"]),
        Route("/.well-known/agent-card.json", _Deferred("a2a.card", importing), methods=["GET"]),
    ]


class _Deferred:
    """A module's `serve`. The SDKs are slow to import, so that happens on the first call, off the event loop."""

    def __init__(self, module: str, importing: asyncio.Lock) -> None:
        self._module = f"{__name__}.{module}"
        self._importing = importing
        self._serve: ASGIApp | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._serve is None:
            async with self._importing:
                self._serve = (await asyncio.to_thread(import_module, self._module)).serve
        await self._serve(scope, receive, _keeping_lines_whole(send))


def _keeping_lines_whole(send: Send) -> Send:
    streaming = False

    async def escaping(message: Message) -> None:
        nonlocal streaming
        if message["type"] == "http.response.start":
            streaming = dict(message["headers"]).get(b"content-type", b"").startswith(b"text/event-stream")
        elif streaming:
            for character, escape in LINE_BREAKS.items():
                message["body"] = message.get("body", b"").replace(character, escape)
        await send(message)

    return escaping
