"""The HTTP transport that reaches other services, through the environment's proxy."""

import ipaddress
import ssl
import urllib.request
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager

import httpx


def proxy_for(url: httpx.URL) -> str | None:
    """The proxy that the environment sets for this URL. Loopback never has one."""
    try:
        address = ipaddress.ip_address(url.host)
        local = address.is_loopback or address.is_unspecified
    except ValueError:
        local = f".{url.host}".rstrip(".").endswith(".localhost")
    if local:
        return None
    proxies = urllib.request.getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or urllib.request.proxy_bypass(url.netloc.decode()):
        return None
    if "://" in proxy and not proxy.lower().startswith(("http://", "https://")):
        raise httpx.ProxyError("The environment sets a proxy that is not an HTTP one.")
    return proxy if "://" in proxy else f"http://{proxy}"


class Transport(httpx.AsyncBaseTransport):
    """httpx's own pool rescans every connection for each request, which costs more than the request under load."""

    # Admission bounds the calls in flight; a second bound here would starve quick calls behind slow streams.
    # Idle connections are dropped before the 5 s at which uvicorn and llama.cpp close theirs.
    _LIMITS = httpx.Limits(max_connections=None, keepalive_expiry=4)

    def __init__(self, tls: ssl.SSLContext | bool) -> None:
        from httpx_aiohttp import AiohttpTransport

        self._tls = tls
        self._open = AiohttpTransport
        self._pools: dict[tuple[str, bytes], AiohttpTransport] = {}

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        origin = request.url.scheme, request.url.netloc
        if origin not in self._pools:
            proxy = proxy_for(request.url)
            # Loading the trusted certificates takes tens of milliseconds, and plain HTTP has no use for them.
            plain = request.url.scheme == "http" and not proxy
            self._pools[origin] = self._open(
                verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if plain else self._tls,
                limits=self._LIMITS,
                proxy=httpx.Proxy(proxy) if proxy else None,
            )
        with _as_httpx_errors():
            response = await self._pools[origin].handle_async_request(request)
        assert isinstance(response.stream, httpx.AsyncByteStream)
        response.stream = _Body(response.stream)
        return response

    async def aclose(self) -> None:
        while self._pools:
            await self._pools.popitem()[1].aclose()


class _Body(httpx.AsyncByteStream):
    def __init__(self, stream: httpx.AsyncByteStream) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        with _as_httpx_errors():
            async for piece in self._stream:
                yield piece

    async def aclose(self) -> None:
        await self._stream.aclose()


@contextmanager
def _as_httpx_errors() -> Iterator[None]:
    """Keeps httpx's promise that `ConnectError` means that nothing was sent.

    httpx-aiohttp also raises it for a connection lost after sending, when a write may have happened.
    """
    import aiohttp

    try:
        yield
    except httpx.ConnectError as error:
        if isinstance(error.__cause__, aiohttp.ClientConnectorError):
            raise
        raise httpx.ReadError(str(error) or "The connection was lost.") from error.__cause__
    except (aiohttp.ClientError, aiohttp.http.HttpProcessingError) as error:
        raise httpx.RemoteProtocolError("The server's reply is not valid HTTP.") from error
