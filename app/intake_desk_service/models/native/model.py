"""One call to a provider's own API."""

import asyncio

import httpx
import httpx2
from pydantic_ai.direct import model_request, model_request_stream
from pydantic_ai.exceptions import ModelAPIError, ModelHTTPError, UnexpectedModelBehavior, UserError
from pydantic_ai.messages import ModelResponse, TextPart
from pydantic_ai.settings import ModelSettings as CallSettings
from pydantic_core import to_json

from intake_desk_service.domain.conversation import AssistantMessage
from intake_desk_service.models.http.chat import Attempt, Chat
from intake_desk_service.models.http.failures import CLOSED_EARLY, BadReply, ServerError, require_good_end
from intake_desk_service.models.http.model import FAILURES, HttpModel
from intake_desk_service.models.http.token_counts import most_tokens
from intake_desk_service.models.native.messages import history_of, message_of, new_text, parameters_of, tokens_of
from intake_desk_service.models.native.providers import library_model
from intake_desk_service.models.native.transport import EndpointTransport, current_attempt
from intake_desk_service.models.prices import Prices
from intake_desk_service.models.protocol import Prompt
from intake_desk_service.models.settings import ModelSettings

_ADDED_TOKENS = 700
"""For the instructions that a provider and the library put before the desk's own."""
_TURN_TOKENS = 20


class NativeModel(HttpModel):
    def __init__(self, settings: ModelSettings, prices: Prices) -> None:
        super().__init__(settings, prices)
        transport = EndpointTransport(self._endpoint, settings)
        self._model = library_model(settings, httpx2.AsyncClient(transport=transport, timeout=None, trust_env=False))
        self._echo_key = f"{settings.api}:{settings.name}"

    def input_bound(self, prompt: Prompt) -> int:
        turns: list[object] = [prompt.instructions]
        for message in prompt.messages:
            if isinstance(message, AssistantMessage) and message.calls:
                calls = [[call.id, call.name, call.arguments] for call in message.calls]
                turns.append(message.echo.get(self._echo_key) or [message.text, calls])
            else:
                turns.append(message.text)
        return most_tokens(turns, prompt.tools) + _TURN_TOKENS * len(turns) + _ADDED_TOKENS

    async def _exchange(self, chat: Chat, attempt: Attempt) -> AssistantMessage:
        previous = current_attempt.set(attempt)
        try:
            async with asyncio.timeout(self._settings.timeout):
                response = await (self._streamed if self._settings.stream else self._whole)(chat, attempt)
        except Exception as error:  # An SDK raises whatever a reply that it did not expect makes it raise.
            raise _as_failure(error) from None
        finally:
            current_attempt.reset(previous)
        own_reason = (response.provider_details or {}).get("finish_reason", "")
        if not response.finish_reason and not own_reason:
            raise BadReply(CLOSED_EARLY)
        require_good_end(f"{response.finish_reason or ''} {own_reason}".strip().lower())
        return message_of(response, attempt.text.whole(), chat.call_ids(), self._echo_key)

    async def _whole(self, chat: Chat, attempt: Attempt) -> ModelResponse:
        response = await model_request(
            self._model,
            history_of(chat, self._echo_key),
            model_settings=CallSettings(max_tokens=chat.max_output_tokens),
            model_request_parameters=parameters_of(chat),
        )
        attempt.tokens = tokens_of(response)
        attempt.text.add("".join(part.content for part in response.parts if isinstance(part, TextPart)))
        return response

    async def _streamed(self, chat: Chat, attempt: Attempt) -> ModelResponse:
        async with model_request_stream(
            self._model,
            history_of(chat, self._echo_key),
            model_settings=CallSettings(max_tokens=chat.max_output_tokens),
            model_request_parameters=parameters_of(chat),
        ) as stream:
            try:
                async for event in stream:
                    attempt.text.add(new_text(event))
            finally:
                response = stream.get()
                attempt.tokens = tokens_of(response)
        return response


def _as_failure(error: Exception) -> Exception:
    """One of `FAILURES`, so that every API's errors are retried, counted and worded alike."""
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, FAILURES):
            return cause
        cause = cause.__cause__
    match error:
        case ModelHTTPError():
            body = error.body.encode() if isinstance(error.body, str) else to_json(error.body, fallback=str)
            return ServerError.of(body, httpx.Response(error.status_code, headers=error.headers))
        case UnexpectedModelBehavior():
            return BadReply(f"sent something that is not a reply; check base_url and api ({error.message})")
        case ModelAPIError():
            return ServerError.of(to_json(error.body or error.message, fallback=str))
        case UserError():
            return BadReply(f"cannot take this call: {error}", retryable=False)
    return BadReply(f"sent something that is not a reply; check base_url and api ({type(error).__name__})")
