"""From a file's bytes to its spans, log lines and metrics. What a file is comes from its content."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator

from bs4 import UnicodeDammit

from intake_desk import ToolError
from intake_desk_observability import limits
from intake_desk_observability.formats import console, jaeger, logs, metrics, otlp, plain, refusals, zipkin
from intake_desk_observability.formats.content import GZIP, head, without_leading_zeros
from intake_desk_observability.formats.documents import SHAPE_ERRORS, Document, documents
from intake_desk_observability.formats.values import Json
from intake_desk_observability.records import Record, Records
from intake_desk_observability.span import Span

_MAX_WRAPPERS = 8
_ENVELOPES = ("resourceSpans", "resource_spans", "batches", "resourceLogs", "resourceMetrics", "resultType")
_EXTENSIONS = re.compile(r"(\.(log|txt|out|jsonl?|ndjson|gz|\d+))+$", re.IGNORECASE)


def read(content: bytes, name: str, *, ongoing: bool = False) -> Records:
    """Every record in the file, in order. Raises `ToolError`, saying what is wrong, if none can be read.

    An `ongoing` source may have no records yet, or be in the middle of writing its last line.
    """
    content = without_leading_zeros(_unzipped(content, name))
    source = _EXTENSIONS.sub("", name)
    if plain.is_log(head(content)):
        return _read_text(content, name, source)
    if sum(map(content.count, b"{[,")) > limits.JSON_VALUES:
        raise refusals.too_large(name)
    try:
        # JSON is always Unicode, so nothing is guessed.
        text = content.decode(json.detect_encoding(content), "surrogateescape")
    except UnicodeError:
        raise refusals.unsupported(name) from None
    return _read_json(text, name, source, ongoing)


def _unzipped(content: bytes, name: str) -> bytes:
    if content.startswith(GZIP):
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limits.FILE_BYTES + 1)
        except (EOFError, OSError, zlib.error):
            raise refusals.damaged_gzip(name) from None
    if len(content) > limits.FILE_BYTES:
        raise refusals.too_large(name)
    return content


def _read_text(content: bytes, name: str, source: str) -> Records:
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    day_first = plain.day_comes_first(text)
    records = Records(gaps=[refusals.ambiguous_dates(name)] if day_first is None else [])
    _add(records, plain.read_lines(text, source, day_first is not False), name)
    return records


def _read_json(text: str, name: str, source: str, ongoing: bool) -> Records:
    records = Records()
    damaged: list[Document] = []
    enveloped = False
    for document in documents(text, name, _condensed):
        if not document.fault:
            enveloped |= _is_envelope(document.value)
            document = _take(document, records, name, source)
        if document.fault:
            damaged.append(document)
            if len(damaged) > limits.DAMAGED_STRETCHES:
                raise refusals.too_damaged(name) if records.signals else refusals.unsupported(name)
    if not records.signals:
        if fault := next((each.fault for each in damaged), None):
            raise fault
        if not (enveloped and ongoing):
            raise refusals.no_records(name) if enveloped else refusals.unsupported(name, blank=not text.strip())
    if ongoing and damaged and damaged[-1].end == len(text) and isinstance(damaged[-1].fault, refusals.Truncated):
        damaged.pop()
    if damaged:
        lines = sum(text.count("\n", each.start, each.end - 1) + 1 for each in damaged)
        records.gaps.append(refusals.skipped(name, lines, text.count("\n", 0, damaged[0].start) + 1))
    return records


def _take(document: Document, records: Records, name: str, source: str) -> Document:
    """Adds all of a document's records or none, and returns it with its fault if it has one."""
    try:
        found = list(_records(document.value, name, source))
    except ToolError as error:
        return document._replace(value=None, fault=error)
    except RecursionError:
        return document._replace(value=None, fault=refusals.unsupported(name))
    except SHAPE_ERRORS as error:
        return document._replace(value=None, fault=refusals.malformed(name, error))
    is_stray = not found and isinstance(document.value, dict) and not _is_envelope(document.value)
    if is_stray and (records.logs or logs.has_a_level(document.value)):
        return document._replace(value=None, fault=refusals.unsupported(name))
    _add(records, found, name)
    return document


def _add(records: Records, found: Iterable[Record], name: str) -> None:
    for record in found:
        records.add(record)
        if records.too_many:
            raise refusals.too_many_records(name)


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
    if not isinstance(document, dict) or not document:
        return document in ([], {}, [[]])
    inner = document.get("data", document.get("result", document))
    return not inner or (isinstance(inner, dict) and any(key in inner for key in _ENVELOPES))


def _records(value: Json, name: str, source: str, depth: int = 0) -> Iterator[Record]:
    """Looks through whatever an API or a tool has wrapped the records in."""
    if isinstance(value, Span):
        yield value
    elif depth > _MAX_WRAPPERS:
        return
    elif isinstance(value, list):
        for each in value:
            yield from _records(each, name, source, depth + 1)
    elif not isinstance(value, dict):
        return
    elif otlp.is_resource(value):
        yield from otlp.read_resource(value)
    elif logs.is_resource(value):
        yield from logs.read_resource(value)
    elif metrics.is_resource(value):
        yield from metrics.read_resource(value)
    elif "spans" in value and "processes" in value:
        yield from jaeger.read_trace(value)
    elif metrics.is_series(value):
        yield metrics.read_series(value, source)
    elif logs.is_stream(value):
        yield from logs.read_stream(value, source)
    elif console.is_span(value):
        yield console.read_span(value)
    elif zipkin.is_v1_span(value):
        raise refusals.zipkin_v1(name)
    elif zipkin.is_span(value):
        yield zipkin.read_span(value)
    elif logs.is_record(value):
        yield logs.read_record(value, source)
    else:
        yield from _records(list(value.values()), name, source, depth)
