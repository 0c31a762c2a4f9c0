"""The desk as an MCP server over streamable HTTP. It keeps no session, so any replica answers any call."""

import sys
from importlib.metadata import version

from mcp.server import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.types import Receive, Scope, Send

from intake_desk_service.api.protocols.mcp.tools import Tools
from intake_desk_service.api.protocols.report import NAME, PURPOSE, TITLE
from intake_desk_service.api.protocols.session import Session

VERSION = version("intake-desk")


async def serve(scope: Scope, receive: Receive, send: Send) -> None:
    """Each call has a server of its own, because what it says of itself depends on the caller's scope."""
    session = Session.of(scope)
    tools = Tools(session)
    server = Server(
        NAME,
        title=TITLE,
        version=VERSION,
        instructions=f"{PURPOSE}\n{tools.roster}",
        on_list_tools=tools.listing,
        on_call_tool=tools.call,
    )
    # The guard has already checked the host and the origin, and counts the body.
    transport = StreamableHTTPSessionManager(server, stateless=True, max_request_body_size=sys.maxsize)
    async with transport.run():
        await transport.handle_request(scope, receive, send)
