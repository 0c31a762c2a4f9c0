"""One attempt at a reply: checked, priced, and explained when it fails."""

import ssl
from abc import ABC, abstractmethod
from collections.abc import Callable
from decimal import Decimal

import httpx

from intake_desk_service.domain.conversation import AssistantMessage, UserMessage
from intake_desk_service.domain.usage import Tokens
from intake_desk_service.models.http.chat import Attempt, Chat
from intake_desk_service.models.http.endpoint import Endpoint
from intake_desk_service.models.http.failures import BadReply, CutShort, ServerError, without_secrets
from intake_desk_service.models.http.oauth import NoToken
from intake_desk_service.models.http.text import ReplyText
from intake_desk_service.models.http.text_calls import with_written_calls
from intake_desk_service.models.http.token_counts import require_whole_prompt
from intake_desk_service.models.prices import Prices
from intake_desk_service.models.protocol import ModelError, Prompt, Reply, ToolSpec
from intake_desk_service.models.settings import ModelSettings

FAILURES = (ServerError, BadReply, NoToken, httpx.HTTPError, TimeoutError)
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError, httpx.UnsupportedProtocol)
_PING = ToolSpec("ping", "Does nothing.", {"type": "object", "properties": {"text": {"type": "string"}}})


class HttpModel(ABC):
    def __init__(self, settings: ModelSettings, prices: Prices) -> None:
        self._settings = settings
        self._prices = prices
        self._priced_name = self.name if prices.is_configured(self.name) else settings.priced_as or self.name
        self._endpoint = Endpoint(settings)
        self._starts_in_thought = False

    @property
    def name(self) -> str:
        return self._settings.name

    def price(self, tokens: Tokens) -> Decimal | None:
        if tokens.service_tier is None and (asked := self._settings.service_tier):
            tokens = tokens.model_copy(update={"service_tier": asked})
        return self._prices.cost(self._priced_name, tokens, self._settings.base_url)

    @abstractmethod
    def input_bound(self, prompt: Prompt) -> int: ...

    async def complete(self, prompt: Prompt, on_text: Callable[[str], None]) -> Reply:
        chat = Chat.of(prompt)
        attempt = Attempt(ReplyText(on_text, starts_in_thought=self._starts_in_thought))
        try:
            message = self._checked(await self._exchange(chat, attempt), chat, attempt.tokens)
        except FAILURES as failure:
            # Not chained: the cause may quote a secret, and tracebacks are logged.
            raise self._error(failure, attempt) from None
        self._starts_in_thought = attempt.text.starts_in_thought
        if not message.calls:
            attempt.text.show_the_rest(message.text)
        usd = attempt.usd
        if usd is None or self._prices.is_configured(self._priced_name):
            usd = self.price(attempt.tokens) if attempt.tokens else None
        return Reply(message, attempt.tokens, usd)

    async def check(self, max_output_tokens: int) -> None:
        """Makes one short call with a tool: a list of models proves neither the key nor that tools are on."""
        attempt = Attempt(ReplyText(lambda _: None))
        try:
            await self._exchange(Chat("", [UserMessage(text="Say OK.")], [_PING], max_output_tokens), attempt)
        except CutShort:
            return
        except FAILURES as failure:
            raise self._error(failure, attempt) from None

    async def aclose(self) -> None:
        await self._endpoint.aclose()

    @abstractmethod
    async def _exchange(self, chat: Chat, attempt: Attempt) -> AssistantMessage:
        """Sends the call and reads its reply, or raises one of `FAILURES`."""

    def _checked(self, message: AssistantMessage, chat: Chat, tokens: Tokens | None) -> AssistantMessage:
        if tokens and self._settings.detect_truncation:
            require_whole_prompt(chat, tokens.input)
        if not message.text and not message.calls:
            raise BadReply("sent an empty reply")
        return with_written_calls(message, chat)

    def _error(self, failure: Exception, attempt: Attempt) -> ModelError:
        what, retryable = self._describe(failure)
        what = without_secrets(what, [*self._settings.secrets(), *attempt.access_tokens])
        host = httpx.URL(self._settings.base_url).netloc.decode()
        return ModelError(
            f'The model "{self.name}" at {host} {what}{"" if what.endswith((".", "…")) else "."}',
            retryable=retryable,
            retry_after=failure.retry_after if isinstance(failure, ServerError | NoToken) else None,
            billable=attempt.billable and not isinstance(failure, _NEVER_SENT),
            tokens=attempt.tokens,
        )

    def _describe(self, failure: Exception) -> tuple[str, bool]:
        settings = self._settings
        match failure:
            case ServerError():
                key = "API key" if settings.api_key or settings.headers else ""
                return failure.explain("OAuth2 token" if settings.oauth else key), failure.retryable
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
