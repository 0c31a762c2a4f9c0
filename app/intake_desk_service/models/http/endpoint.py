"""A model's server: its connections, credentials and timeouts."""

from collections.abc import Mapping

import httpx

from intake_desk_service.models.http.bodies import read_start
from intake_desk_service.models.http.chat import Attempt
from intake_desk_service.models.http.oauth import AccessTokens
from intake_desk_service.models.settings import ModelSettings
from intake_desk_service.transport import Transport

_KEY_HEADERS = {"anthropic": "x-api-key", "gemini": "x-goog-api-key"}


class Endpoint:
    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        self._transport = Transport(settings.tls())
        self._client = httpx.AsyncClient(
            headers=settings.plain_headers(), transport=self._transport, timeout=settings.timeout
        )
        self._access = AccessTokens(settings.oauth, self._client) if settings.oauth else None
        self._headers = self._client.headers.copy()
        # Uncompressed, so that no proxy holds a stream back and the limit on size counts what is read.
        self._headers.update({"content-type": "application/json", "accept-encoding": "identity"})
        if settings.api_key:
            key, header = settings.api_key.get_secret_value(), _KEY_HEADERS.get(settings.api)
            self._headers[header or "authorization"] = key if header else f"Bearer {key}"
        self._reuses_connections = False

    async def post(
        self, url: httpx.URL, body: bytes, attempt: Attempt, *, streams: bool, headers: Mapping[str, str] = {}
    ) -> httpx.Response:
        """The response, with its body unread. A rejected OAuth2 token is renewed once in an attempt."""
        settings = self._settings
        timeouts = {"connect": settings.connect_timeout, "read": settings.idle_timeout if streams else None}
        request = httpx.Request("POST", url, headers=self._headers, content=body, extensions={"timeout": timeouts})
        for name, value in headers.items():
            request.headers.setdefault(name, value)
        if self._access and not attempt.access_tokens:
            attempt.access_tokens.append(await self._access.get())
        response = await self._send(request, attempt)
        if self._access and response.status_code == 401 and len(attempt.access_tokens) == 1:
            await read_start(response)
            attempt.access_tokens.append(await self._access.get(rejected=attempt.access_tokens[0]))
            return await self.post(url, body, attempt, streams=streams, headers=headers)
        return response

    async def aclose(self) -> None:
        await self._client.aclose()

    async def _send(self, request: httpx.Request, attempt: Attempt) -> httpx.Response:
        if not self._reuses_connections:
            request.headers["connection"] = "close"
        if attempt.access_tokens:
            request.headers["authorization"] = f"Bearer {attempt.access_tokens[-1]}"
        attempt.billable = True
        # Past the client, whose cookies, redirects and logging a model call has no use for.
        response = await self._transport.handle_async_request(request)
        response.request = request
        attempt.billable = response.is_success
        # llama.cpp promises keep-alive and then hangs up after a stream, under the call that follows it.
        self._reuses_connections = "llama.cpp" not in response.headers.get("server", "")
        return response
