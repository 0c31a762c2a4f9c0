"""Sends the SDKs' requests through the desk's endpoint, for the same credentials, proxies and limits as any model."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from contextvars import ContextVar

import httpx
import httpx2

from intake_desk_service.models.http.bodies import pieces_of, read_start
from intake_desk_service.models.http.chat import Attempt
from intake_desk_service.models.http.endpoint import Endpoint
from intake_desk_service.models.settings import ModelSettings

current_attempt: ContextVar[Attempt] = ContextVar("current_attempt")

_PASSED_ON = ("anthropic-version", "anthropic-beta")
"""Of an SDK's headers. The rest could hold a key or an account that it found in the environment."""


class EndpointTransport(httpx2.AsyncBaseTransport):
    def __init__(self, endpoint: Endpoint, settings: ModelSettings) -> None:
        self._endpoint = endpoint
        self._streams = settings.stream
        self._query = httpx.URL(settings.base_url).params.merge(settings.query)

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        response = await self._endpoint.post(
            httpx.URL(str(request.url)).copy_merge_params(self._query),
            await request.aread(),
            current_attempt.get(),
            streams=self._streams,
            headers={name: request.headers[name] for name in _PASSED_ON if name in request.headers},
        )
        # The body is handed over decoded, and perhaps cut.
        headers = {name: value for name, value in response.headers.items() if not name.startswith("content-")}
        headers["content-type"] = response.headers.get("content-type", "application/json")
        if response.is_success:
            return httpx2.Response(response.status_code, headers=headers, stream=_Body(response))
        return httpx2.Response(response.status_code, headers=headers, content=await read_start(response))


class _Body(httpx2.AsyncByteStream):
    def __init__(self, response: httpx.Response) -> None:
        self._response = response

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async with aclosing(self._response), aclosing(pieces_of(self._response)) as pieces:
            async for piece in pieces:
                yield piece

    async def aclose(self) -> None:
        await self._response.aclose()
