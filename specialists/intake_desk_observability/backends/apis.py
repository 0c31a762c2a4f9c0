"""What each trace backend's query API is asked."""

import asyncio
import json
from collections.abc import Awaitable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from math import ceil
from typing import Protocol, TypeVar

from intake_desk_observability.analysis.lookup import checked_trace_id
from intake_desk_observability.backends.link import Parameters, Refused, Session
from intake_desk_observability.formats.values import Json
from intake_desk_observability.results.basis import Gap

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
    """Recent releases list and search only through v3, which older ones have in part or not at all."""

    def __init__(self) -> None:
        self._v3 = False

    async def services(self, session: Session, since: datetime, until: datetime) -> Sequence[str]:
        reply = await session.get("api/services", optional=True)
        # With the route gone, the page of Jaeger's UI may answer in its place.
        self._v3 = not reply.lstrip().startswith(b"{")
        if self._v3:
            return names_in((await session.json("api/v3/services")).get("services") or [])
        return names_in(json.loads(reply)["data"] or [])

    async def search(self, session: Session, query: Query) -> bytes:
        if self._v3:
            # Releases call the limit by one name or the other, and ignore the one that they do not know.
            limit = {"query.search_depth": query.limit, "query.num_traces": query.limit}
            window = {"query.start_time_min": query.since.isoformat(), "query.start_time_max": query.until.isoformat()}
            errors = {"query.attributes": '{"error":"true"}'} if query.failed else {}
            asked: Parameters = {"query.service_name": query.service, **window, **limit, **errors}
            return await session.get("api/v3/traces", asked, optional=True)
        start, end = (round(moment.timestamp() * 1e6) for moment in (query.since, query.until))
        failed = {"tags": '{"error":"true"}'} if query.failed else {}
        return await session.get(
            "api/traces", {"service": query.service, "start": start, "end": end, "limit": query.limit, **failed}
        )

    async def trace(self, session: Session, trace_id: str) -> bytes:
        reply = b"" if self._v3 else await session.get(f"api/traces/{trace_id}", optional=True)
        if reply.lstrip().startswith(b"{"):
            return reply
        with suppress(Refused):
            reply = await session.get(f"api/v3/traces/{trace_id.zfill(32)}", optional=True)
        return reply if reply.lstrip().startswith(b"{") else b""


class Tempo:
    async def services(self, session: Session, since: datetime, until: datetime) -> Sequence[str]:
        reply = await session.json("api/v2/search/tag/resource.service.name/values", _seconds(since, until))
        return names_in([each["value"] for each in reply.get("tagValues") or ()])

    async def search(self, session: Session, query: Query) -> bytes:
        # TraceQL quotes a string as JSON does, so a name cannot end it.
        service = f"resource.service.name = {json.dumps(query.service, ensure_ascii=False)}"
        traceql = f"{{ {service} && status = error }}" if query.failed else f"{{ {service} }}"
        asked = {"limit": query.limit, **_seconds(query.since, query.until)}
        try:
            reply = await session.json("api/search", {"q": f"{traceql} with (most_recent=true)", **asked})
        except Refused as refused:
            if refused.status != 400:
                raise
            # A release from before query hints takes one for a syntax error.
            reply = await session.json("api/search", {"q": traceql, **asked})
        found = [checked_trace_id(each["traceID"]) for each in reply.get("traces") or ()][: query.limit]
        traces = await together(self._unless_refused(session, trace_id) for trace_id in found)
        if refusals := [each for each in traces if isinstance(each, Refused)]:
            if len(refusals) == len(traces):
                raise refusals[0]
            count, why = f"{len(refusals)}", refusals[0].text
            session.gaps.append(Gap(en=f"Traces left out: {count}. {why.en}", es=f"Trazas omitidas: {count}. {why.es}"))
        return b"\n".join(each for each in traces if isinstance(each, bytes))

    async def _unless_refused(self, session: Session, trace_id: str) -> bytes | Refused:
        """Tempo refuses a trace that is over its max_bytes_per_trace."""
        try:
            return await self.trace(session, trace_id)
        except Refused as refused:
            return refused

    async def trace(self, session: Session, trace_id: str) -> bytes:
        return await session.get(f"api/traces/{trace_id}", optional=True)


class Zipkin:
    async def services(self, session: Session, since: datetime, until: datetime) -> Sequence[str]:
        return names_in(await session.json("api/v2/services"))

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
    """Rounding makes it no longer than was asked, since a window of exactly Tempo's limit is a common one."""
    end = ceil(until.timestamp())
    return {"start": end - max(1, round((until - since).total_seconds())), "end": end}


def names_in(reply: Json) -> list[str]:
    if not isinstance(reply, list) or not all(isinstance(name, str) for name in reply):
        raise TypeError("not a list of names")
    return reply
