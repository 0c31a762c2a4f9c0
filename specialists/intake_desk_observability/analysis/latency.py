"""Why a service is slow: its percentiles, and where its slow requests' time goes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from intake_desk_observability.analysis import charts, patterns
from intake_desk_observability.analysis.critical_path import Stretch, Timeline
from intake_desk_observability.analysis.requests import Request, grouped, key_of, requests_for, requests_in
from intake_desk_observability.analysis.statistics import quantile
from intake_desk_observability.analysis.summary import top_self_time
from intake_desk_observability.results.basis import Basis
from intake_desk_observability.results.traces import (
    Background,
    Cause,
    Latency,
    PathStep,
    Pattern,
    PatternKind,
    Percentiles,
)
from intake_desk_observability.scope import Scope, Selection
from intake_desk_observability.span import Span, milliseconds
from intake_desk_observability.telemetry import Telemetry

_SHOWN = 5
_GROUPS_SHOWN = 20
_PATH_SHOWN = 8
_ENOUGH = 3
_MAX_SLOW = 200
_EVERY_REQUEST = 0.9
_WORTH_NAMING = 0.02


class Slow(NamedTuple):
    timeline: Timeline
    span: Span
    path: list[Stretch]

    def share(self, nanoseconds: int) -> float:
        return min(1, nanoseconds / (self.span.duration or 1))


def explain(scope: Scope, by: str | None, telemetry: Telemetry) -> Latency:
    selection = Selection(scope, telemetry)
    traces, basis = selection.traces_or_all()
    result = Latency(service=selection.service, basis=basis)
    if traces:
        _explain(result, requests_in(traces, selection.service), scope)
    # Figures for two versions or regions together would hide the difference that is asked about.
    by = by or next((each.keys[0] for each in selection.filters if len(each.values) > 1 and not each.negated), None)
    if traces and by:
        result.by, keys = key_of(by, telemetry)
        groups = sorted(grouped(requests_for(traces, selection.service, keys), keys), key=lambda each: -each.p95_ms)
        result.groups, result.omitted = groups[:_GROUPS_SHOWN], max(0, len(groups) - _GROUPS_SHOWN)
    return result


def main_cause(requests: Sequence[Request], scope: Scope) -> Cause | None:
    result = Latency(service=None, basis=Basis())
    _explain(result, requests, scope)
    return next(iter(result.causes), None)


def _explain(result: Latency, every: Sequence[Request], scope: Scope) -> None:
    operations: defaultdict[tuple[str, str], list[Request]] = defaultdict(list)
    for request in every:
        operations[request.span.step].append(request)
    if not operations:
        return
    for requests in operations.values():
        requests.sort(key=lambda request: request.span.duration)
    # An operation seen once or twice must be that much slower to be taken for the service's problem.
    requests, *others = sorted(operations.values(), key=lambda each: -_percentile(each, 95) * min(len(each), _ENOUGH))
    p95 = _percentile(requests, 95)
    tail = [request for request in requests if request.span.duration >= p95][::-1][:_MAX_SLOW]
    timelines = {trace: Timeline(trace) for trace in {request.trace for request in tail}}
    slow = [Slow(timelines[trace], span, timelines[trace].critical_path(span)) for trace, span in tail]
    presence = Counter(step for request in requests for step in {span.step for span in _below(request)})
    result.latency = _percentiles(requests)
    result.causes = _causes(slow, p95, presence)
    result.patterns = _patterns(slow, p95, presence, len(requests))
    result.slow_trace_ids = list(dict.fromkeys(request.trace.id for request in tail))[:3]
    result.critical_path = _steps(slow[0].path)
    result.top_self_time = top_self_time(((each.trace, span) for each in tail for span in _below(each)), 3)
    result.background = _background(tail[0], slow[0].timeline)
    result.other_operations = [_percentiles(each) for each in others[:_SHOWN]]
    result.chart = charts.latency(requests, scope.language)


def _below(request: Request) -> Sequence[Span]:
    trace, top = request
    return trace.spans if top is trace.roots[0] else [span for span, _ in trace.descend(top)]


def _percentile(requests: Sequence[Request], rank: int) -> int:
    return quantile([request.span.duration for request in requests], rank / 100)


def _percentiles(requests: Sequence[Request]) -> Percentiles:
    p50, p95, p99, top = (milliseconds(_percentile(requests, rank)) for rank in (50, 95, 99, 100))
    service, operation = requests[0].span.step
    return Percentiles(
        service=service, operation=operation, requests=len(requests), p50_ms=p50, p95_ms=p95, p99_ms=p99, max_ms=top
    )


def _causes(slow: Sequence[Slow], p95: int, presence: Counter[tuple[str, str]]) -> list[Cause]:
    # Shares are averaged, not times, so that one freak request cannot speak for all the slow ones.
    shares: defaultdict[tuple[str, str], float] = defaultdict(float)
    longest: dict[tuple[str, str], tuple[int, Span, Timeline]] = {}
    for request in slow:
        for span, start, end in request.path:
            shares[span.step] += request.share(end - start) / len(slow)
            if span.step not in longest or end - start > longest[span.step][0]:
                longest[span.step] = (end - start, span, request.timeline)
    causes = []
    for step in sorted(shares, key=lambda step: -shares[step])[:_SHOWN]:
        _, span, timeline = longest[step]
        parent = timeline.parent(span)
        causes.append(
            Cause(
                service=span.service,
                operation=span.operation,
                share=round(shares[step], 3),
                ms=milliseconds(shares[step] * p95),
                in_requests=presence[step],
                called_by=parent.operation if parent else None,
                outside_children=bool(timeline.trace.children(span)),
                detail=patterns.detail(span),
            )
        )
    return causes


def _patterns(slow: Sequence[Slow], p95: int, presence: Counter[tuple[str, str]], requests: int) -> list[Pattern]:
    shares: defaultdict[tuple[PatternKind, tuple[str, str]], float] = defaultdict(float)
    examples: dict[tuple[PatternKind, tuple[str, str]], patterns.Occurrence] = {}
    for request in slow:
        waited_for = _waited_for(request)
        for parent in waited_for:
            for found in patterns.among(request.timeline.trace.children(parent)):
                if any(call in waited_for for call in found.calls):
                    key = (found.kind, found.calls[0].step)
                    shares[key] += request.share(found.lost) / len(slow)
                    examples.setdefault(key, found)
    named = []
    for (kind, step), share in sorted(shares.items(), key=lambda item: -item[1]):
        # Set-up that a few requests pay is a cold start, and one trace cannot tell which of the two it is.
        habitual = presence[step] >= max(2, _EVERY_REQUEST * requests)
        if share >= _WORTH_NAMING and (kind != "setup_per_request" or habitual):
            calls = examples[kind, step].calls
            named.append(
                Pattern(
                    kind=kind,
                    service=step[0],
                    operation=step[1],
                    calls=len(calls),
                    ms=milliseconds(min(share, 1) * p95),
                    in_requests=presence[step],
                    subject=patterns.setup_subject(step[1]) if kind == "setup_per_request" else None,
                    trace_id=calls[0].trace_id,
                )
            )
    return named[:_SHOWN]


def _waited_for(request: Slow) -> dict[Span, None]:
    """The spans on the critical path and their ancestors, in a stable order."""
    found: dict[Span, None] = {request.span: None}
    for stretch in request.path:
        span: Span | None = stretch.span
        while span is not None and span not in found:
            found[span] = None
            span = request.timeline.parent(span)
    return found


def _steps(path: Sequence[Stretch]) -> list[PathStep]:
    times: Counter[tuple[str, str]] = Counter()
    for span, start, end in path:
        times[span.step] += end - start
    longest = dict(times.most_common(_PATH_SHOWN))
    return [
        PathStep(service=step[0], operation=step[1], ms=milliseconds(times[step])) for step in times if step in longest
    ]


def _background(request: Request, timeline: Timeline) -> Background | None:
    trace, top = request
    late = [span for span in _below(request) if span.end > top.end and span not in timeline.waiting]
    overrun = max((span.end - top.end for span in late), default=0)
    if overrun <= top.duration / 10:
        return None
    return Background(ms=milliseconds(overrun), top_self_time=top_self_time(((trace, span) for span in late), 3))
