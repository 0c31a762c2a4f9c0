"""Reading a response's body within a bound."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import cast

import httpx

from intake_desk_service.models.http.failures import BadReply

MAX_REPLY_BYTES = 32 * 2**20
"""A stream spends about 300 bytes on each token, so this is some 100,000 of them."""
MAX_ERROR_BYTES = 64 * 2**10


async def pieces_of(response: httpx.Response) -> AsyncGenerator[bytes]:
    size = 0
    async with aclosing(cast("AsyncGenerator[bytes]", response.aiter_bytes())) as pieces:
        async for piece in pieces:
            size += len(piece)
            if size > MAX_REPLY_BYTES:
                raise BadReply(f"sent a reply of more than {MAX_REPLY_BYTES // 2**20} MB", retryable=False)
            yield piece


async def read_start(response: httpx.Response) -> bytes:
    """Enough of a body for an error or a token. It closes the response."""
    body = b""
    async with aclosing(response), aclosing(pieces_of(response)) as pieces:
        async for piece in pieces:
            body += piece
            if len(body) > MAX_ERROR_BYTES:
                break
    return body[:MAX_ERROR_BYTES]
