"""From a file's bytes to its spans. What a file is comes from its content."""

import codecs
import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator

from intake_desk_observability.formats import jaeger, otlp, refusals, zipkin
from intake_desk_observability.formats.values import Json
from intake_desk_observability.span import Span

GZIP = b"\x1f\x8b"
_MAX_WRAPPERS = 8
_ENVELOPES = ("resourceSpans", "resource_spans", "batches")
_TRACE_KEY = re.compile(r"trace_?id", re.IGNORECASE)
_BETWEEN_DOCUMENTS = re.compile(r"[\s,\ufeff\x1a\x1e]*")


def read_spans(content: bytes, name: str, *, ongoing: bool = False) -> list[Span]:
    """Every span record in the file, in order. Raises `ToolError`, saying what is wrong with it.

    An `ongoing` source may have no spans yet, or be in the middle of writing its last line.
    """
    spans: list[Span] = []
    enveloped = False
    try:
        for document in _documents(_text(content, name), name):
            enveloped |= _is_envelope(document)
            for span in _spans(document, name):
                spans.append(span)
                if len(spans) > refusals.MAX_SPANS:
                    raise refusals.too_many_spans(name)
    except refusals.Truncated:
        if not (ongoing and spans):
            raise
    except RecursionError:
        raise refusals.unsupported(name) from None
    except (AttributeError, KeyError, TypeError, ValueError, ArithmeticError) as error:
        raise refusals.malformed(name, error) from None
    if spans or (enveloped and ongoing):
        return spans
    raise refusals.no_spans(name) if enveloped else refusals.unsupported(name)


def _text(content: bytes, name: str) -> str:
    if content.startswith(GZIP):
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(refusals.MAX_BYTES + 1)
        except (EOFError, OSError, zlib.error):
            raise refusals.damaged_gzip(name) from None
    if len(content) > refusals.MAX_BYTES or sum(map(content.count, b"{[,")) > refusals.MAX_VALUES:
        raise refusals.too_large(name)
    try:
        # JSON is always Unicode, so nothing is guessed. Incrementally, so that a cut character reads as a cut file.
        return codecs.getincrementaldecoder(json.detect_encoding(content))().decode(content)
    except UnicodeError:
        raise refusals.not_unicode(name) if _is_about_traces(content) else refusals.unsupported(name) from None


def _is_about_traces(content: bytes) -> bool:
    return content.lstrip().startswith((b"{", b"[")) and bool(_TRACE_KEY.search(content.decode("latin-1")))


def _documents(text: str, name: str) -> Iterator[Json]:
    """One JSON value, JSON Lines, or values one after another."""
    decoder = json.JSONDecoder(strict=False, object_hook=_condensed)
    position = _next_document(text, 0)
    if position == len(text):
        raise refusals.empty(name)
    if text[position] not in "[{":
        raise refusals.unsupported(name)
    while position < len(text):
        try:
            document, end = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            if error.msg.startswith("Unterminated") or not re.search(r'[]},"]', text[error.pos :]):
                raise refusals.truncated(name, error.lineno) from None
            raise (
                refusals.invalid_json(name, error) if _TRACE_KEY.search(text) else refusals.unsupported(name)
            ) from None
        yield document
        position = _next_document(text, end)


def _next_document(text: str, position: int) -> int:
    gap = _BETWEEN_DOCUMENTS.match(text, position)
    return gap.end() if gap else position


def _condensed(value: Json) -> Json:
    """Turns an unmistakable span into a `Span` as it is parsed, because the whole tree takes far more memory."""
    if len(value) < 4:
        return value
    if "startTimeUnixNano" in value and "traceId" in value:
        return otlp.read_span(value)
    if "operationName" in value and "spanID" in value and "traceID" in value:
        return jaeger.read_span(value)
    if "localEndpoint" in value and "traceId" in value:
        return zipkin.read_span(value)
    return value


def _is_envelope(document: Json) -> bool:
    if isinstance(document, dict) and document:
        return any(key in document for key in _ENVELOPES) or ("data" in document and not document["data"])
    return document in ([], {}, [[]])


def _spans(value: Json, name: str, depth: int = 0) -> Iterator[Span]:
    """Looks through whatever an API or a tool has wrapped the traces in."""
    if isinstance(value, Span):
        yield value
    elif depth > _MAX_WRAPPERS:
        return
    elif isinstance(value, list):
        for each in value:
            yield from _spans(each, name, depth + 1)
    elif not isinstance(value, dict):
        return
    elif otlp.is_resource(value):
        yield from otlp.read_resource(value)
    elif "spans" in value and "processes" in value:
        yield from jaeger.read_trace(value)
    elif zipkin.is_v1_span(value):
        raise refusals.zipkin_v1(name)
    elif zipkin.is_span(value):
        yield zipkin.read_span(value)
    else:
        yield from _spans(list(value.values()), name, depth)


def _head(start: bytes) -> bytes:
    try:
        return zlib.decompressobj(31).decompress(start, 2**16) if start.startswith(GZIP) else start
    except zlib.error:
        return b""


def is_traces(start: bytes) -> bool:
    return bool(re.search(rb'(?i)"(resource_?spans|batches|spanID|localEndpoint|trace_state)"', _head(start))) and (
        not is_logs(start)
    )


def is_logs(start: bytes) -> bool:
    return bool(re.search(rb'"resourceLogs"|\d:\d\d:\d\d\S* +\[?(INFO|WARN|ERROR|DEBUG)', _head(start)))


def is_metrics(start: bytes) -> bool:
    return bool(re.search(rb'"resourceMetrics"|"resultType": ?"matrix"', _head(start)))


def is_telemetry(start: bytes) -> bool:
    return is_traces(start) or is_logs(start) or is_metrics(start)
