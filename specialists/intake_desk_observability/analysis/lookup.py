"""Looking at spans themselves: those that match a search, or those of one trace."""

import re
from collections.abc import Sequence
from heapq import nlargest

from intake_desk import ToolError
from intake_desk_observability.analysis import logs
from intake_desk_observability.formats.values import trace_identifier
from intake_desk_observability.results.traces import Match, Matches, Row, TraceView
from intake_desk_observability.scope import Scope, Selection, services_of
from intake_desk_observability.span import Span, milliseconds
from intake_desk_observability.telemetry import Telemetry
from intake_desk_observability.times import instant

_MATCHES_SHOWN = 10
_SPANS_SHOWN = 60
_LOGS_SHOWN = 5
_MAX_TERMS = 20
_BOUND = re.compile(r"(?:duration\s*)?([<>])=?\s*(\d{1,12}(?:[.,]\d+)?)\s*(ms|s)\b")
_FAILED = frozenset({"error", "errors", "errores", "failed", "error=true", "status=error"})


def search(query: str, scope: Scope, telemetry: Telemetry) -> Matches:
    selection = Selection(scope, telemetry)
    service, (traces, basis) = selection.service, selection.traces_or_all()
    spans = [span for trace in traces for span in trace.spans if service in (None, span.service)]
    wanted = query.casefold()
    bounds = _BOUND.findall(wanted)[:_MAX_TERMS]
    for side, figure, unit in bounds:
        bound = float(figure.replace(",", ".")) * (1e6 if unit == "ms" else 1e9)
        spans = [span for span in spans if (span.duration > bound if side == ">" else span.duration < bound)]
    parts = re.findall(r'"([^"]+)"|(\S+)', _BOUND.sub(" ", wanted))[:_MAX_TERMS]
    terms = list(dict.fromkeys(filter(None, (quoted or word.strip("'\"`¿?¡!,.;:") for quoted, word in parts))))
    texts = {span: _searchable(span) for span in spans}
    ignored = [term for term in terms if _is_plain(term) and not any(term in text for text in texts.values())]
    # Dropping every word would turn "nothing matches" into "everything does".
    if len(ignored) == len(terms):
        ignored = []
    terms = [term for term in terms if term not in ignored]
    found = [span for span in spans if all(span.error if term in _FAILED else term in texts[span] for term in terms)]
    longest = nlargest(_MATCHES_SHOWN, found, key=lambda span: span.duration)
    return Matches(
        service=service,
        basis=basis,
        query=query,
        ignored=ignored,
        total=len(found),
        spans=[_match(span, terms) for span in longest],
    )


def _is_plain(term: str) -> bool:
    """An ordinary word, which may be part of the sentence. A name, a figure or `key=value` never is."""
    return term.isalpha() and term not in _FAILED


def _searchable(span: Span) -> str:
    attributes = (f"{key}={value}" for key, value in {**(span.resource or {}), **span.attributes}.items())
    fields = (f"service={span.service}", f"operation={span.operation}", span.trace_id, span.span_id, span.message)
    return "\n".join((*fields, *attributes)).casefold()


def _match(span: Span, terms: Sequence[str]) -> Match:
    matched = [pair for pair in span.attributes.items() if any(term in "=".join(pair).casefold() for term in terms)]
    return Match(
        trace_id=span.trace_id,
        service=span.service,
        operation=span.operation,
        start=instant(span.start),
        duration_ms=milliseconds(span.duration),
        error=span.error,
        message=span.message or None,
        attributes=dict(matched[:3]),
    )


def checked_trace_id(given: str) -> str:
    """Only hex passes, so an id is safe in a backend's URL."""
    normal = trace_identifier(given.strip() or "?")
    if not re.fullmatch(r"[0-9a-f]{16,32}", normal):
        raise ToolError(
            f'"{given[:60]}" is not a trace id, which is up to 32 hexadecimal digits.',
            es=f'"{given[:60]}" no es un id de traza, que tiene hasta 32 dígitos hexadecimales.',
        )
    return normal


def view(trace_id: str, timezone: str, telemetry: Telemetry) -> TraceView:
    normal, traces = checked_trace_id(trace_id), telemetry.traces
    found = [trace for trace in traces if trace.id == normal]
    found = found or [trace for trace in traces if len(trace_id) >= 7 and trace.id.startswith(trace_id.lower())]
    if len(found) != 1:
        raise ToolError(
            f'No trace "{trace_id}". Check the id; the trace may also have expired or not been sampled.',
            es=f'No existe la traza "{trace_id}". Revisa el id; también puede haber caducado o no haberse muestreado.',
        )
    trace = found[0]
    rows = [row for root in trace.roots for row in trace.descend(root)]
    failed = [span for span in trace.spans if span.error]
    kept = {trace.roots[0], *failed[: _SPANS_SHOWN // 3]}
    kept.update(nlargest(_SPANS_SHOWN - len(kept), (s for s in trace.spans if s not in kept), key=lambda s: s.duration))
    lines = [line for line in telemetry.logs if line.trace_id == trace.id]
    return TraceView(
        trace_id=trace.id,
        start=instant(trace.start),
        duration_ms=milliseconds(trace.end - trace.start),
        span_count=len(rows),
        error_spans=len(failed),
        services=sorted(services_of(found)),
        spans=[
            Row(
                depth=depth,
                service=span.service,
                operation=span.operation,
                offset_ms=milliseconds(max(0, span.start - trace.start)),
                duration_ms=milliseconds(span.duration),
                self_ms=milliseconds(trace.self_time(span)),
                error=(span.message or "error") if span.error else None,
            )
            for span, depth in rows
            if span in kept
        ],
        logs=logs.patterns(lines)[:_LOGS_SHOWN],
        log_lines=len(lines),
        timezone=timezone,
        gaps=list(telemetry.gaps),
    )
