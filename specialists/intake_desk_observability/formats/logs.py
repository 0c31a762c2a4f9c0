"""Structured logs: OTLP's JSON, Loki's streams, and the JSON Lines that logging libraries write."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from intake_desk_observability import limits
from intake_desk_observability.formats import otlp, plain, values
from intake_desk_observability.formats.values import Json
from intake_desk_observability.records import Level, LogLine
from intake_desk_observability.services import service_in

_SCOPES = ("scopeLogs", "scope_logs", "instrumentationLibraryLogs")
_SEVERITIES: tuple[Level, ...] = ("debug", "debug", "info", "warning", "error", "fatal")
_MESSAGE = ("message", "msg", "@m", "@mt", "body", "event", "log", "line", "textpayload", "text")
_TIME = ("timestamp", "@timestamp", "time", "ts", "@t", "asctime", "datetime", "date")
_LEVEL = ("level", "severity", "levelname", "log.level", "severity_text", "severitytext", "@l", "lvl", "detected_level")
_SERVICE = ("service.name", "service", "service_name", "servicename", "app", "application", "kubernetes.container_name")
_TRACE = ("trace_id", "traceid", "trace.id", "oteltraceid", "@tr")
_SPAN = ("span_id", "spanid", "span.id", "otelspanid", "@sp")
_ERROR = ("error", "err", "exception", "error.message", "err.message", "exception.message", "exc_info", "@x")
_ID = re.compile(r"(0x)?[0-9a-fA-F]{1,32}")


def is_resource(value: Json) -> bool:
    return any(key in value for key in _SCOPES)


def read_resource(resource: Json) -> Iterator[LogLine]:
    service, described = otlp.read_process(resource)
    for scope in next((resource[key] for key in _SCOPES if resource.get(key)), ()):
        for record in scope.get("logRecords") or scope.get("log_records") or ():
            yield _read_otlp(record, service, described)


def _read_otlp(record: Json, service: str, described: Mapping[str, str]) -> LogLine:
    get = record.get
    own = otlp.read_attributes(record)
    said = _with_error(_body(get("body")), own.get("exception.message") or own.get("exception.type"))
    number = get("severityNumber") or get("severity_number")
    if isinstance(number, int) and 1 <= number <= 24:
        level: Level | None = _SEVERITIES[(number - 1) // 4]
    else:
        level = plain.level_named(values.member(number or get("severityText") or get("severity_text")))
    time = values.nanoseconds(get("timeUnixNano") or get("time_unix_nano"))
    trace = get("traceId") or get("trace_id")
    return LogLine(
        time=time or values.nanoseconds(get("observedTimeUnixNano") or get("observed_time_unix_nano")),
        service=service,
        level=level or plain.level_in(said),
        text=said,
        attributes={**described, **values.capped(own)} if own else described,
        trace_id=values.trace_identifier(trace) if trace else "",
        span_id=values.identifier(get("spanId") or get("span_id")),
    )


def _body(body: Json) -> str:
    if isinstance(body, dict) and "kvlistValue" in body:
        pairs = otlp.read_attributes({"attributes": body["kvlistValue"].get("values")})
        body = " ".join(f"{key}={value}" for key, value in pairs.items())
    elif isinstance(body, dict):
        body = next(iter(body.values()), "")
    return values.text(body, limits.LOG_LINE_LENGTH)


def is_stream(value: Json) -> bool:
    return isinstance(value.get("stream"), dict) and "values" in value


def read_stream(stream: Json, source: str) -> Iterator[LogLine]:
    labels = _flat(stream["stream"])
    for time, said, *metadata in stream["values"]:
        more = metadata[0].get("structuredMetadata", metadata[0]) if metadata else {}
        line = _read_wrapped(said, {**labels, **_flat(more)} if more else labels, source)
        yield replace(line, time=values.nanoseconds(time))


def has_a_level(value: Json) -> bool:
    return any(key.lower() in _LEVEL for key in value)


def is_record(value: Json) -> bool:
    """A ledger's rows have a time and a text too, but no level."""
    keys = {key.lower() for key in value}
    if keys.isdisjoint(_MESSAGE):
        return False
    return not keys.isdisjoint(_LEVEL) or (
        not keys.isdisjoint(_TIME) and not keys.isdisjoint(("msg", "message", "log", "line", "@mt"))
    )


def read_record(record: Json, source: str) -> LogLine:
    fields = _flat(record)
    keys = {key.lower(): key for key in record}
    key = next(keys[name] for name in _MESSAGE if name in keys)
    fields.pop(key, None)
    if key in ("log", "line") and isinstance(record[key], str):
        # Docker and logcli wrap a line that has a format of its own.
        return _read_wrapped(record[key], {name.removeprefix("labels."): each for name, each in fields.items()}, source)
    return _described(
        LogLine(0, source, "info", values.text(record[key], limits.LOG_LINE_LENGTH), {}, unnamed=True), fields
    )


def _read_wrapped(said: str, fields: Mapping[str, str], source: str) -> LogLine:
    line = None
    if said.startswith("{"):
        with suppress(ValueError):
            inner = json.loads(said)
            line = read_record(inner, source) if is_record(inner) else None
    line = _described(line or plain.read_line(said, source), fields)
    if service := service_in(fields):
        line.service, line.unnamed = values.name(service), False
    return line


def _described(line: LogLine, fields: Mapping[str, str]) -> LogLine:
    """Completes a line with what the fields beside its text say."""
    left = dict(fields)
    keys = {key.lower(): key for key in fields}

    def take(names: tuple[str, ...]) -> str:
        return next((left.pop(keys[name]) for name in names if name in keys and left.get(keys[name])), "")

    line.time = plain.time_of(take(_TIME)) or line.time
    line.text = _with_error(line.text, take(_ERROR))
    line.level = plain.level_named(take(_LEVEL)) or (plain.level_in(line.text) if line.level == "info" else line.level)
    if service := take(_SERVICE):
        line.service, line.unnamed = values.name(service), False
    if _ID.fullmatch(trace := take(_TRACE)):
        line.trace_id = values.trace_identifier(trace)
    if _ID.fullmatch(span := take(_SPAN)):
        line.span_id = values.identifier(span)
    line.attributes = values.capped({**line.attributes, **left})
    return line


def _with_error(said: str, error: str | None) -> str:
    return f"{said}: {error}".removeprefix(": ") if error and error not in said else said


def _flat(record: Json, prefix: str = "") -> dict[str, str]:
    fields: dict[str, str] = {}
    for key, value in record.items():
        if isinstance(value, dict) and prefix.count(".") < 2:
            fields |= _flat(value, f"{prefix}{key}.")
        elif value is not None:
            fields[values.name(f"{prefix}{key}")] = values.text(value)
    return fields
