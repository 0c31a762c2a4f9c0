"""What each backend's query API is asked."""

import asyncio
import json
from collections.abc import Awaitable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from math import ceil
from typing import Protocol, TypeVar

from intake_desk_observability.backends.link import Session
from intake_desk_observability.formats.values import Json
from intake_desk_observability.lookup import checked_trace_id

T = TypeVar("T")


@dataclass(frozen=True)
class Query:
    service: str
    since: datetime
    until: datetime
    limit: int
    failed: bool = False


class Api(Protocol):
    async def services(self, session: Session, since: datetime, until: datetime) -> Sequence[str]: ...

    async def search(self, session: Session, query: Query) -> bytes:
        """Whole traces, in a form that the file readers know."""
        ...

    async def trace(self, session: Session, trace_id: str) -> bytes:
        """Empty if there is no such trace."""
        ...


class Jaeger:
    async def services(self, session: Session, since: datetime, until: datetime) -> Sequence[str]:
        return _names((await session.json("api/services"))["data"] or [])

    async def search(self, session: Session, query: Query) -> bytes:
        start, end = (round(moment.timestamp() * 1e6) for moment in (query.since, query.until))
        failed = {"tags": '{"error":"true"}'} if query.failed else {}
        return await session.get(
            "api/traces", {"service": query.service, "start": start, "end": end, "limit": query.limit, **failed}
        )

    async def trace(self, session: Session, trace_id: str) -> bytes:
        return await session.get(f"api/traces/{trace_id}", optional=True)


class Tempo:
    async def services(self, session: Session, since: datetime, until: datetime) -> Sequence[str]:
        reply = await session.json("api/v2/search/tag/resource.service.name/values", _seconds(since, until))
        return _names([each["value"] for each in reply.get("tagValues") or ()])

    async def search(self, session: Session, query: Query) -> bytes:
        # TraceQL quotes a string as JSON does, so a name cannot end it.
        service = f"resource.service.name = {json.dumps(query.service, ensure_ascii=False)}"
        traceql = f"{{ {service} && status = error }}" if query.failed else f"{{ {service} }}"
        window = _seconds(query.since, query.until)
        reply = await session.json("api/search", {"q": traceql, "limit": query.limit, **window})
        found = [checked_trace_id(each["traceID"]) for each in reply.get("traces") or ()][: query.limit]
        return b"\n".join(await together(self.trace(session, trace_id) for trace_id in found))

    async def trace(self, session: Session, trace_id: str) -> bytes:
        return await session.get(f"api/traces/{trace_id}", optional=True)


class Zipkin:
    async def services(self, session: Session, since: datetime, until: datetime) -> Sequence[str]:
        return _names(await session.json("api/v2/services"))

    async def search(self, session: Session, query: Query) -> bytes:
        start, end = (round(moment.timestamp() * 1e3) for moment in (query.since, query.until))
        window = {"endTs": end, "lookback": max(1, end - start)}
        failed = {"annotationQuery": "error"} if query.failed else {}
        return await session.get(
            "api/v2/traces", {"serviceName": query.service, "limit": query.limit, **window, **failed}
        )

    async def trace(self, session: Session, trace_id: str) -> bytes:
        return await session.get(f"api/v2/trace/{trace_id}", optional=True)


async def together(calls: Iterable[Awaitable[T]]) -> list[T]:
    """Like `gather`, but the first failure stops the rest; unlike a task group, it is raised as itself."""
    tasks = [asyncio.ensure_future(call) for call in calls]
    try:
        return await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()


def _seconds(since: datetime, until: datetime) -> dict[str, int]:
    return {"start": int(since.timestamp()), "end": ceil(until.timestamp())}


def _names(reply: Json) -> list[str]:
    if not isinstance(reply, list) or not all(isinstance(name, str) for name in reply):
        raise TypeError("not a list of names")
    return reply
