"""Zipkin's v2 JSON."""

from intake_desk_observability.formats import values
from intake_desk_observability.formats.values import Json
from intake_desk_observability.span import Span

_FIELDS = frozenset(
    [
        "traceId",
        "id",
        "parentId",
        "name",
        "kind",
        "timestamp",
        "duration",
        "debug",
        "shared",
        "localEndpoint",
        "remoteEndpoint",
        "annotations",
        "tags",
    ]
)


def is_span(value: Json) -> bool:
    """Logs and other tracers' records have a `traceId` and an `id` too, with fields that Zipkin has not."""
    return "localEndpoint" in value or ("traceId" in value and "id" in value and value.keys() <= _FIELDS)


def is_v1_span(value: Json) -> bool:
    if "traceId" not in value or "localEndpoint" in value:
        return False
    return "binaryAnnotations" in value or any("endpoint" in each for each in value.get("annotations") or ())


def read_span(record: Json) -> Span:
    tags = {values.name(key): values.text(value) for key, value in (record.get("tags") or {}).items()}
    if remote := (record.get("remoteEndpoint") or {}).get("serviceName"):
        tags.setdefault("peer.service", values.name(remote))
    start = values.nanoseconds(record.get("timestamp"), 1000)
    said = tags.get("error", "")
    return Span(
        trace_id=values.trace_identifier(record["traceId"]),
        span_id=values.identifier(record["id"]),
        parent_id=values.identifier(record.get("parentId")),
        service=values.name((record.get("localEndpoint") or {}).get("serviceName")),
        operation=values.name(record.get("name")),
        start=start,
        end=start + max(0, values.nanoseconds(record.get("duration"), 1000)),
        kind=values.kind(record.get("kind")),
        error="error" in tags,
        message=said if said not in ("", "true") else tags.get("otel.status_description", ""),
        attributes=values.capped(tags),
        shared=record.get("shared") in (True, "true"),
    )
