"""What is failing: each error traced down to the span in which it began."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from intake_desk_observability.analysis import charts, logs
from intake_desk_observability.analysis.critical_path import adoptions
from intake_desk_observability.analysis.requests import grouped, key_of, requests_for
from intake_desk_observability.results.traces import Failure, Failures, Message
from intake_desk_observability.scope import Scope, Selection
from intake_desk_observability.span import Span
from intake_desk_observability.telemetry import Telemetry
from intake_desk_observability.times import instant
from intake_desk_observability.trace import Trace

_SHOWN = 8
_LOGS_SHOWN = 3
_GROUPS_SHOWN = 20
_STATUS = ("http.response.status_code", "http.status_code")


class Origin(NamedTuple):
    span: Span
    surfaced: Span


Origins = Mapping[tuple[str, str], list[Origin]]


def find(scope: Scope, by: str | None, text: str | None, telemetry: Telemetry) -> Failures:
    """With `text`, only the failures that say it."""
    selection = Selection(scope, telemetry)
    service = selection.service
    lines = [line for line in selection.lines_ever(selection.only) if logs.is_in(line, selection)]
    traces, basis = (selection.traces, selection.basis(selection.traces)) if lines else selection.traces_or_all()
    if not traces and lines:
        basis = selection.basis(lines=lines)
    groups = origins_in(traces, service, text)
    failed = {origin.span.trace_id for group in groups.values() for origin in group}
    logged = [line for line in lines if line.failed and (not text or logs.mentions(line.text, text))]
    result = Failures(
        service=service,
        basis=basis,
        failed_traces=len(failed),
        failing_operations=len(groups),
        failures=commonest(groups, traces),
        text=text,
        logs=logs.patterns(logged)[:_LOGS_SHOWN],
        logged_errors=len(logged),
    )
    if by and traces:
        result.by, keys = key_of(by, telemetry)
        requests = requests_for(traces, None if keys == ("service",) else service, keys)
        counted = grouped(
            requests, keys, lambda request: request.trace.id in failed and (request.span.error or keys != ("service",))
        )
        affected = sorted((each for each in counted if each.errors), key=lambda each: -each.errors)
        result.groups, result.omitted = affected[:_GROUPS_SHOWN], max(0, len(affected) - _GROUPS_SHOWN)
    if failed:
        points = [(trace.start, 100 * (trace.id in failed)) for trace in traces]
        result.chart = charts.series(charts.FAILED[scope.language], "%", points, charts.mean)
    return result


def origins_in(traces: Sequence[Trace], service: str | None, text: str | None = None) -> Origins:
    groups = defaultdict(list)
    for trace in (trace for trace in traces if any(span.error for span in trace.spans)):
        for origin in _origins(trace, service):
            if not text or logs.mentions(f"{message_of(origin.span)} {origin.span.operation}", text):
                groups[origin.span.step].append(origin)
    return groups


def commonest(groups: Origins, traces: Sequence[Trace]) -> list[Failure]:
    calls = Counter(span.step for trace in traces for span in trace.spans)
    steps = sorted(groups, key=lambda step: (-len(groups[step]), step))[:_SHOWN]
    return [_failure(groups[step], calls[step]) for step in steps]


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
    saying = defaultdict(list)
    for span in filter(message_of, spans):
        saying[message_of(span)].append(span.start)
    messages = [
        Message(text=text, count=len(times), first_seen=instant(times[-1]), last_seen=instant(times[0]))
        for text, times in sorted(saying.items(), key=lambda pair: -len(pair[1]))[:3]
    ]
    surfaces = Counter(": ".join(top.step) for span, top in origins if top is not span)
    return Failure(
        service=spans[0].service,
        operation=spans[0].operation,
        count=len(spans),
        calls=calls,
        messages=[message.text for message in messages],
        by_message=messages,
        other_messages=len(saying) - len(messages),
        surfaces_in=[name for name, _ in surfaces.most_common(3)],
        first_seen=instant(spans[-1].start),
        last_seen=instant(spans[0].start),
        trace_ids=list(dict.fromkeys(span.trace_id for span in spans))[:3],
    )


def message_of(span: Span) -> str:
    status = next((f"HTTP {span.attributes[key]}" for key in _STATUS if key in span.attributes), "")
    return span.message or span.attributes.get("error.type") or status
