"""The desk as an A2A 1.0 agent, over JSON-RPC."""

import logging

from a2a.server.routes import create_jsonrpc_routes, jsonrpc_dispatcher
from starlette.types import Receive, Scope, Send

from intake_desk_service.api.protocols.a2a.handler import Handler
from intake_desk_service.api.protocols.session import Session

# It logs every client's mistake with the words that were sent. The handler logs the desk's own faults.
logging.getLogger(jsonrpc_dispatcher.__name__).disabled = True


async def serve(scope: Scope, receive: Receive, send: Send) -> None:
    (route,) = create_jsonrpc_routes(Handler(Session.of(scope)), "/a2a")
    await route.handle(scope, receive, send)
