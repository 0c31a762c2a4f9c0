"""Access tokens by OAuth2 client credentials."""

import asyncio
import math
import time

import httpx
from pydantic import BaseModel, Field, ValidationError

from intake_desk_service.models.http.bodies import read_start
from intake_desk_service.models.http.failures import ServerError
from intake_desk_service.models.settings import OAuthSettings

_RENEW_EARLY_SECONDS = 30


class NoToken(Exception):
    """Reads after "The model …"."""

    def __init__(self, what: str, *, retryable: bool = False, retry_after: float | None = None) -> None:
        super().__init__(f"got no OAuth2 token: {what}")
        self.retryable = retryable
        self.retry_after = retry_after


class _Grant(BaseModel):
    access_token: str = Field(pattern=r"^[!-~]+$")
    expires_in: float | None = None


class AccessTokens:
    def __init__(self, settings: OAuthSettings, client: httpx.AsyncClient) -> None:
        self._settings = settings
        self._client = client
        self._lock = asyncio.Lock()
        self._token = ""
        self._renew_at = 0.0

    async def get(self, *, rejected: str | None = None) -> str:
        """A live token. Calls that find the same one expired or rejected share a single renewal."""
        async with self._lock:
            if not self._token or self._token == rejected or time.monotonic() >= self._renew_at:
                self._token = ""
                asked_at = time.monotonic()
                grant = await self._ask()
                life = grant.expires_in or math.inf
                self._token = grant.access_token
                self._renew_at = asked_at + life - min(_RENEW_EARLY_SECONDS, life / 2)
            return self._token

    async def _ask(self) -> _Grant:
        settings = self._settings
        form = {
            "grant_type": "client_credentials",
            "client_id": settings.client_id,
            "client_secret": settings.client_secret.get_secret_value(),
        }
        if settings.scope:
            form["scope"] = settings.scope
        request = self._client.build_request("POST", settings.token_url, data=form)
        endpoint = f"{request.url.netloc.decode()}{request.url.path}"
        try:
            response = await self._client.send(request, stream=True)
            body = await read_start(response)
        except httpx.HTTPError as error:
            raise NoToken(f"{endpoint} cannot be reached ({type(error).__name__})", retryable=True) from None
        if not response.is_success:
            refusal = ServerError.of(body, response)
            is_denied = response.status_code in (400, 401, 403)
            what = "rejected the client id, secret or scope" if is_denied else "failed"
            raise NoToken(
                f"{endpoint} {what} (HTTP {response.status_code}). The server said: {refusal.text or 'nothing'}",
                retryable=refusal.retryable,
                retry_after=refusal.retry_after,
            )
        try:
            return _Grant.model_validate_json(body)
        except ValidationError:
            raise NoToken(f"the reply from {endpoint} has no access_token; check token_url") from None
