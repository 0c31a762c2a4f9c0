"""The configured directory and live backends, asked as one."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import TypeVar

from anyio import to_thread

from intake_desk import Startup, ToolError
from intake_desk_observability import lookup
from intake_desk_observability.backends.apis import together
from intake_desk_observability.backends.backend import Backend, configured
from intake_desk_observability.directory import Contents, Directory
from intake_desk_observability.formats.values import EPOCH
from intake_desk_observability.scope import Finding, Gap, Scope, Window
from intake_desk_observability.services import resolve
from intake_desk_observability.settings import Settings
from intake_desk_observability.span import Span
from intake_desk_observability.summary import Service, Services, count_services
from intake_desk_observability.trace import Trace, assemble

T = TypeVar("T")
F = TypeVar("F", bound=Finding)

_NAMES_FRESH_SECONDS = 30
_NAMES_FIRST_WAIT_SECONDS = 2
_NOTHING_CONFIGURED = Gap(
    en="No trace directory or backend is configured. Attach a trace file, or have an operator set one.",
    es="No hay ningún directorio ni backend de trazas configurado. Adjunta un archivo o pide que se configure uno.",
)


class Sources:
    def __init__(self, settings: Settings) -> None:
        self._directory = Directory(settings.directory, settings.parse_timeout_seconds) if settings.directory else None
        self._backends = configured(settings)
        self._lookback = timedelta(minutes=settings.lookback_minutes)
        self._live_names: dict[Backend, Sequence[str]] = {}
        self._refresh: asyncio.Task[None] | None = None
        self._refreshed = 0.0
        self._first_wait_ends = 0.0

    @property
    def exist(self) -> bool:
        return bool(self._directory or self._backends)

    async def ask(self, analysis: Callable[[Scope, Sequence[Trace]], F], scope: Scope) -> F:
        """A backend that fails leaves a gap in the answer, unless there is then nothing to answer from."""
        stored = await self._stored()
        if self._backends:
            return await self._ask_live(analysis, scope, stored)
        finding = await to_thread.run_sync(analysis, scope, stored.traces)
        finding.basis.gaps += stored.gaps if self.exist else [_NOTHING_CONFIGURED]
        return finding

    async def trace(self, trace_id: str) -> lookup.TraceView:
        normal = lookup.checked_trace_id(trace_id)
        stored = await self._stored()
        faults: list[ToolError] = []
        found = await _from_each({backend: backend.trace(normal) for backend in self._backends}, faults)
        live = [span for spans in found.values() for span in spans]
        if faults and not live and all(trace.id != normal for trace in stored.traces):
            raise _joined(faults)
        return await to_thread.run_sync(lambda: lookup.view(trace_id, _merged(stored, live)))

    async def services(self) -> Services:
        """Fails if any backend does, which is how `desk check` learns of it."""
        stored = await self._stored()
        faults: list[ToolError] = []
        live = await self._list_live(*self._period(Window()), faults)
        if faults:
            raise _joined(faults)
        counted = await to_thread.run_sync(count_services, stored.traces)
        named = [Service(name=name) for name in set[str]().union(*live.values()) - stored.services]
        return Services(
            services=sorted([*counted.services, *named], key=lambda service: service.name),
            gaps=list(stored.gaps) if self.exist else [_NOTHING_CONFIGURED],
        )

    async def known_services(self) -> Collection[str]:
        """The names last seen, refreshed in the background. Only the first callers wait, and not for long."""
        if self._refresh is None or (
            self._refresh.done() and time.monotonic() - self._refreshed > _NAMES_FRESH_SECONDS
        ):
            self._first_wait_ends = self._first_wait_ends or time.monotonic() + _NAMES_FIRST_WAIT_SECONDS
            self._refresh = asyncio.create_task(self._refresh_names())
        if not self._refreshed and (patience := self._first_wait_ends - time.monotonic()) > 0:
            await asyncio.wait([self._refresh], timeout=patience)
        stored = self._directory.latest.services if self._directory else frozenset[str]()
        return stored.union(*self._live_names.values())

    async def close(self) -> None:
        if self._refresh:
            self._refresh.cancel()
            await asyncio.wait([self._refresh])
        for backend in self._backends:
            await backend.link.client.aclose()

    async def _refresh_names(self) -> None:
        # A source that is down is reported by the tool that needs it; here it only has no names.
        await asyncio.gather(self._stored(), self._list_live(*self._period(Window()), []), return_exceptions=True)
        self._refreshed = time.monotonic()

    async def _ask_live(self, analysis: Callable[[Scope, Sequence[Trace]], F], scope: Scope, stored: Contents) -> F:
        since, until = self._period(scope.window)
        faults: list[ToolError] = []
        listed = await self._list_live(since, until, faults)
        known = stored.services.union(*listed.values())
        try:
            service = resolve(scope.service, known) if scope.service and known else scope.service
        except ToolError as unknown:
            raise _joined([*faults, unknown]) from None
        wanted = {backend: [name for name in names if service in (None, name)] for backend, names in listed.items()}
        samples = await _from_each(
            {backend: backend.sample(names, since, until, scope.failed) for backend, names in wanted.items()}, faults
        )
        live = [span for sample in samples.values() for span in sample.spans]
        exact = replace(scope, service=service, resolved=True)
        finding = await to_thread.run_sync(lambda: analysis(exact, _merged(stored, live)))
        if not finding.basis.trace_count:
            if faults:
                raise _joined(faults)
            finding.basis.empty_window = Window(since=since, until=until)
        finding.basis.gaps += [*map(Gap.of, faults), *stored.gaps, *(g for each in samples.values() for g in each.gaps)]
        return finding

    async def _stored(self) -> Contents:
        return await self._directory.contents() if self._directory else Contents()

    async def _list_live(
        self, since: datetime, until: datetime, faults: list[ToolError]
    ) -> dict[Backend, Sequence[str]]:
        listed = await _from_each({backend: backend.services(since, until) for backend in self._backends}, faults)
        self._live_names |= listed
        return listed

    def _period(self, window: Window) -> tuple[datetime, datetime]:
        """A backend needs both ends, in order, and neither before 1970."""
        until = max(window.until or datetime.now(UTC), window.since or EPOCH, EPOCH + self._lookback)
        return max(window.since or until - self._lookback, EPOCH), until


@asynccontextmanager
async def open_sources(startup: Startup) -> AsyncIterator[Sources]:
    sources = Sources(startup.settings)
    try:
        yield sources
    finally:
        await sources.close()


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


def _merged(stored: Contents, live: Sequence[Span]) -> list[Trace]:
    """A trace that is in both places is joined, and the directory's others are not assembled again."""
    shared = {span.trace_id for span in live}
    both = assemble([*live, *(span for span in stored.spans if span.trace_id in shared)])
    return [*both, *(trace for trace in stored.traces if trace.id not in shared)]
