"""The trivial treasury. A desk that loads it makes its calls on httpx's own pool, in place of aiohttp's."""

import httpx

from bench.contenders.desk_specialists import treasury
from intake_desk_service.transport import Transport

__all__ = ["treasury"]

_POOL = httpx.AsyncHTTPTransport(limits=Transport._LIMITS)
Transport.handle_async_request = staticmethod(_POOL.handle_async_request)
