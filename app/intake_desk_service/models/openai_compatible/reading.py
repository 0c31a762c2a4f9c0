"""From a response's bytes to chunks."""

from collections.abc import Callable
from contextlib import aclosing

import httpx
from pydantic import ValidationError

from intake_desk_service.models.http.bodies import pieces_of
from intake_desk_service.models.http.failures import CLOSED_EARLY, BadReply, ServerError
from intake_desk_service.models.openai_compatible.reply import Assembly
from intake_desk_service.models.openai_compatible.wire import Chunk


class Reader:
    """Tells a stream from a whole reply by its first byte, since servers ignore `stream` and mislabel bodies.

    A library's SSE reader would drop a last event with no blank line after it, and llama.cpp's `error:` lines.
    """

    def __init__(self, assembly: Assembly) -> None:
        self._done = False
        self._assembly = assembly
        self._buffer = bytearray()
        self._data: list[bytes] = []
        self._is_stream: bool | None = None
        self._is_error_event = False

    async def read(self, response: httpx.Response, on_done: Callable[[], None]) -> None:
        async with aclosing(pieces_of(response)) as pieces:
            async for piece in pieces:
                if not self._done:
                    self._feed(piece)
                    if self._done:
                        on_done()
        if self._is_stream:
            self._end_stream()
        else:
            self._add(bytes(self._buffer))
            self._assembly.ended = True

    def _feed(self, piece: bytes) -> None:
        self._buffer += piece
        if self._is_stream is None:
            self._buffer = self._buffer.lstrip(b"\xef\xbb\xbf \t\r\n")
            if self._buffer:
                self._is_stream = self._buffer[0] in b":deir"
        if self._is_stream and b"\n" in piece:
            *lines, rest = bytes(self._buffer).split(b"\n")
            self._buffer = bytearray(rest)
            for line in lines:
                self._line(line.strip())

    def _line(self, line: bytes) -> None:
        if self._done:
            return
        name, _, value = line.partition(b":")
        if name == b"event":
            self._is_error_event = value.strip() == b"error"
        elif name == b"data" and not self._is_error_event:
            self._data_line(value.strip())
        elif name in (b"data", b"error"):
            raise ServerError.of(value)
        elif line.startswith(b"{"):
            # A gateway that fails in mid-stream writes a bare JSON error.
            self._data_line(line)
        elif not line and self._data:
            data, self._data = b"\n".join(self._data), []
            self._add(data)

    def _data_line(self, value: bytes) -> None:
        if value == b"[DONE]":
            self._line(b"")
            self._done = self._assembly.ended = True
        elif self._data:
            self._data.append(value)
        elif value:
            try:
                chunk = Chunk.model_validate_json(value)
            except ValidationError:
                self._data.append(value)
            else:
                self._take(chunk, value)

    def _end_stream(self) -> None:
        self._line(bytes(self._buffer).strip())
        if self._data and not self._assembly.ended:
            raise BadReply(CLOSED_EARLY)

    def _add(self, data: bytes) -> None:
        try:
            chunk = Chunk.model_validate_json(data)
        except ValidationError:
            if data.startswith(b"<"):
                raise BadReply(
                    "answered with a web page; check base_url, which usually ends in /v1", retryable=False
                ) from None
            raise BadReply(
                f"sent something that is not a chat completion: {ServerError.of(data).text or 'nothing'}"
            ) from None
        self._take(chunk, data)

    def _take(self, chunk: Chunk, data: bytes) -> None:
        self._assembly.add(chunk)
        if chunk.error or chunk.object == "error" or (chunk.choices and chunk.choices[0].error):
            raise ServerError.of(data)
