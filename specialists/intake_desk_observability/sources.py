"""The configured directory and live backends, asked as one."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Collection, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import TypeVar

from intake_desk import Name, Startup, ToolError, Workers
from intake_desk_observability import names
from intake_desk_observability.analysis.lookup import checked_trace_id
from intake_desk_observability.backends.apis import Jaeger, Tempo, Zipkin, together
from intake_desk_observability.backends.backend import Backend, Need
from intake_desk_observability.backends.loki import Loki
from intake_desk_observability.backends.prometheus import Prometheus
from intake_desk_observability.backends.traces import TraceBackend
from intake_desk_observability.directory import Directory
from intake_desk_observability.formats.values import EPOCH
from intake_desk_observability.reading import Reader
from intake_desk_observability.records import Records
from intake_desk_observability.results.basis import ALWAYS, Gap, Window
from intake_desk_observability.scope import services_of
from intake_desk_observability.services import resolve
from intake_desk_observability.settings import Settings
from intake_desk_observability.telemetry import Telemetry
from intake_desk_observability.times import instant

T = TypeVar("T")

_NAMES_FRESH_SECONDS = 30
_NAMES_FIRST_WAIT_SECONDS = 2
_LOG_SLACK = timedelta(minutes=1)
_NOTHING_CONFIGURED = Gap(
    en="No telemetry directory or backend is configured. Attach a trace file, or have an operator set one.",
    es="No hay ningún directorio ni backend de telemetría configurado. Adjunta un archivo o pide que se configure uno.",
)


class Sources:
    def __init__(self, settings: Settings, workers: Workers) -> None:
        self.reader = Reader(workers, settings.parse_timeout_seconds)
        self._directory = Directory(settings.directory, self.reader) if settings.directory else None
        apis = ((Jaeger(), settings.jaeger), (Tempo(), settings.tempo), (Zipkin(), settings.zipkin))
        self._tracers = [TraceBackend(api, table, self.reader) for api, table in apis if table]
        self._loki = Loki(settings.loki, self.reader) if settings.loki else None
        self._prometheus = Prometheus(settings.prometheus, self.reader) if settings.prometheus else None
        self._backends: list[Backend] = [*self._tracers, *(each for each in (self._loki, self._prometheus) if each)]
        self._lookback = timedelta(minutes=settings.lookback_minutes)
        self._live_services: dict[Backend, Sequence[str]] = {}
        self._live_metrics: Sequence[str] = ()
        self._names: Sequence[Name] = ()
        self._named: tuple[object, ...] = ()
        self._refresh: asyncio.Task[None] | None = None
        self._refreshed = 0.0
        self._first_wait_ends = 0.0

    @property
    def exist(self) -> bool:
        return bool(self._directory or self._backends)

    async def gather(self, service: str | None, window: Window, need: Need) -> Telemetry:
        """A source that fails leaves a gap, unless there is then nothing to answer from."""
        faults: list[ToolError] = []
        stored = await self._stored(faults)
        backends = [each for each in self._backends if each.signal in need.signals]
        if not backends:
            return _checked(stored, faults, need)
        since, until = self._period(window, need.over_time)
        listed = await self._list_live(backends, since, until, faults)
        known = stored.services.union(*listed.values())
        try:
            service = resolve(service, known) if service and known else service
        except ToolError as unknown:
            raise _joined([*faults, unknown]) from None
        wanted = {service} if service else None
        live = Records()
        # Traces come first, because they tell what the service depends on.
        for traces in (True, False):
            asked = [each for each in listed if (each.signal == "traces") == traces]
            calls = {each: each.fetch(_among(wanted, listed[each], traces), since, until, need) for each in asked}
            for records in (await _from_each(calls, faults)).values():
                live.extend(records)
            if wanted and need.dependencies:
                wanted |= {span.service for span in live.spans} | services_of(stored.by_service.get(service or "", ()))
        period = Window(since=since, until=until)
        merged = await self.reader.workers.in_thread(stored.merged, live, known, period, wanted or ())
        return _checked(merged, faults, need)

    async def around_trace(self, trace_id: str) -> Telemetry:
        """With the trace, if any source has it, and the lines that were logged under its id."""
        normal = checked_trace_id(trace_id)
        faults: list[ToolError] = []
        stored, live = await self._stored(faults), Records()
        for records in (await _from_each({each: each.trace(normal) for each in self._tracers}, faults)).values():
            live.extend(records)
        spans = live.spans or (stored.by_id[normal].spans if normal in stored.by_id else [])
        if faults and not spans:
            raise _joined(faults)
        if self._loki and spans:
            since, until = instant(min(span.start for span in spans)), instant(max(span.end for span in spans))
            lines = self._loki.fetch(None, since - _LOG_SLACK, until + _LOG_SLACK, Need(trace_id=normal))
            for records in (await _from_each({self._loki: lines}, faults)).values():
                live.extend(records)
        live.gaps += map(Gap.of, faults)
        return await self.reader.workers.in_thread(stored.merged, live, (), ALWAYS)

    async def listing(self) -> tuple[Telemetry, Collection[str]]:
        """With every source's services, and those with no traces. It fails if a source does, for `desk check`."""
        faults: list[ToolError] = []
        stored = await self._stored(faults)
        listed = await self._list_live(self._backends, *self._period(ALWAYS), faults)
        if faults:
            raise _joined(faults)
        traced = stored.by_service.keys() | {name for each in self._tracers for name in listed[each]}
        services = stored.services.union(*listed.values())
        return replace(stored, services=services), services - traced

    async def known_names(self) -> Sequence[Name]:
        """Those last seen, refreshed in the background. Only the first callers wait, and not for long."""
        if self._refresh is None or (
            self._refresh.done() and time.monotonic() - self._refreshed > _NAMES_FRESH_SECONDS
        ):
            self._first_wait_ends = self._first_wait_ends or time.monotonic() + _NAMES_FIRST_WAIT_SECONDS
            self._refresh = asyncio.create_task(self._refresh_names())
        if not self._refreshed:
            # A directory's first reading ends, but a backend may hang.
            patience = self._first_wait_ends - time.monotonic()
            patience += self.reader.seconds if self._directory and not self._directory.was_read else 0
            await asyncio.wait([self._refresh], timeout=max(0, patience))
        stored = self._directory.latest if self._directory else None
        live = frozenset[str]().union(*self._live_services.values())
        if self._named != (named := (id(stored), live, self._live_metrics)):
            self._names = await self.reader.workers.in_thread(names.of, stored or Telemetry(), live, self._live_metrics)
            self._named = named
        return self._names

    async def close(self) -> None:
        if self._refresh:
            self._refresh.cancel()
            await asyncio.wait([self._refresh])
        for backend in self._backends:
            await backend.link.client.aclose()

    async def _refresh_names(self) -> None:
        # A source that is down is reported by the tool that needs it; here it only has no names.
        await asyncio.gather(self._stored([]), self._list_live(self._backends, *self._period(ALWAYS), []))
        if self._prometheus:
            with suppress(ToolError):
                self._live_metrics = await self._prometheus.names(*self._period(ALWAYS))
        self._refreshed = time.monotonic()

    async def _stored(self, faults: list[ToolError]) -> Telemetry:
        try:
            if self._directory:
                return await self._directory.contents()
        except ToolError as error:
            faults.append(error)
        return Telemetry(gaps=[] if self.exist else [_NOTHING_CONFIGURED])

    async def _list_live(
        self, backends: Sequence[Backend], since: datetime, until: datetime, faults: list[ToolError]
    ) -> dict[Backend, Sequence[str]]:
        listed = await _from_each({backend: backend.services(since, until) for backend in backends}, faults)
        self._live_services |= listed
        return listed

    def _period(self, window: Window, with_normal: bool = False) -> tuple[datetime, datetime]:
        """A backend needs both ends, in order, and neither before 1970."""
        now = datetime.now(UTC)
        until = max(min(window.until or now, now), window.since or EPOCH, EPOCH + self._lookback)
        since = window.since or until - self._lookback
        if with_normal and window.since:
            # Half of it, or more, is the normal; a wide window holds its own.
            since -= max(until - since, self._lookback / 2) if until - since < 3 * self._lookback else timedelta()
        return max(since, EPOCH), until


