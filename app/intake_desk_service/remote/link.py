"""HTTP to a remote: its credentials, what tells it where a call comes from, and the limit on what it sends back."""

import json
import re
from collections.abc import AsyncIterable, AsyncIterator, Iterator, Mapping
from contextlib import AsyncExitStack, contextmanager
from http.cookiejar import DefaultCookiePolicy

import httpx

from intake_desk_service.domain.trace import traceparent
from intake_desk_service.engine.adapter import Subtask
from intake_desk_service.remote.faults import Unusable, fault_of, of_status, quoted
from intake_desk_service.settings.specialists import RemoteSettings

CONNECT_SECONDS = 5
UNCOMPRESSED = ("Accept-Encoding", "identity")
"""The limit counts bytes as they arrive, and a compressed reply could grow far past it."""
_END_OF_EVENT = re.compile(rb"\n\r?\n")


def open_client(entry: RemoteSettings, stack: AsyncExitStack, silence: float | None = None) -> httpx.AsyncClient:
    async def limit(response: httpx.Response) -> None:
        assert isinstance(response.stream, httpx.AsyncByteStream)
        response.stream = _Limited(response.stream, response.headers, entry.reply_bytes)

    client = entry.client(CONNECT_SECONDS)
    client.timeout = httpx.Timeout(silence, connect=CONNECT_SECONDS)
    client.headers.update([UNCOMPRESSED])
    client.event_hooks["response"].append(limit)
    # One caller's session cookie must not travel with another's question.
    client.cookies.jar.set_policy(DefaultCookiePolicy(allowed_domains=[]))
    stack.push_async_callback(client.aclose)
    return client


def lineage(subtask: Subtask) -> dict[str, str]:
    """Every kind sends these, so that a trace continues and a desk at the other end can refuse a cycle."""
    return {"traceparent": traceparent(subtask.intake, subtask.id), "Desk-Path": " ".join(subtask.desks)}


@contextmanager
def as_faults() -> Iterator[None]:
    try:
        yield
    except httpx.HTTPError as error:
        raise fault_of(error) from error


async def check_status(response: httpx.Response, entry: RemoteSettings) -> None:
    if response.is_success:
        return
    await response.aread()
    detail = "" if "html" in response.headers.get("content-type", "") else _detail(response.text)
    raise of_status(response.status_code, quoted(detail, entry), response.headers.get("retry-after", ""))


def too_large(limit: int) -> Unusable:
    return Unusable(f"Its reply is over the limit of {limit} bytes. Ask for less, or raise its reply_bytes setting.")


async def within(limit: int, pieces: AsyncIterable[bytes], headers: Mapping[str, str]) -> AsyncIterator[bytes]:
    """The body's pieces, while the whole of it, or each event of a stream, is within the limit."""
    if headers.get("content-encoding", "identity").lower() != "identity":
        raise Unusable("It compressed its reply, though it was asked not to.")
    streamed, size = "text/event-stream" in headers.get("content-type", ""), 0
    async for piece in pieces:
        sizes = [len(part) for part in (_END_OF_EVENT.split(piece) if streamed else [piece])]
        sizes[0] += size
        if max(sizes) > limit:
            raise too_large(limit)
        size = sizes[-1]
        yield piece


class _Limited(httpx.AsyncByteStream):
    def __init__(self, stream: httpx.AsyncByteStream, headers: Mapping[str, str], limit: int) -> None:
        self._stream, self._headers, self._limit = stream, headers, limit

    def __aiter__(self) -> AsyncIterator[bytes]:
        return within(self._limit, self._stream, self._headers)

    async def aclose(self) -> None:
        await self._stream.aclose()


def _detail(body: str) -> str:
    try:
        problem = json.loads(body)
    except (ValueError, RecursionError):
        return body
    said = (problem.get(field) for field in ("detail", "message", "error")) if isinstance(problem, dict) else ()
    return next((each for each in said if isinstance(each, str)), body)
