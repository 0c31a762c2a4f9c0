"""One live backend, as a source of spans."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from intake_desk_observability.backends.apis import Api, Jaeger, Query, Tempo, Zipkin, together
from intake_desk_observability.backends.link import Link, Session
from intake_desk_observability.formats.refusals import NotTraces
from intake_desk_observability.reading import load
from intake_desk_observability.scope import Gap
from intake_desk_observability.settings import Settings
from intake_desk_observability.span import Span

_MAX_SERVICES = 50


@dataclass(frozen=True)
class Sample:
    spans: list[Span]
    gaps: list[Gap]


class Backend:
    def __init__(self, api: Api, link: Link, parse_timeout: float) -> None:
        self._api = api
        self.link = link
        self._parse_timeout = parse_timeout

    async def services(self, since: datetime, until: datetime) -> Sequence[str]:
        async with self.link.session() as session:
            return await self._api.services(session, since, until)

    async def trace(self, trace_id: str) -> list[Span]:
        async with self.link.session() as session:
            return await self._spans(await self._api.trace(session, trace_id))

    async def sample(self, services: Sequence[str], since: datetime, until: datetime, failed: bool) -> Sample:
        """Each service gets an equal part of the limit, so that a busy one cannot crowd out the rest."""
        if not services:
            return Sample([], [])
        asked = sorted(services)[:_MAX_SERVICES]
        limit = max(1, self.link.settings.max_traces // len(asked))
        async with self.link.session() as session:
            found = await together(self._search(session, Query(name, since, until, limit), failed) for name in asked)
        gaps = []
        if len(asked) < len(services):
            en = f"was asked about only {len(asked)} of its {len(services)} services. Name the one that you mean"
            es = f"solo se consultó para {len(asked)} de sus {len(services)} servicios. Indica cuál te interesa"
            gaps.append(Gap.of(self.link.fault(en, es)))
        if any(len(traces) >= limit for traces in found):
            en = f"may have more traces than the {limit} read for a service, so this is a sample"
            es = f"puede tener más trazas que las {limit} leídas por servicio, así que esto es una muestra"
            if failed:
                en, es = f"{en}, with failed ones added: not an error rate", f"{es} con fallos añadidos, no una tasa"
            gaps.append(Gap.of(self.link.fault(en, es)))
        # A trace comes back once for each of its services.
        distinct = {trace_id: spans for traces in found for trace_id, spans in traces.items()}
        return Sample([span for spans in distinct.values() for span in spans], gaps)

    async def _search(self, session: Session, query: Query, failed: bool) -> dict[str, list[Span]]:
        traces: dict[str, list[Span]] = {}
        for span in await self._spans(await self._api.search(session, query)):
            traces.setdefault(span.trace_id, []).append(span)
        # A rare failure would be missed by a sample of a busy service.
        if failed and len(traces) >= query.limit:
            traces |= await self._search(session, replace(query, failed=True), failed=False)
        return traces

    async def _spans(self, reply: bytes) -> list[Span]:
        try:
            return await load(reply, self.link.label, self._parse_timeout) if reply.strip() else []
        except NotTraces:
            raise self.link.not_its_api() from None


def configured(settings: Settings) -> list[Backend]:
    choices = ((Jaeger(), settings.jaeger), (Tempo(), settings.tempo), (Zipkin(), settings.zipkin))
    return [
        Backend(api, Link(type(api).__name__, table), settings.parse_timeout_seconds) for api, table in choices if table
    ]
