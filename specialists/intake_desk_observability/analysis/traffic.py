"""Requests counted, and who calls whom."""

from collections import defaultdict
from collections.abc import Sequence

from intake_desk import Text
from intake_desk_observability.analysis import charts
from intake_desk_observability.analysis.requests import by_value, figures, key_of, requests_for, requests_in
from intake_desk_observability.analysis.statistics import quantile
from intake_desk_observability.analysis.visits import peer_of, visits_of, within
from intake_desk_observability.results.traffic import Call, Dependencies, Traffic
from intake_desk_observability.scope import Scope, Selection
from intake_desk_observability.span import Span, milliseconds
from intake_desk_observability.telemetry import Telemetry
from intake_desk_observability.times import MINUTE

_GROUPS_SHOWN = 20
_CALLS_SHOWN = 60
_TITLE = Text("Requests", es="Peticiones")


def count(scope: Scope, by: str | None, slower_than_ms: float | None, telemetry: Telemetry) -> Traffic:
    selection = Selection(scope, telemetry)
    service, traces = selection.service, selection.traces
    if not traces:
        return Traffic(service=service, basis=selection.basis(selection.traces_ever, empty=True))
    requests, over = requests_in(traces, service), covered(selection.period, telemetry)
    result = Traffic(
        service=service,
        basis=selection.basis(traces),
        total=figures(service or "", requests, over),
        slower_than_ms=slower_than_ms,
        chart=None
        if telemetry.sampled
        else charts.rate(_TITLE[scope.language], (each.span.start for each in requests)),
    )
    if slower_than_ms is not None:
        result.slow_requests = sum(request.span.duration > slower_than_ms * 1e6 for request in requests)
    if by or not service:
        result.by, keys = key_of(by or "service", telemetry)
        values = by_value(requests_for(traces, service, keys), keys)
        groups = sorted((figures(value, each, over) for value, each in values.items()), key=lambda each: -each.requests)
        result.groups, result.omitted = groups[:_GROUPS_SHOWN], len(groups[_GROUPS_SHOWN:])
    return result


def covered(period: range, telemetry: Telemetry) -> int | None:
    """How much of the period there is data for. None if that is too little for a rate, or only a sample."""
    starts = [trace.start for trace in telemetry.traces if trace.start]
    if telemetry.sampled or not starts:
        return None
    first, last = min(starts), max(starts)
    if last - first >= 10 * MINUTE:
        first, last = first - first % MINUTE, last - last % MINUTE + MINUTE
    length = min(period.stop, last) - max(period.start, first)
    return length if length >= 10**9 else None


def dependencies(scope: Scope, telemetry: Telemetry) -> Dependencies:
    selection = Selection(scope, telemetry)
    service, (traces, basis) = selection.service, selection.traces_or_all()
    untraced = telemetry.services - telemetry.by_service.keys()
    calls: defaultdict[tuple[str, str], list[Span]] = defaultdict(list)
    for trace in traces:
        visits = visits_of(trace)
        callers = {visit: visit.caller for visit in visits}
        for visit in within(visits, service):
            if caller := callers[visit]:
                calls[caller.service, visit.service].append(visit.entry)
            for span in visit.spans:
                if not trace.children(span) and (peer := peer_of(span, untraced)) and peer != visit.service:
                    calls[visit.service, peer].append(span)
    found = sorted(
        (_call(*link, spans) for link, spans in calls.items()),
        key=lambda each: (service not in (each.caller, each.callee), -each.calls),
    )
    return Dependencies(service=service, basis=basis, calls=found[:_CALLS_SHOWN], omitted=len(found[_CALLS_SHOWN:]))


def _call(caller: str, callee: str, spans: Sequence[Span]) -> Call:
    p95 = milliseconds(quantile(sorted(span.duration for span in spans), 0.95))
    return Call(caller=caller, callee=callee, calls=len(spans), errors=sum(span.error for span in spans), p95_ms=p95)
