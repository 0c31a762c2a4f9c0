"""OTLP's JSON, in its present and earlier spellings, and Tempo's variant of it."""

from collections.abc import Iterator

from intake_desk_observability.formats import values
from intake_desk_observability.formats.values import Json
from intake_desk_observability.span import Span

_SCOPES = ("scopeSpans", "scope_spans", "instrumentationLibrarySpans", "instrumentation_library_spans")
_FAILED = ("2", "error")
_DAY = 86_400 * 10**9
_UNNAMED = "unknown_service"


def is_resource(value: Json) -> bool:
    return any(key in value for key in _SCOPES)


def read_resource(resource: Json) -> Iterator[Span]:
    service, described = read_process(resource)
    # Exporters of the changeover wrote the same spans under both the old key and the new one.
    for scope in next((resource[key] for key in _SCOPES if resource.get(key)), ()):
        for record in scope.get("spans") or ():
            span = record if isinstance(record, Span) else read_span(record)
            span.service, span.resource = service, described
            yield span


def read_process(resource: Json) -> tuple[str, dict[str, str]]:
    """The service and the attributes that a batch of spans, logs or metrics shares."""
    described = read_attributes(resource.get("resource") or {})
    return values.name(described.get("service.name") or _UNNAMED), values.capped(described)


def read_span(record: Json) -> Span:
    get = record.get
    status = get("status") or {}
    if not isinstance(status, dict):
        status = {"code": status}
    start = values.nanoseconds(get("startTimeUnixNano") or get("start_time_unix_nano"))
    end = values.nanoseconds(get("endTimeUnixNano") or get("end_time_unix_nano"))
    return Span(
        trace_id=values.trace_identifier(get("traceId") or get("trace_id") or get("traceID")),
        span_id=values.identifier(get("spanId") or get("span_id") or get("spanID")),
        parent_id=values.identifier(get("parentSpanId") or get("parent_span_id") or get("parentSpanID")),
        service=_UNNAMED,
        operation=values.name(get("name")),
        start=start,
        # With no start, a real time for an end would make the span decades long.
        end=max(start, end) if start or end < _DAY else 0,
        kind=values.kind(get("kind")),
        error=values.member(status.get("code")) in _FAILED,
        message=values.text(status.get("message")) or read_exception(record),
        attributes=values.capped(read_attributes(record)),
    )


def read_attributes(owner: Json) -> dict[str, str]:
    given = owner.get("attributes") or ()
    if isinstance(given, dict):
        return {values.name(key): _value(value) for key, value in given.items()}
    return {values.name(each.get("key")): _value(each.get("value")) for each in given}


def _value(value: Json) -> str:
    """Unwraps `{"stringValue": …}` and its kin, however many layers an exporter put round it."""
    while isinstance(value, dict):
        value = value.get("stringValue") or next((each for each in value.values() if each is not None), None)
    return values.text(", ".join(map(_value, value[:16])) if isinstance(value, list) else value)


def read_exception(record: Json) -> str:
    for event in record.get("events") or ():
        if event.get("name") == "exception":
            said = read_attributes(event)
            return said.get("exception.message") or said.get("exception.type", "")
    return ""
