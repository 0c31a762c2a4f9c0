"""A session with an MCP server, opened when it is first needed and again after it is lost."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from typing import TypeVar

import httpx
import httpx2
import structlog
from mcp import Client, MCPError, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import ConnectionClosedError, SessionNotFoundError
from mcp.types import INVALID_PARAMS, METHOD_NOT_FOUND

from intake_desk_service.remote import link
from intake_desk_service.remote.faults import Fault, Refused, Unreached, Unusable, of_status, quoted, unreached
from intake_desk_service.settings.specialists import McpSettings
from intake_desk_service.transport import proxy_for

Result = TypeVar("Result")

OPEN_SECONDS = 20

log = structlog.get_logger()


class Connection:
    """The SDK's client must be entered and left by one task, and fails that task, so each session has its own."""

    def __init__(self, entry: McpSettings, tls: ssl.SSLContext, headers: Mapping[str, str]) -> None:
        self._entry = entry
        self._tls = tls
        self._headers = headers
        self._session: _Session | None = None
        self._ending: set[asyncio.Task[None]] = set()
        self._calls = 0
        self._retired = False

    @property
    def is_open(self) -> bool:
        return self._session is not None and not self._session.task.done()

    async def call(self, work: Callable[[Client], Awaitable[Result]]) -> Result:
        """Raises only a `Fault`."""
        self._calls += 1
        try:
            if self._session is None or self._session.task.done():
                self._session = _Session(self._entry, self._tls, self._headers)
            session = self._session
            client = await session.client()
            try:
                return await work(client)
            except Exception as error:
                if session is self._session and (isinstance(error, _LOST) or session.task.done()):
                    self._end()
                raise session.fault(error) from error
        finally:
            self._calls -= 1
            if self._retired and not self._calls:
                self._end()

    def retire(self) -> None:
        """Closes it once the calls in flight have ended: a write is let finish even when its delegation is stopped."""
        self._retired = True
        if not self._calls:
            self._end()

    async def aclose(self) -> None:
        self._end()
        if self._ending:
            await asyncio.wait(self._ending)

    def _end(self) -> None:
        if session := self._session:
            self._session = None
            session.close()
            self._ending.add(session.task)
            session.task.add_done_callback(self._ending.discard)


_LOST = (ConnectionClosedError, SessionNotFoundError)


class _Session:
    def __init__(self, entry: McpSettings, tls: ssl.SSLContext, headers: Mapping[str, str]) -> None:
        self._entry = entry
        self._opened = asyncio.Event()
        self._closing = asyncio.Event()
        self._client: Client | None = None
        self._failure = "Its session was closed."
        self._on_the_wire: Fault | None = None
        """What the SDK would hide behind a general error."""
        self.task = asyncio.create_task(self._hold(tls, headers))
        self.task.add_done_callback(lambda _: self._opened.set())

    async def client(self) -> Client:
        await self._opened.wait()
        if self._client is None:
            raise Unreached(self._failure)
        return self._client

    def close(self) -> None:
        self._closing.set()
        if not self._opened.is_set():
            self.task.cancel()

    def fault(self, error: BaseException) -> Fault:
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        if isinstance(self._on_the_wire, Unusable):
            return self._on_the_wire
        if isinstance(error, _NOT_SENT) or isinstance(error.__cause__, _NOT_SENT):
            return unreached(error)
        if isinstance(error, ConnectionClosedError):
            return Fault("The connection to its server was lost.")
        if isinstance(error, SessionNotFoundError):
            return Unreached("Its server has forgotten the session.")
        if isinstance(error, MCPError):
            said = f"Its server answered: {quoted(error.message, self._entry)}"
            return Refused(said) if error.code in (INVALID_PARAMS, METHOD_NOT_FOUND) else Fault(said)
        log.warning("mcp_failed", exc_info=error)
        return Fault(f"Its server's reply could not be used ({type(error).__name__}).")

    async def _hold(self, tls: ssl.SSLContext, headers: Mapping[str, str]) -> None:
        try:
            async with asyncio.timeout(OPEN_SECONDS) as opening, self._connected(tls, headers) as client:
                opening.reschedule(None)
                self._client, self._on_the_wire = client, None
                self._opened.set()
                await self._closing.wait()
        except TimeoutError:
            self._failure = f"Its server did not answer within {OPEN_SECONDS} s."
        except OSError as error:
            self._failure = f"Its command cannot be run: {error.strerror}."
        except Exception as error:
            self._failure = str(self._on_the_wire or self.fault(error))
        finally:
            self._client = None

    @asynccontextmanager
    async def _connected(self, tls: ssl.SSLContext, headers: Mapping[str, str]) -> AsyncIterator[Client]:
        entry = self._entry
        async with AsyncExitStack() as stack:
            if entry.url:
                http = httpx2.AsyncClient(
                    headers=dict([*entry.plain_headers().items(), *headers.items(), link.UNCOMPRESSED]),
                    timeout=httpx2.Timeout(None, connect=link.CONNECT_SECONDS),
                    verify=tls,
                    proxy=proxy_for(httpx.URL(entry.url)),
                    trust_env=False,
                    event_hooks={"response": [self._inspect]},
                )
                await stack.enter_async_context(http)
                transport = streamable_http_client(
                    entry.url, http_client=http, max_sse_event_size=None, keep_open_on_network_error=True
                )
            else:
                env = {name: value.get_secret_value() for name, value in entry.env.items()}
                transport = stdio_client(
                    StdioServerParameters(command=entry.command or "", args=list(entry.args), env=env, cwd=entry.cwd)
                )
            # A result that does not match its declared shape is still the result of something that was done.
            yield await stack.enter_async_context(Client(transport, cache=None, validate_tool_results=False))

    async def _inspect(self, response: httpx2.Response) -> None:
        if response.request.method == "POST" and response.status_code >= 300:
            self._on_the_wire = of_status(response.status_code)
        assert isinstance(response.stream, httpx2.AsyncByteStream)
        response.stream = _Limited(response.stream, self._limited(response.stream, response.headers))

    async def _limited(self, stream: httpx2.AsyncByteStream, headers: Mapping[str, str]) -> AsyncIterator[bytes]:
        try:
            async for piece in link.within(self._entry.reply_bytes, stream, headers):
                yield piece
        except Unusable as fault:
            self._on_the_wire = fault
            raise httpx2.ReadError(str(fault)) from None


_NOT_SENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError)


class _Limited(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream, pieces: AsyncIterator[bytes]) -> None:
        self._stream, self._pieces = stream, pieces

    def __aiter__(self) -> AsyncIterator[bytes]:
        return self._pieces

    async def aclose(self) -> None:
        await self._stream.aclose()
