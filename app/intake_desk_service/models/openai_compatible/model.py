"""One chat completion, sent again in another form when its server says which."""

import asyncio
from contextlib import aclosing

import httpx
import structlog

from intake_desk_service.domain.conversation import AssistantMessage
from intake_desk_service.models.http.bodies import read_start
from intake_desk_service.models.http.chat import Attempt, Chat
from intake_desk_service.models.http.failures import ServerError
from intake_desk_service.models.http.model import HttpModel
from intake_desk_service.models.http.token_counts import most_tokens
from intake_desk_service.models.openai_compatible.quirks import Quirk, quirk_in
from intake_desk_service.models.openai_compatible.reading import Reader
from intake_desk_service.models.openai_compatible.reply import Assembly
from intake_desk_service.models.openai_compatible.request import body_of, messages_of
from intake_desk_service.models.prices import Prices
from intake_desk_service.models.protocol import Prompt
from intake_desk_service.models.settings import ModelSettings

_LINGER_SECONDS = 0.25
"""How long to wait after [DONE] for the body's end, without which the connection cannot be used again."""

log = structlog.get_logger()


class OpenAICompatibleModel(HttpModel):
    def __init__(self, settings: ModelSettings, prices: Prices) -> None:
        super().__init__(settings, prices)
        self._url = settings.chat_url()
        self._quirks: frozenset[Quirk] = frozenset()

    def input_bound(self, prompt: Prompt) -> int:
        return most_tokens(messages_of(Chat.of(prompt), self.name, frozenset()), prompt.tools)

    async def _exchange(self, chat: Chat, attempt: Attempt) -> AssistantMessage:
        assembly = Assembly([tool.name for tool in chat.tools], attempt)
        try:
            async with asyncio.timeout(self._settings.timeout) as deadline:

                def linger() -> None:
                    deadline.reschedule(asyncio.get_running_loop().time() + _LINGER_SECONDS)

                async with aclosing(await self._accepted(chat, attempt)) as response:
                    await Reader(assembly).read(response, linger)
        except (TimeoutError, httpx.TransportError):
            # A reply that was finished and paid for is not thrown away because its connection ended badly.
            if not assembly.ended:
                raise
        return assembly.message(self.name, chat.call_ids())

    async def _accepted(self, chat: Chat, attempt: Attempt) -> httpx.Response:
        """Sends the call until it is accepted. Each quirk is tried once, so the loop ends."""
        quirks = self._quirks
        while True:
            streams = self._settings.stream and Quirk.NO_STREAM not in quirks
            body = body_of(chat, self._settings, quirks, streams=streams)
            response = await self._endpoint.post(self._url, body, attempt, streams=streams)
            if response.is_success:
                # Kept only once they have worked, so that one odd error changes nothing for later calls.
                for learnt in quirks - self._quirks:
                    log.info("model_call_adapted", model=self.name, change=learnt.name.lower())
                self._quirks |= quirks
                return response
            error = ServerError.of(await read_start(response), response)
            if not (quirk := quirk_in(error, quirks)):
                raise error
            quirks |= {quirk}
