"""What a set of traces holds, counted."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime

from pydantic import BaseModel

from intake_desk_observability.scope import Gap, basis_of, services_of
from intake_desk_observability.span import Span, milliseconds
from intake_desk_observability.trace import Trace


class SelfTime(BaseModel):
    service: str
    operation: str
    self_ms: float


class Summary(BaseModel):
    """Counts and times take every record in the file, so a span that was exported twice is in them twice."""

    trace_count: int
    span_count: int
    services: list[str]
    error_spans: int
    top_self_time: list[SelfTime]
    since: datetime | None
    until: datetime | None
    longest_trace_id: str
    longest_trace_ms: float
    duplicate_spans: int
    skewed_calls: int
    missing_parents: int


class Service(BaseModel):
    name: str
    spans: int | None = None
    """Counted in the directory only: a live backend lists just names."""
    error_spans: int | None = None


class Services(BaseModel):
    services: list[Service]
    gaps: list[Gap] = []


def summarize(traces: Sequence[Trace]) -> Summary:
    repeats = [(trace, span) for trace in traces for span, copies in trace.copies.items() for _ in range(copies)]
    records = [(trace, span) for trace in traces for span in trace.spans] + repeats
    basis = basis_of(traces)
    longest = max(traces, key=lambda trace: trace.end - trace.start)
    return Summary(
        trace_count=len(traces),
        span_count=len(records),
        services=sorted(services_of(traces)),
        error_spans=sum(span.error for _, span in records),
        top_self_time=top_self_time(records, 5),
        since=basis.since,
        until=basis.until,
        longest_trace_id=longest.id,
        longest_trace_ms=milliseconds(longest.end - longest.start),
        duplicate_spans=len(repeats),
        skewed_calls=basis.skewed_calls,
        missing_parents=basis.missing_parents,
    )


def top_self_time(spans: Iterable[tuple[Trace, Span]], shown: int) -> list[SelfTime]:
    totals: defaultdict[tuple[str, str], int] = defaultdict(int)
    for (trace, span), times in Counter(spans).items():
        totals[span.step] += trace.self_time(span) * times
    return [
        SelfTime(service=service, operation=operation, self_ms=milliseconds(total))
        for (service, operation), total in sorted(totals.items(), key=lambda item: (-item[1], item[0]))[:shown]
    ]


def count_services(traces: Sequence[Trace]) -> Services:
    spans = Counter(span.service for trace in traces for span in trace.spans if span.service)
    errors = Counter(span.service for trace in traces for span in trace.spans if span.error)
    return Services(
        services=[Service(name=name, spans=spans[name], error_spans=errors[name]) for name in sorted(spans)]
    )
