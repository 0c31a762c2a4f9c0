"""Jaeger's JSON, as its query API and its "Download JSON" button write it."""

from collections.abc import Iterator

from intake_desk_observability.formats import values
from intake_desk_observability.formats.values import Json
from intake_desk_observability.span import Span

_FAILED = (("error", "true"), ("otel.status_code", "error"))
_SAYS = ("exception.message", "error.message", "error.object", "message", "error", "event")


def read_trace(trace: Json) -> Iterator[Span]:
    processes = trace.get("processes") or {}
    resources = {key: values.capped(dict(_pairs(process.get("tags")))) for key, process in processes.items()}
    for record in trace["spans"] or ():
        span = record if isinstance(record, Span) else read_span(record, trace.get("traceID"))
        if span.service in processes:
            span.resource = resources[span.service]
            span.service = values.name(processes[span.service].get("serviceName"))
        yield span


def read_span(record: Json, trace_id: Json = None) -> Span:
    """Unless its process is written inside it, the span's service is that process's id, for `read_trace` to look up."""
    process = record.get("process") or {}
    tags = dict(_pairs(record.get("tags")))
    trace = values.trace_identifier(record.get("traceID") or trace_id)
    parent, follows = _parent(record, trace)
    start = values.nanoseconds(record["startTime"], 1000)
    error = ("error" in tags or "otel.status_code" in tags) and any(
        (key, text.lower()) in _FAILED for key, text in _pairs(record["tags"])
    )
    return Span(
        trace_id=trace,
        span_id=values.identifier(record["spanID"]),
        parent_id=parent,
        service=values.name(process.get("serviceName") or record.get("processID")),
        operation=values.name(record.get("operationName")),
        start=start,
        end=start + max(0, values.nanoseconds(record.get("duration"), 1000)),
        kind=values.kind(tags.get("span.kind")),
        error=error,
        message=tags.get("otel.status_description") or tags.get("error.message") or _logged(record, error),
        attributes=values.capped(tags),
        follows=follows,
        resource=values.capped(dict(_pairs(process["tags"]))) if process.get("tags") else None,
    )


def _pairs(fields: Json) -> Iterator[tuple[str, str]]:
    """A key may come twice, as `error` does with a flag and a message."""
    pairs = fields.items() if isinstance(fields, dict) else ((each["key"], each.get("value")) for each in fields or ())
    return ((values.name(key), values.text(value)) for key, value in pairs)


def _parent(record: Json, trace: str) -> tuple[str, bool]:
    """A reference to another trace is a link, not a parent."""
    follows = ""
    for reference in record.get("references") or ():
        if values.trace_identifier(reference.get("traceID") or trace) == trace:
            if reference.get("refType") != "FOLLOWS_FROM":
                return values.identifier(reference.get("spanID")), False
            follows = follows or values.identifier(reference.get("spanID"))
    return follows or values.identifier(record.get("parentSpanID")), bool(follows)


def _logged(record: Json, error: bool) -> str:
    logs = [dict(_pairs(log.get("fields"))) for log in record.get("logs") or ()]
    if error:
        logs.sort(key=lambda log: log.get("level") != "error" and log.get("event") not in ("error", "exception"))
    return next((log[key] for log in logs for key in _SAYS if log.get(key)), "")
