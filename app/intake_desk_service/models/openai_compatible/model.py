"""One attempt at a chat completion."""

import asyncio
import ssl
from collections.abc import Callable
from contextlib import aclosing
from dataclasses import dataclass, field
from decimal import Decimal

import httpx

from intake_desk_service.domain.conversation import UserMessage
from intake_desk_service.domain.usage import Tokens
from intake_desk_service.models.openai_compatible.failures import Complaint, without_secrets
from intake_desk_service.models.openai_compatible.oauth import AccessTokens, NoToken
from intake_desk_service.models.openai_compatible.quirks import Quirk, quirk_in
from intake_desk_service.models.openai_compatible.reading import Reader, read_start
from intake_desk_service.models.openai_compatible.reply import Assembly, BadReply, CutShort
from intake_desk_service.models.openai_compatible.request import Chat
from intake_desk_service.models.openai_compatible.settings import ModelSettings
from intake_desk_service.models.prices import Prices
from intake_desk_service.models.protocol import ModelError, Prompt, Reply, ToolSpec

_LINGER_SECONDS = 0.25
"""How long to wait after [DONE] for the body's end, without which the connection cannot be used again."""
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError, httpx.UnsupportedProtocol)
_FAILURES = (Complaint, BadReply, NoToken, httpx.HTTPError, TimeoutError)


@dataclass
class _Attempt:
    assembly: Assembly
    billable: bool = False
    """The server has the call, and has not refused it."""
    access_tokens: list[str] = field(default_factory=list)


