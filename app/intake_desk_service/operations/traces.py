"""Exporting traces over OTLP/HTTP.

A request's trace is built from its stored events once it has ended. So it is whole however often the request paused,
crashed or changed replica, and nothing is held in memory meanwhile.
"""

import gzip
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib.metadata import version

import httpx
import structlog
from google.protobuf.message import DecodeError  # type: ignore[import-untyped]
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import (
    ExportTraceServiceRequest,
    ExportTraceServiceResponse,
)
from sqlalchemy import Connection

from intake_desk_service.domain import trace
from intake_desk_service.domain.event import Event, Final
from intake_desk_service.domain.request import Intake
from intake_desk_service.operations.dispatch import DeliveryFailure, Dispatcher, Route, call
from intake_desk_service.operations.spans import Story, attributes_of
from intake_desk_service.settings import Settings
from intake_desk_service.settings.operations import Tracing
from intake_desk_service.store import history, outbox
from intake_desk_service.store.outbox import Delivery
from intake_desk_service.store.store import Store

AT_ONCE = 50
RETRIED = (None, 429, 502, 503, 504)
"""OTLP forbids sending again after any other status."""
HEADERS = {"content-type": "application/x-protobuf", "content-encoding": "gzip"}
SAMPLED = 1
REPLY_BYTES = 64 * 1024
MESSAGE_CHARS = 300

log = structlog.get_logger()


class Exporter:
    def __init__(self, tracing: Tracing, settings: Settings, store: Store) -> None:
        self._tracing = tracing
        self._settings = settings
        self._store = store
        self._version = version("intake-desk")
        self._client = tracing.client(tracing.timeout_seconds)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._store.companions.append(_owe)
        route = Route("trace", self._tracing, AT_ONCE, self._send, lambda failure: failure.status in RETRIED)
        async with self._client, Dispatcher(self._store, route).running():
            yield

    async def _send(self, deliveries: Sequence[Delivery]) -> Sequence[DeliveryFailure | None]:
        body = await self._store.read(self._encode, [delivery.id for delivery in deliveries])
        return [await export(self._client, self._tracing, body)] * len(deliveries)

    def _encode(self, connection: Connection, request_ids: Sequence[str]) -> bytes:
        tracing, message = self._tracing, ExportTraceServiceRequest()
        about = {"service.name": tracing.service_name, "service.version": self._version, **tracing.resource}
        resource = message.resource_spans.add()
        resource.resource.attributes.extend(attributes_of(about))
        scope = resource.scope_spans.add()
        scope.scope.name, scope.scope.version = "intake_desk", self._version
        for request_id in request_ids:
            try:
                if found := history.of_request(connection, request_id):
                    intake, events = found
                    scope.spans.extend(Story(intake, self._settings, content=tracing.content).spans(events))
            except ValueError as error:
                # Such as an event that a newer replica wrote. It must not hold up the others, nor be quoted.
                log.error("trace_unreadable", request_id=request_id, error=type(error).__name__)
        return bytes(message.SerializeToString())


async def probe(tracing: Tracing) -> str | None:
    """Sends an export with no spans, which the receiver checks like any other."""
    message = ExportTraceServiceRequest()
    message.resource_spans.add()
    async with tracing.client(tracing.timeout_seconds) as client:
        failure = await export(client, tracing, message.SerializeToString())
    advice = "Check tracing.headers, and that tracing.url takes OTLP over HTTP, usually on port 4318."
    return f"{failure.problem} {advice}" if failure else None


def _owe(connection: Connection, intake: Intake, events: Sequence[Event]) -> None:
    if events and isinstance(events[-1], Final) and int(trace.incoming(intake)[2], 16) & SAMPLED:
        outbox.add(connection, "trace", Delivery(intake.id, events[-1].at, ""))


async def export(client: httpx.AsyncClient, tracing: Tracing, message: bytes) -> DeliveryFailure | None:
    body = gzip.compress(message, 1)
    return await call(client, "POST", tracing.endpoint, tracing.timeout_seconds, HEADERS, body, _log_partial_success)


async def _log_partial_success(reply: httpx.Response) -> None:
    """A collector answers 200 even when it drops spans. OTLP forbids sending them again."""
    body = await anext(reply.aiter_bytes(REPLY_BYTES), b"")
    try:
        partial = ExportTraceServiceResponse.FromString(body).partial_success
    except DecodeError:
        return
    if partial.rejected_spans:
        log.error("spans_rejected", count=partial.rejected_spans, problem=partial.error_message[:MESSAGE_CHARS])
    elif partial.error_message:
        log.warning("collector_warning", problem=partial.error_message[:MESSAGE_CHARS])
