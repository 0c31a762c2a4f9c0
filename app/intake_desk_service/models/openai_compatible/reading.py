"""From a response's bytes to chunks."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import cast

import httpx
from pydantic import ValidationError

from intake_desk_service.models.openai_compatible.failures import Complaint
from intake_desk_service.models.openai_compatible.reply import Assembly, BadReply
from intake_desk_service.models.openai_compatible.wire import Chunk

MAX_REPLY_BYTES = 32 * 2**20
"""A stream spends about 300 bytes on each token, so this is some 100,000 of them."""
MAX_ERROR_BYTES = 64 * 2**10


def _pieces(response: httpx.Response) -> "aclosing[AsyncGenerator[bytes]]":
    return aclosing(cast("AsyncGenerator[bytes]", response.aiter_bytes()))


async def read_start(response: httpx.Response) -> bytes:
    """Enough of a body for an error or a token."""
    body = b""
    async with _pieces(response) as pieces:
        async for piece in pieces:
            body += piece
            if len(body) > MAX_ERROR_BYTES:
                break
    return body[:MAX_ERROR_BYTES]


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
        self._size = 0

    async def read(self, response: httpx.Response, on_done: Callable[[], None]) -> None:
        async with _pieces(response) as pieces:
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
        self._size += len(piece)
        if self._size > MAX_REPLY_BYTES:
            raise BadReply(f"sent a reply of more than {MAX_REPLY_BYTES // 2**20} MB", retryable=False)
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
            raise Complaint.of(value)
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
            raise BadReply("closed its stream before the reply was complete")

    def _add(self, data: bytes) -> None:
        try:
            chunk = Chunk.model_validate_json(data)
        except ValidationError:
            if data.startswith(b"<"):
                raise BadReply(
                    "answered with a web page; check base_url, which usually ends in /v1", retryable=False
                ) from None
            raise BadReply(
                f"sent something that is not a chat completion: {Complaint.of(data).text or 'nothing'}"
            ) from None
        self._take(chunk, data)

    def _take(self, chunk: Chunk, data: bytes) -> None:
        self._assembly.add(chunk)
        if chunk.error or chunk.object == "error" or (chunk.choices and chunk.choices[0].error):
            raise Complaint.of(data)