class OpenAICompatibleModel:
    def __init__(self, settings: ModelSettings, prices: Prices) -> None:
        self._settings = settings
        self._prices = prices
        self._url = settings.chat_url()
        self._client = settings.client(settings.timeout)
        self._access = AccessTokens(settings.oauth, self._client) if settings.oauth else None
        self._quirks: frozenset[Quirk] = frozenset()
        self._reuses_connections = False
        self._headers = self._client.headers.copy()
        # Uncompressed, so that no proxy holds a stream back and the limit on size counts what is read.
        self._headers.update({"content-type": "application/json", "accept-encoding": "identity"})
        if settings.api_key:
            self._headers["authorization"] = f"Bearer {settings.api_key.get_secret_value()}"

    @property
    def name(self) -> str:
        return self._settings.name

    def price(self, tokens: Tokens) -> Decimal | None:
        return self._prices.cost(self._priced_name, tokens, self._settings.base_url)

    @property
    def _priced_name(self) -> str:
        return self.name if self._prices.is_configured(self.name) else self._settings.priced_as or self.name

    def input_bound(self, prompt: Prompt) -> int:
        return _chat(prompt).input_bound(self.name)

    async def complete(self, prompt: Prompt, on_text: Callable[[str], None]) -> Reply:
        chat, attempt = _chat(prompt), _Attempt(Assembly([tool.name for tool in prompt.tools], on_text))
        try:
            await self._run(chat, attempt)
            message = attempt.assembly.message(self.name, chat.call_ids())
        except _FAILURES as failure:
            # Not chained: the cause may quote a secret, and tracebacks are logged.
            raise self._error(failure, attempt) from None
        tokens, usd = attempt.assembly.tokens, attempt.assembly.usd
        if usd is None or self._prices.is_configured(self._priced_name):
            usd = self.price(tokens) if tokens else None
        return Reply(message, tokens, usd)

    async def check(self) -> None:
        """Makes one tiny call with a tool: a list of models proves neither the key nor that tools are on."""
        tool = ToolSpec("ping", "Does nothing.", {"type": "object", "properties": {"text": {"type": "string"}}})
        attempt = _Attempt(Assembly([tool.name], lambda _: None))
        try:
            await self._run(Chat("", [UserMessage(text="Say OK.")], [tool], 16), attempt)
            attempt.assembly.message(self.name, ())
        except CutShort:
            return
        except _FAILURES as failure:
            raise self._error(failure, attempt) from None

    async def aclose(self) -> None:
        await self._client.aclose()

    async def _run(self, chat: Chat, attempt: _Attempt) -> None:
        reader = Reader(attempt.assembly)
        try:
            async with asyncio.timeout(self._settings.timeout) as deadline:

                def linger() -> None:
                    deadline.reschedule(asyncio.get_running_loop().time() + _LINGER_SECONDS)

                async with aclosing(await self._accepted(chat, attempt)) as response:
                    await reader.read(response, linger)
        except (TimeoutError, httpx.TransportError):
            # A reply that was finished and paid for is not thrown away because its connection ended badly.
            if not attempt.assembly.ended:
                raise

    async def _accepted(self, chat: Chat, attempt: _Attempt) -> httpx.Response:
        """Sends the call until it is accepted. Each quirk and a new token are tried once, so the loop ends."""
        quirks = self._quirks
        if self._access:
            attempt.access_tokens.append(await self._access.get())
        while True:
            attempt.billable = True
            response = await self._client.send(self._request(chat, quirks, attempt), stream=True)
            # llama.cpp promises keep-alive and then hangs up after a stream, under the call that follows it.
            self._reuses_connections = "llama.cpp" not in response.headers.get("server", "")
            if response.is_success:
                # Kept only once they have worked, so that one odd error changes nothing for later calls.
                self._quirks |= quirks
                return response
            attempt.billable = False
            async with aclosing(response):
                complaint = Complaint.of(await read_start(response), response)
            if self._access and complaint.status == 401 and len(attempt.access_tokens) == 1:
                attempt.access_tokens.append(await self._access.get(rejected=attempt.access_tokens[0]))
            elif quirk := quirk_in(complaint, quirks):
                quirks |= {quirk}
            else:
                raise complaint

    def _request(self, chat: Chat, quirks: frozenset[Quirk], attempt: _Attempt) -> httpx.Request:
        settings = self._settings
        streams = settings.stream and Quirk.NO_STREAM not in quirks
        timeouts = {"connect": settings.connect_timeout, "read": settings.idle_timeout if streams else None}
        request = httpx.Request(
            "POST",
            self._url,
            headers=self._headers,
            content=chat.body(settings, quirks),
            extensions={"timeout": timeouts},
        )
        if not self._reuses_connections:
            request.headers["connection"] = "close"
        if attempt.access_tokens:
            request.headers["authorization"] = f"Bearer {attempt.access_tokens[-1]}"
        return request

    def _error(self, failure: Exception, attempt: _Attempt) -> ModelError:
        what, retryable = self._describe(failure)
        message = f'The model "{self.name}" at {self._url.netloc.decode()} '
        what = without_secrets(what, [*self._settings.secrets(), *attempt.access_tokens])
        return ModelError(
            message + (what if what.endswith((".", "…")) else f"{what}."),
            retryable=retryable,
            retry_after=failure.retry_after if isinstance(failure, Complaint | NoToken) else None,
            billable=attempt.billable and not isinstance(failure, _NEVER_SENT),
            tokens=attempt.assembly.tokens,
        )

    def _describe(self, failure: Exception) -> tuple[str, bool]:
        settings = self._settings
        match failure:
            case Complaint():
                has_key = settings.api_key or settings.headers
                return failure.explain(
                    "OAuth2 token" if self._access else "API key" if has_key else ""
                ), failure.retryable
            case BadReply() | NoToken():
                return str(failure), failure.retryable
            case TimeoutError():
                return f"timed out: no complete reply in {settings.timeout:g} s", True
            case httpx.ConnectTimeout():
                return f"cannot be reached: no connection in {settings.connect_timeout:g} s", True
            case httpx.TimeoutException():
                return f"timed out: silent for {settings.idle_timeout:g} s", True
            case httpx.ConnectError() if isinstance(failure.__cause__, ssl.CertificateError):
                return "has a TLS certificate that is not trusted; set ca_bundle if it is your own", False
            case httpx.ProxyError():
                # The error's own text holds the proxy's URL, and so perhaps its password.
                return "cannot be reached through the proxy that the environment sets, which must be an HTTP one", True
            case httpx.ConnectError():
                return f"cannot be reached; check base_url and that the server is running ({failure})", True
            case _:
                return "dropped the connection before the reply was complete", True


def _chat(prompt: Prompt) -> Chat:
    return Chat(prompt.instructions, prompt.messages, prompt.tools, prompt.max_output_tokens)
