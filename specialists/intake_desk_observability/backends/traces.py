"""Jaeger, Tempo or Zipkin, as a source of spans."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime

from intake_desk import ToolError
from intake_desk_observability import limits
from intake_desk_observability.backends.apis import Api, Query, together
from intake_desk_observability.backends.backend import Need, parsed
from intake_desk_observability.backends.link import Link, Refused, Session
from intake_desk_observability.reading import Reader
from intake_desk_observability.records import Records, Signal
from intake_desk_observability.results.basis import Gap
from intake_desk_observability.settings import TraceBackendSettings
from intake_desk_observability.span import Span

_PARTS = 4
Found = dict[str, list[Span]]


class TraceBackend:
    signal: Signal = "traces"

    def __init__(self, api: Api, settings: TraceBackendSettings, reader: Reader) -> None:
        self.link = Link(type(api).__name__, settings)
        self._api = api
        self._most = settings.max_traces
        self._reader = reader

    async def services(self, since: datetime, until: datetime) -> Sequence[str]:
        async with self.link.session() as session:
            return await self._api.services(session, since, until)

    async def trace(self, trace_id: str) -> Records:
        async with self.link.session() as session:
            return await parsed(await self._api.trace(session, trace_id), self.link, self._reader)

    async def fetch(self, services: Collection[str] | None, since: datetime, until: datetime, need: Need) -> Records:
        """Each service gets an equal part of the limit, so that a busy one cannot crowd out the rest."""
        names = sorted(await self.services(since, until) if services is None else services)
        asked = names[: limits.LIVE_SERVICES]
        if not asked:
            return Records()
        limit = max(1, self._most // len(asked))
        parts = _PARTS if need.over_time else 1
        length = (until - since) / parts
        periods = [(since + length * part, since + length * (part + 1)) for part in range(parts)]
        samples = await together(self._sample([Query(name, *each, limit) for name in asked], need) for each in periods)
        searches = [traces for found, _ in samples for traces in found]
        # A trace comes back once for each of its services.
        distinct = {trace_id: spans for traces in searches for trace_id, spans in traces.items()}
        records = Records(spans=[span for spans in distinct.values() for span in spans])
        records.gaps = [gap for _, gaps in samples for gap in gaps]
        records.sampled = len(asked) < len(names) or any(len(traces) >= limit for traces in searches)
        if len(asked) < len(names):
            en = f"was asked about only {len(asked)} of its {len(names)} services. Name the one that you mean"
            es = f"solo se consultó para {len(asked)} de sus {len(names)} servicios. Indica cuál te interesa"
            records.gaps.append(Gap.of(self.link.fault(en, es)))
        if any(len(traces) >= limit for traces in searches):
            en = f"may have more traces than the {limit * parts} read for a service, so this is a sample"
            es = f"puede tener más trazas que las {limit * parts} leídas por servicio, así que esto es una muestra"
            if need.failed:
                en, es = f"{en}, with failed ones added: not an error rate", f"{es} con fallos añadidos, no una tasa"
            records.gaps.append(Gap.of(self.link.fault(en, es)))
        return records

    async def _sample(self, queries: Sequence[Query], need: Need) -> tuple[list[Found], list[Gap]]:
        """A search that is refused is a gap, unless all are."""

        async def attempt(query: Query) -> Found | ToolError:
            try:
                return await self._search(session, query, need.failed)
            except Refused as refused:
                return refused

        async with self.link.session() as session:
            outcomes = await together(map(attempt, queries))
        refusals = [each for each in outcomes if isinstance(each, ToolError)]
        if len(refusals) == len(outcomes):
            raise refusals[0]
        return [each for each in outcomes if isinstance(each, dict)], [*session.gaps, *map(Gap.of, refusals[:1])]

    async def _search(self, session: Session, query: Query, failed: bool) -> Found:
        records = await parsed(await self._api.search(session, query), self.link, self._reader)
        session.gaps += records.gaps
        traces: Found = {}
        for span in records.spans:
            traces.setdefault(span.trace_id, []).append(span)
        # A rare failure would be missed by a sample of a busy service.
        if failed and len(traces) >= query.limit:
            traces |= await self._search(session, replace(query, failed=True), failed=False)
        return traces
