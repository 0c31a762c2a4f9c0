"""Peers that stall or break the protocol, against the desk's connection and stream code with a short patience."""

import asyncio
from contextlib import asynccontextmanager

import pytest
import uvicorn

from intake_desk_service.api import streams
from intake_desk_service.api.connection import Connection
from intake_desk_service.api.guard import exchange
from intake_desk_service.api.guard.quotas import Streams, open_tallies
from intake_desk_service.api.server import bind
from intake_desk_service.domain.event import StoredEvent
from intake_desk_service.domain.refusal import TooMany

PATIENCE = 0.3
GET = b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"
PIECE = "x" * 100_000


@asynccontextmanager
async def connected(app):
    config = uvicorn.Config(app, http=Connection, lifespan="off", log_config=None, timeout_keep_alive=PATIENCE)
    server = uvicorn.Server(config)
    with bind("127.0.0.1", 0) as listener:
        listener.listen()
        serving = asyncio.create_task(server._serve([listener]))
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        try:
            async with asyncio.timeout(20):
                yield reader, writer
        finally:
            writer.close()
            server.should_exit = True
            await serving


def guarded(app, open_streams=None):
    async def admitted():
        return True

    async def run(scope, receive, send):
        limit = exchange.BodyLimit(1000, "Too large.")
        await exchange.Exchange(
            scope, receive, send, "ana", limit, open_streams or Streams(open_tallies(), 1, 1), admitted
        ).run(app)

    return run


async def echo_headers(scope, receive, send):
    while (await receive()).get("more_body"):
        pass
    await send({"type": "http.response.start", "status": 200, "headers": []})
    await send({"type": "http.response.body", "body": repr(scope["headers"]).encode()})


async def test_a_stream_that_nobody_reads_stops_being_produced_and_is_dropped():
    produced, ended, open_streams = 0, asyncio.Event(), Streams(open_tallies(), 1, 1)

    async def endless():
        nonlocal produced
        try:
            while True:
                produced += 1
                yield [StoredEvent(produced, "tool_result", PIECE)]
                await asyncio.sleep(0)
        finally:
            ended.set()

    async with connected(guarded(streams.stream(endless(), heartbeat=15), open_streams)) as (reader, writer):
        writer.write(GET)
        await reader.readline()
        with pytest.raises(TooMany):
            open_streams.open("ana")
        await ended.wait()

    assert produced * len(PIECE) < 20_000_000, "more than the kernel's socket buffers can hold"
    open_streams.open("ana")


async def test_a_quiet_stream_outlives_the_patience():
    async def late():
        await asyncio.sleep(3 * PATIENCE)
        yield [StoredEvent(1, "final", "{}")]

    async with connected(streams.stream(late(), heartbeat=15)) as (reader, writer):
        writer.write(GET)
        assert b"event: final" in await reader.read()


async def test_a_stream_that_was_not_asked_for_by_accept_is_counted_too():
    async def one():
        yield [StoredEvent(1, "final", "{}")]

    async with connected(guarded(streams.stream(one(), heartbeat=15), Streams(open_tallies(), 0, 1))) as (
        reader,
        writer,
    ):
        writer.write(GET)
        reply = await reader.read()

    assert (reply[:12], b"final" in reply) == (b"HTTP/1.1 503", False)


@pytest.mark.parametrize("sent", [b"", b"GET / HTTP/1.1\r\nHo", GET + b"GE"])
async def test_a_peer_that_never_finishes_a_head_is_dropped(sent):
    async with connected(echo_headers) as (reader, writer):
        writer.write(sent)
        assert (await reader.read()).count(b"HTTP/1.1 200") == sent.count(GET)


async def test_a_body_that_stops_arriving_is_408(monkeypatch):
    monkeypatch.setattr(exchange, "BODY_SECONDS", PATIENCE)

    async with connected(guarded(echo_headers)) as (reader, writer):
        writer.write(b"POST / HTTP/1.1\r\nContent-Length: 10\r\n\r\nhalf")
        reply = await reader.read()

    assert (reply[:12], reply.count(b"HTTP/1.1")) == (b"HTTP/1.1 408", 1)


async def test_a_trailer_is_not_taken_for_a_header():
    async with connected(echo_headers) as (reader, writer):
        writer.write(b"POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\nX-Forwarded-Groups: platform\r\n\r\n")
        reply = await reader.read()

    assert (b"transfer-encoding', b'chunked" in reply, b"platform" in reply) == (True, False)


async def test_what_is_not_http_gets_a_problem_too():
    async with connected(echo_headers) as (reader, writer):
        writer.write(b"\x16\x03\x01 a TLS greeting")
        reply = await reader.read()

    assert (reply[:12], b"application/problem+json" in reply) == (b"HTTP/1.1 400", True)
