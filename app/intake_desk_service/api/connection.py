"""Bounds on one connection that uvicorn does not set: the size of a call's head, and how long a peer may stall."""

import asyncio
from http import HTTPStatus

from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from intake_desk_service.api.problems import problem

HEAD_BYTES = 64 * 1024


class Connection(HttpToolsProtocol):
    """A peer has the keep-alive time to finish a head, and as long to take some of a reply."""

    _head_bytes = 0
    _head_timer: asyncio.TimerHandle | None = None
    _write_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_head()

    def connection_lost(self, exc: Exception | None) -> None:
        for timer in filter(None, (self._head_timer, self._write_timer)):
            timer.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._head_bytes += len(data)
        super().data_received(data)
        if self.transport.is_closing():
            return
        if self._head_bytes > HEAD_BYTES:
            self.send_400_response("")
        elif self.cycle is None or self.cycle.response_complete:
            self._await_head()

    def on_headers_complete(self) -> None:
        if self._head_bytes > HEAD_BYTES and len(self.url) + sum(len(b"".join(h)) for h in self.headers) > HEAD_BYTES:
            raise ValueError("The head is too large.")  # The parser stops, and `send_400_response` answers.
        self._head_bytes = 0
        if self._head_timer:
            self._head_timer.cancel()
            self._head_timer = None
        super().on_headers_complete()
        # Trailers would otherwise be added to the call's headers, behind the back of a gateway that vetted those.
        self.headers = []

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()

    def send_400_response(self, msg: str) -> None:
        reply = (
            problem(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, f"The URL and headers are over {HEAD_BYTES} bytes.")
            if self._head_bytes > HEAD_BYTES
            else problem(HTTPStatus.BAD_REQUEST, "This is not valid HTTP/1.1. The desk serves no TLS; a gateway does.")
        )
        lines = [b"%s: %s\r\n" % header for header in (*reply.raw_headers, (b"connection", b"close"))]
        self.transport.write(b"".join([STATUS_LINE[reply.status_code], *lines, b"\r\n", reply.body]))
        self.transport.close()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._await_reader(None)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._write_timer:
            self._write_timer.cancel()

    def _await_head(self) -> None:
        if self._head_timer is None:
            self._head_timer = self.loop.call_later(self.timeout_keep_alive, self.transport.close)

    def _await_reader(self, unsent_before: int | None) -> None:
        unsent = self.transport.get_write_buffer_size()
        if unsent == unsent_before:
            self.transport.abort()  # Closing would wait for the reader too.
        else:
            self._write_timer = self.loop.call_later(self.timeout_keep_alive, self._await_reader, unsent)
