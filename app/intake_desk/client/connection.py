"""HTTP calls to a desk, with retries. Only `Connection`'s abstract methods differ between the two clients."""

import ipaddress
import os
import random
import ssl
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Mapping
from typing import Any, TypedDict, Unpack

import anyio
import httpx
from httpx_sse import EventSource

from intake_desk.errors import DeskError

DEFAULT_URL = "http://127.0.0.1:8000"
RETRIED = (408, 429, 502, 503, 504)
STREAM_RETRIES = 15
LONGEST_WAIT_SECONDS = 30
"""A refusal that asks for a longer wait is raised."""


class ConnectionOptions(TypedDict, total=False):
    on_behalf_of: str
    headers: Mapping[str, str]
    timeout: float
    """The longest silence, in seconds. It must be above the desk's `wait_seconds`."""
    retries: int
    verify: ssl.SSLContext


class Connection(ABC):
    def __init__(self, url: str | None, api_key: str | None, **options: Unpack[ConnectionOptions]) -> None:
        self.url = _checked_url(url or os.environ.get("DESK_URL") or DEFAULT_URL)
        self._retries = options.get("retries", 8)
        key = (os.environ.get("DESK_API_KEY", "") if api_key is None else api_key).strip()
        if not (key.isascii() and key.isprintable()):
            raise DeskError("The API key holds characters that no key has. Copy it again.")
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        if person := options.get("on_behalf_of"):
            headers["On-Behalf-Of"] = person
        self._http = self._open(
            base_url=self.url,
            headers=httpx.Headers({**headers, **options.get("headers", {})}, encoding="utf-8"),
            timeout=httpx.Timeout(options.get("timeout", 90), connect=10),
            verify=options.get("verify", True),
            # The environment's proxy cannot reach this machine's loopback.
            trust_env=not _is_loopback(self.url.host),
        )

    async def call(self, method: str, path: str, *, stream: bool = False, **options: Any) -> httpx.Response:
        """Every call that a client makes is safe to repeat. A stream's lasts through a restart of the desk."""
        retries = max(self._retries, STREAM_RETRIES) if stream else self._retries
        request = self._http.build_request(method, path, **options)
        attempt = 0
        while True:
            wait = min(0.25 * 2**attempt, 4) * random.uniform(1, 1.25)
            try:
                reply = await self.send(request, stream=stream)
                if reply.is_success:
                    return reply
                await self.read(reply)
            except httpx.TransportError as fault:
                error = DeskError(f"Cannot reach a desk at {self.url}: {str(fault) or type(fault).__name__}")
            else:
                error = _refusal(reply)
                asked = reply.headers.get("retry-after", "")
                wait = max(wait, int(asked)) if asked.isdecimal() else wait
            if attempt >= retries or error.status not in (None, *RETRIED) or wait > LONGEST_WAIT_SECONDS:
                raise error
            attempt += 1
            await self.sleep(wait)

    @abstractmethod
    def _open(self, **options: Any) -> httpx.Client | httpx.AsyncClient: ...

    @abstractmethod
    async def send(self, request: httpx.Request, *, stream: bool) -> httpx.Response: ...

    @abstractmethod
    async def read(self, reply: httpx.Response) -> None: ...

    @abstractmethod
    def messages(self, reply: httpx.Response) -> AsyncGenerator[str]:
        """The data of each server-sent event. It closes the reply."""

    @abstractmethod
    async def sleep(self, seconds: float) -> None: ...

    @abstractmethod
    async def close(self) -> None: ...


class AsyncConnection(Connection):
    _http: httpx.AsyncClient

    def _open(self, **options: Any) -> httpx.AsyncClient:
        return httpx.AsyncClient(**options)

    async def send(self, request: httpx.Request, *, stream: bool) -> httpx.Response:
        return await self._http.send(request, stream=stream)

    async def read(self, reply: httpx.Response) -> None:
        await reply.aread()

    async def messages(self, reply: httpx.Response) -> AsyncGenerator[str]:
        try:
            async for message in EventSource(reply).aiter_sse():
                yield message.data
        finally:
            await reply.aclose()

    async def sleep(self, seconds: float) -> None:
        await anyio.sleep(seconds)

    async def close(self) -> None:
        await self._http.aclose()


class BlockingConnection(Connection):
    """Its coroutines block and never suspend, so they run with no event loop."""

    _http: httpx.Client

    def _open(self, **options: Any) -> httpx.Client:
        return httpx.Client(**options)

    async def send(self, request: httpx.Request, *, stream: bool) -> httpx.Response:
        return self._http.send(request, stream=stream)

    async def read(self, reply: httpx.Response) -> None:
        reply.read()

    async def messages(self, reply: httpx.Response) -> AsyncGenerator[str]:
        try:
            for message in EventSource(reply).iter_sse():
                yield message.data
        finally:
            reply.close()

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)  # noqa: ASYNC251

    async def close(self) -> None:
        self._http.close()


def not_a_desk(reply: httpx.Response) -> DeskError:
    advice = "Check that the URL is a desk's."
    return DeskError(f"{reply.url} answered {reply.status_code}, and not as a desk does. {advice}", reply.status_code)


def _refusal(reply: httpx.Response) -> DeskError:
    try:
        return DeskError(str(reply.json()["detail"]), reply.status_code)
    except (ValueError, LookupError, TypeError):
        return not_a_desk(reply)


def _checked_url(text: str) -> httpx.URL:
    try:
        url = httpx.URL(text.strip())
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise DeskError(f'"{text}" is not an http:// or https:// URL, such as {DEFAULT_URL}.')
    return url


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return f".{host}".endswith(".localhost")