@asynccontextmanager
async def open_sources(startup: Startup) -> AsyncIterator[Sources]:
    sources = Sources(startup.settings, startup.workers)
    try:
        yield sources
    finally:
        await sources.close()


def _among(wanted: Collection[str] | None, listed: Sequence[str], traces: bool) -> Collection[str] | None:
    """A trace backend is searched by the names that it lists. The others may know a service by its pods alone."""
    return [name for name in listed if wanted is None or name in wanted] if traces else wanted


def _checked(telemetry: Telemetry, faults: Sequence[ToolError], need: Need) -> Telemetry:
    held = {"traces": telemetry.traces, "logs": telemetry.logs, "metrics": telemetry.metrics}
    if faults and not any(held[signal] for signal in need.signals):
        raise _joined(faults)
    return replace(telemetry, gaps=[*map(Gap.of, faults), *telemetry.gaps]) if faults else telemetry


async def _from_each(calls: Mapping[Backend, Awaitable[T]], faults: list[ToolError]) -> dict[Backend, T]:
    """The results of the backends that answered. The others' errors are added to `faults`."""

    async def attempt(call: Awaitable[T]) -> T | ToolError:
        try:
            return await call
        except ToolError as error:
            return error

    outcomes = dict(zip(calls, await together(map(attempt, calls.values())), strict=True))
    faults += [outcome for outcome in outcomes.values() if isinstance(outcome, ToolError)]
    return {backend: outcome for backend, outcome in outcomes.items() if not isinstance(outcome, ToolError)}


def _joined(faults: Sequence[ToolError]) -> ToolError:
    return ToolError(" ".join(map(str, faults)), es=" ".join(fault.in_language("es") for fault in faults))
