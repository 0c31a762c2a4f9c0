"""What is failing: each error traced down to the span in which it began."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from pydantic import BaseModel

from intake_desk_observability.critical_path import adoptions
from intake_desk_observability.scope import Finding, Scope, instant
from intake_desk_observability.span import Span
from intake_desk_observability.trace import Trace

_SHOWN = 8
_STATUS = ("http.response.status_code", "http.status_code")


class Failure(BaseModel):
    service: str
    operation: str
    count: int
    calls: int
    """All the calls of this operation, failed or not."""
    messages: list[str]
    surfaces_in: list[str]
    """The highest spans that failed with it, as "service: operation". Empty when its callers carried on."""
    last_seen: datetime
    trace_ids: list[str]


class Failures(Finding):
    failed_traces: int
    failing_operations: int
    failures: list[Failure]


class Origin(NamedTuple):
    span: Span
    surfaced: Span


def find(scope: Scope, traces: Sequence[Trace]) -> Failures:
    service, traces, basis = scope.select(traces)
    groups: defaultdict[tuple[str, str], list[Origin]] = defaultdict(list)
    for trace in traces:
        if any(span.error for span in trace.spans):
            for origin in _origins(trace, service):
                groups[origin.span.step].append(origin)
    calls = Counter(span.step for trace in traces for span in trace.spans)
    commonest = sorted(groups, key=lambda step: (-len(groups[step]), step))[:_SHOWN]
    return Failures(
        service=service,
        basis=basis,
        failed_traces=len({origin.span.trace_id for group in groups.values() for origin in group}),
        failing_operations=len(groups),
        failures=[_failure(groups[step], calls[step]) for step in commonest],
    )


def _origins(trace: Trace, service: str | None) -> Iterator[Origin]:
    """Failed spans with no failed span below them, in the service or in what it calls."""
    adopted = adoptions(trace)
    below: defaultdict[Span, list[Span]] = defaultdict(list)
    for orphan, host in adopted.items():
        below[host].append(orphan)
    failed: list[Origin] = []
    explained: set[Span] = set()
    # Each span comes with whether the service is above it, and the nearest and highest failures above it.
    pending: list[tuple[Span, bool, Origin | None]]
    pending = [(root, service is None, None) for root in trace.roots if root not in adopted]
    while pending:
        span, concerned, above = pending.pop()
        concerned = concerned or span.service == service
        if span.follows or span.kind == "consumer":
            above = None  # Nobody waited for it, so its failure explains none further up.
        if span.error:
            if above:
                explained.add(above.span)
            above = Origin(span, above.surfaced if above else span)
            if concerned:
                failed.append(above)
        pending += ((child, concerned, above) for child in (*trace.children(span), *below.get(span, ())))
    return (origin for origin in failed if origin.span not in explained)


def _failure(origins: list[Origin], calls: int) -> Failure:
    spans = sorted((origin.span for origin in origins), key=lambda span: -span.start)
    messages = Counter(filter(None, map(_message, spans)))
    surfaces = Counter(": ".join(top.step) for span, top in origins if top is not span)
    return Failure(
        service=spans[0].service,
        operation=spans[0].operation,
        count=len(spans),
        calls=calls,
        messages=[message for message, _ in messages.most_common(3)],
        surfaces_in=[name for name, _ in surfaces.most_common(3)],
        last_seen=instant(spans[0].start),
        trace_ids=list(dict.fromkeys(span.trace_id for span in spans))[:3],
    )


def _message(span: Span) -> str:
    status = next((f"HTTP {span.attributes[key]}" for key in _STATUS if key in span.attributes), "")
    return span.message or span.attributes.get("error.type") or status
