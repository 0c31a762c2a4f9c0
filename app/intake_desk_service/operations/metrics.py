"""One replica's Prometheus metrics."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import get_args

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    GCCollector,
    Histogram,
    Info,
    PlatformCollector,
    ProcessCollector,
    disable_created_metrics,
    generate_latest,
)
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from sqlalchemy import Connection

from intake_desk_service.domain.event import DelegationEnded, Event, Final, ModelCalled, ToolReturned
from intake_desk_service.domain.refusal import Unavailable
from intake_desk_service.domain.request import Intake, Outcome, Request
from intake_desk_service.domain.usage import NOTHING, Usage
from intake_desk_service.engine.desk import Desk
from intake_desk_service.operations.provenance import is_relayed
from intake_desk_service.store import approvals, history, outbox, requests

SECONDS = (0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300, 900)
SECONDS_WITH_A_PERSON = (*SECONDS, 3600, 4 * 3600, 24 * 3600)
DATABASE_SECONDS = 2
BILLED_AT_ONCE = 500
MOST_MODELS = 50
"""Remote specialists name their own models, so later ones share the label "other"."""
SUPERVISOR = "supervisor"


@dataclass(frozen=True)
class Backlog:
    """The same on every replica."""

    approvals: int
    queued: int
    undelivered: dict[str, int]


class Metrics:
    def __init__(self, desk: Desk, shared: Path | None = None) -> None:
        disable_created_metrics()  # type: ignore[no-untyped-call]
        self._desk = desk
        self._registry = registry = CollectorRegistry()
        self._backlog: Backlog | None = None
        self._unbilled: list[str] = []
        self._billing = asyncio.Lock()
        self._models: set[str] = set()

        def counter(name: str, about: str, *labels: str) -> Counter:
            return Counter(f"desk_{name}", about, labels, registry=registry)

        def timer(name: str, about: str, *labels: str, buckets: Sequence[float] = SECONDS) -> Histogram:
            return Histogram(f"desk_{name}_duration_seconds", about, labels, registry=registry, buckets=buckets)

        payer = ("specialist", "model")
        self._requests = counter("requests", "Requests that ended.", "status", "outcome")
        self._latency = timer("request", "From acceptance to the end.", "approval", buckets=SECONDS_WITH_A_PERSON)
        self._delegations = counter("delegations", "Delegations that ended.", "specialist", "status")
        self._model_latency = timer("model_call", "Model attempts that may have been billed.", *payer, "status")
        self._tool_latency = timer("tool_call", "Tool calls in requests.", "specialist", "tool", "status")
        self._calls = counter("model_calls", "Model calls of ended requests, remote ones too.", *payer)
        self._tokens = counter("tokens", "Tokens of ended requests.", *payer, "type")
        self._cached = counter("cached_input_tokens", "The part of the input tokens that was cached.", *payer)
        self._usd = counter("cost_usd", "Known cost of ended requests.", *payer)
        self._unmetered = counter("unmetered_calls", "Calls and remote delegations that reported no usage.", *payer)
        self._unpriced = counter("unpriced_calls", "Calls with no known price.", *payer)
        # A series that is born at 1 shows no increase, and the first failure would raise no alert.
        for ending in (*(("completed", each) for each in get_args(Outcome)), ("failed", ""), ("cancelled", "")):
            self._requests.labels(*ending)
        self._running = Gauge(
            "desk_running_requests", "On this replica.", registry=registry, multiprocess_mode="livesum"
        )
        if shared:
            # Each worker keeps the series above in a file, and any of them adds the files up.
            self._registry = registry = CollectorRegistry()
            MultiProcessCollector(registry, str(shared))  # type: ignore[no-untyped-call]
        for collector in (PlatformCollector,) if shared else (ProcessCollector, PlatformCollector, GCCollector):
            collector(registry=registry)
        Info("desk_build", "The running version.", registry=registry).info({"version": version("intake-desk")})
        registry.register(self)

    def observe(self, intake: Intake, events: Sequence[Event]) -> None:
        for event in events:
            match event:
                case Final():
                    self._ended(event.request)
                case DelegationEnded(path=()):
                    self._delegations.labels(event.specialist, event.status).inc()
                case ModelCalled() if not is_relayed(event, self._desk.settings):
                    labels = (event.path[0] if event.path else SUPERVISOR, self._model(event.model), _status(event))
                    self._model_latency.labels(*labels).observe(event.duration_ms / 1000)
                case ToolReturned(path=(specialist,)) if self._has_tool(specialist, event.tool):
                    self._tool_latency.labels(specialist, event.tool, _status(event)).observe(event.duration_ms / 1000)

    async def bill(self) -> None:
        """Adds up what the requests that ended since the last time spent.

        It reads their spend rows, many at once, because no event tells of a call that a crash cut off, or of all that
        a remote reports.
        """
        self._running.set(self._desk.runner.running if self._desk.runner else 0)
        async with self._billing:
            while batch := self._unbilled[:BILLED_AT_ONCE]:
                for specialist, model, usage in await self._desk.store.read(history.spent, batch):
                    if usage != NOTHING:
                        self._add((specialist or SUPERVISOR, self._model(model)), usage)
                del self._unbilled[: len(batch)]

    async def scrape(self) -> bytes:
        backlog = None
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(DATABASE_SECONDS):
                await self.bill()
                backlog = await self._desk.store.read(_backlog, ["trace", "webhook", *self._desk.settings.receivers])
        self._backlog = backlog
        return generate_latest(self._registry)

    def collect(self) -> Iterator[GaugeMetricFamily]:
        """What the database holds is left out while it is down, because unknown is not zero."""
        backlog = self._backlog
        yield GaugeMetricFamily("desk_database_up", "Whether it answered this scrape.", int(backlog is not None))
        if backlog:
            yield GaugeMetricFamily("desk_pending_approvals", "Approvals that wait for a person.", backlog.approvals)
            yield GaugeMetricFamily("desk_queued_requests", "Requests that wait for a free slot.", backlog.queued)
            undelivered = GaugeMetricFamily("desk_undelivered", "Notices and traces in the outbox.", labels=["kind"])
            for kind, count in backlog.undelivered.items():
                undelivered.add_metric([kind], count)
            yield undelivered

    def _ended(self, request: Request) -> None:
        self._requests.labels(request.status, request.outcome or "").inc()
        took = (request.finished_at or request.created_at) - request.created_at
        self._latency.labels("yes" if request.approvals else "no").observe(max(took.total_seconds(), 0))
        self._unbilled.append(request.id)

    def _add(self, payer: tuple[str, str], usage: Usage) -> None:
        self._calls.labels(*payer).inc(usage.model_calls)
        self._tokens.labels(*payer, "input").inc(usage.input_tokens)
        self._tokens.labels(*payer, "output").inc(usage.output_tokens)
        self._cached.labels(*payer).inc(usage.cached_input_tokens)
        self._usd.labels(*payer).inc(float(usage.usd or 0))
        self._unmetered.labels(*payer).inc(usage.unmetered_calls)
        self._unpriced.labels(*payer).inc(usage.unpriced_calls)

    def _model(self, name: str) -> str:
        if len(self._models) < MOST_MODELS:
            self._models.add(name)
        return name if name in self._models else "other"

    def _has_tool(self, specialist: str, tool: str) -> bool:
        adapter = self._desk.components.adapters.get(specialist)
        box = adapter.toolbox if adapter else None
        return box is not None and tool in box.tools


def _status(event: ModelCalled | ToolReturned) -> str:
    return "error" if event.error else "ok"


def _backlog(connection: Connection, kinds: Sequence[outbox.Kind]) -> Backlog:
    undelivered = dict.fromkeys(kinds, 0) | outbox.counts(connection)
    return Backlog(approvals.count_pending(connection), requests.count_queued(connection), undelivered)
