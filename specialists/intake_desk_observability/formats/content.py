"""What a file is, judged from its first bytes."""

import json
import re
import zlib

from intake_desk_observability.formats import plain
from intake_desk_observability.records import Signal

GZIP = b"\x1f\x8b"
_HEAD = 2**16
_MARKS: dict[Signal, re.Pattern[str]] = {
    "metrics": re.compile(r'"(resource_?[mM]etrics|scope_?[mM]etrics)"|"metric"\s*:\s*\{|"resultType"\s*:\s*"matrix"'),
    "logs": re.compile(r'"(resource_?[lL]ogs|scope_?[lL]ogs)"|"stream"\s*:\s*\{|"resultType"\s*:\s*"streams"'),
    "traces": re.compile(
        r'"(resource_?[sS]pans|scope_?[sS]pans|instrumentationLibrarySpans|localEndpoint|operationName|SpanContext)"'
        r'|"(trace_state|parent_id|binaryAnnotations)"|"batches"\s*:\s*\[\s*\{\s*"resource"'
    ),
}
_BARE_SPAN = re.compile(r'(?=.*?"traceId")(?=.*?"id")(?=.*?"duration")(?=.*?"name")', re.DOTALL)
_MESSAGE = re.compile(r'(?i)"(message|msg|@mt?|body|event|log|line|textPayload)"\s*:\s*"')
_LOGGED = re.compile(r'(?i)"(level|levelname|severity\w*|log\.level|lvl|@?timestamp|time|ts|@t)"\s*:')


def without_leading_zeros(content: bytes) -> bytes:
    """Rotation by truncation leaves them. Fewer than four may be part of a character in UTF-16 or UTF-32."""
    return content.lstrip(b"\0") if content.startswith(b"\0" * 4) else content


def head(start: bytes) -> str:
    if start.startswith(GZIP):
        try:
            start = zlib.decompressobj(31).decompress(start[:_HEAD], _HEAD)
        except zlib.error:
            return ""
    start = without_leading_zeros(start)[:_HEAD]
    return start.decode(json.detect_encoding(start), "replace")


def signals_in(start: bytes) -> set[Signal]:
    text = head(start)
    if start.startswith(b"\0" * 4) and not text:
        return {"traces", "logs"}  # Nothing but the hole that rotation left, and only these are written so.
    if text.startswith(("%PDF", "PK\x03", "<")):
        return set()
    if plain.is_log(text):
        return {"logs"}
    if marked := {signal for signal, mark in _MARKS.items() if mark.search(text)}:
        return marked
    if _MESSAGE.search(text) and _LOGGED.search(text):
        return {"logs"}
    return {"traces"} if _BARE_SPAN.match(text) else set()


def may_be_meant(start: bytes) -> bool:
    """Whether a file of no known kind looks like an export all the same: JSON, gzip or protobuf."""
    return start.startswith(GZIP) or bool(re.match(rb'\s*(\[|\{\s*")|\n.{0,4}[\x00-\x08\x12]', start, re.DOTALL))


def is_traces(start: bytes) -> bool:
    return "traces" in signals_in(start)


def is_logs(start: bytes) -> bool:
    return "logs" in signals_in(start)


def is_metrics(start: bytes) -> bool:
    return "metrics" in signals_in(start)


def is_traces_or_logs(start: bytes) -> bool:
    return not signals_in(start).isdisjoint(("traces", "logs"))


def is_telemetry(start: bytes) -> bool:
    return bool(signals_in(start))
