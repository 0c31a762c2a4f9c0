"""What a set of traces holds, counted."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from intake_desk_observability.results.traces import SelfTime, Service, Services, Summary
from intake_desk_observability.scope import basis_of, services_of
from intake_desk_observability.span import Span, milliseconds
from intake_desk_observability.telemetry import Telemetry
from intake_desk_observability.trace import Trace


def summarize(timezone: str, telemetry: Telemetry) -> Summary:
    traces = telemetry.traces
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
        timezone=timezone,
        gaps=list(telemetry.gaps),
    )


def top_self_time(spans: Iterable[tuple[Trace, Span]], shown: int) -> list[SelfTime]:
    totals: defaultdict[tuple[str, str], int] = defaultdict(int)
    for (trace, span), times in Counter(spans).items():
        totals[span.step] += trace.self_time(span) * times
    return [
        SelfTime(service=service, operation=operation, self_ms=milliseconds(total))
        for (service, operation), total in sorted(totals.items(), key=lambda item: (-item[1], item[0]))[:shown]
    ]


def count_services(telemetry: Telemetry, untraced: Collection[str] | None = None) -> Services:
    spans = Counter(span.service for trace in telemetry.traces for span in trace.spans)
    errors = Counter(span.service for trace in telemetry.traces for span in trace.spans if span.error)
    services = [
        Service(name=name, spans=spans[name], error_spans=errors[name]) if spans[name] else Service(name=name)
        for name in sorted(telemetry.services)
    ]
    untraced = telemetry.services - spans.keys() if untraced is None else untraced
    return Services(services=services, untraced=sorted(untraced), gaps=list(telemetry.gaps))
