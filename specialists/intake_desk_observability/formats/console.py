"""The spans that OpenTelemetry's console exporters print: Python's, Go's and JavaScript's."""

from intake_desk_observability.formats import otlp, values
from intake_desk_observability.formats.values import Json
from intake_desk_observability.span import Span


def is_span(value: Json) -> bool:
    return _is_python(value) or _is_go(value) or _is_javascript(value)


def read_span(record: Json) -> Span:
    if _is_python(record):
        spelled = _from_python(record)
    else:
        spelled = _from_go(record) if _is_go(record) else _from_javascript(record)
    span = otlp.read_span(spelled)
    span.service, span.resource = otlp.read_process(spelled)
    return span


def _is_python(value: Json) -> bool:
    return "start_time" in value and isinstance(value.get("context"), dict) and "trace_id" in value["context"]


def _is_go(value: Json) -> bool:
    return "SpanContext" in value and "StartTime" in value


def _is_javascript(value: Json) -> bool:
    return all(key in value for key in ("traceId", "id", "timestamp", "duration", "status"))


def _from_python(record: Json) -> Json:
    status, resource = record.get("status") or {}, record.get("resource") or {}
    return {
        **record,
        **record["context"],
        "parent_span_id": record.get("parent_id"),
        "start_time_unix_nano": record["start_time"],
        "end_time_unix_nano": record.get("end_time"),
        "status": {"code": status.get("status_code"), "message": status.get("description")},
        "resource": resource if "attributes" in resource else {"attributes": resource},
    }


def _from_go(record: Json) -> Json:
    def pairs(given: Json) -> Json:
        return {each["Key"]: each["Value"]["Value"] for each in given or ()}

    status, events = record.get("Status") or {}, record.get("Events") or ()
    return {
        "traceId": record["SpanContext"]["TraceID"],
        "spanId": record["SpanContext"]["SpanID"],
        "parentSpanId": (record.get("Parent") or {}).get("SpanID"),
        "name": record.get("Name"),
        "kind": record.get("SpanKind"),
        "startTimeUnixNano": record["StartTime"],
        "endTimeUnixNano": record.get("EndTime"),
        "status": {"code": status.get("Code"), "message": status.get("Description")},
        "attributes": pairs(record.get("Attributes")),
        "events": [{"name": each.get("Name"), "attributes": pairs(each.get("Attributes"))} for each in events],
        "resource": {"attributes": pairs(record.get("Resource"))},
    }


def _from_javascript(record: Json) -> Json:
    start = values.nanoseconds(record["timestamp"], 1000)
    return {
        **record,
        "spanId": record["id"],
        "parentSpanId": record.get("parentId") or (record.get("parentSpanContext") or {}).get("spanId"),
        "kind": (record.get("kind") or 0) + 1,  # Its API counts from 0, and OTLP from 1.
        "startTimeUnixNano": start,
        "endTimeUnixNano": start + values.nanoseconds(record["duration"], 1000),
    }
