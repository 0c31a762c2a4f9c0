"""One admitted call: its body is counted on the way in, and its stream watched on the way out."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from intake_desk_service.api.guard.quotas import Streams
from intake_desk_service.api.problems import refused
from intake_desk_service.domain.refusal import Refusal, TooLarge

BODY_SECONDS = 60
"""How long a body may stall."""
PRIVATE = ((b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff"))


class Stalled(Refusal):
    status = 408


@dataclass(frozen=True)
class BodyLimit:
    size: int
    refusal: str
    es: str | None = None


@dataclass
class Exchange:
    """It answers for the route when it must, and then acts as a client that has left, which any ASGI app heeds."""

    scope: Scope
    client_receive: Receive
    client_send: Send
    caller: str
    limit: BodyLimit
    streams: Streams
    still_admitted: Callable[[], Awaitable[bool]]
    _received: int = 0
    _whole: bool = False
    _started: bool = False
    _counted: bool = False
    _streaming: bool = False
    _over: bool = False

    async def run(self, app: ASGIApp) -> None:
        try:
            await app(self.scope, self._receive, self._send)
        except ClientDisconnect:
            return
        finally:
            if self._counted:
                self.streams.close(self.caller)

    def open_stream(self) -> None:
        self.streams.open(self.caller)
        self._counted = True

    async def _receive(self) -> Message:
        if self._whole:
            return await self.client_receive()
        try:
            async with asyncio.timeout(BODY_SECONDS):
                message = await self.client_receive()
        except TimeoutError:
            return await self._refuse(Stalled(f"The body stopped arriving for {BODY_SECONDS} s. Send it again."))
        self._whole = not message.get("more_body")
        self._received += len(message.get("body", b""))
        if self._received > self.limit.size:
            return await self._refuse(TooLarge(self.limit.refusal, es=self.limit.es))
        return message

    async def _send(self, message: Message) -> None:
        if message["type"] == "http.response.start" and not self._over:
            await self._start(message)
        elif self._streaming and not self._over and not await self.still_admitted():
            await self._end()
        if not self._over:
            await self.client_send(message)

    async def _start(self, message: Message) -> None:
        given = dict(headers := list(message.get("headers", ())))
        self._streaming = given.get(b"content-type", b"").startswith(b"text/event-stream")
        if self._streaming and not self._counted:  # The client did not ask for it with Accept.
            try:
                self.open_stream()
            except Refusal as refusal:
                await self._refuse(refusal)
        message["headers"] = headers + [header for header in PRIVATE if header[0] not in given]
        self._started = True

    async def _refuse(self, refusal: Refusal) -> Message:
        if not self._over and not self._started:
            self._over = True
            await refused(refusal, self.scope)(self.scope, self.client_receive, self.client_send)
        await self._end()
        return {"type": "http.disconnect"}

    async def _end(self) -> None:
        if not self._over:
            self._over = True
            await self.client_send({"type": "http.response.body"})
