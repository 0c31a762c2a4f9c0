"""The requests that a service took, and their figures."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from intake_desk_observability.analysis.critical_path import adoptions
from intake_desk_observability.analysis.statistics import quantile
from intake_desk_observability.filters import keys_for
from intake_desk_observability.results.traffic import Figures
from intake_desk_observability.scope import services_of, values_in
from intake_desk_observability.span import Span, milliseconds
from intake_desk_observability.telemetry import Telemetry
from intake_desk_observability.times import MINUTE
from intake_desk_observability.trace import Trace

NO_VALUE = "-"


class Request(NamedTuple):
    trace: Trace
    span: Span


def requests_in(traces: Iterable[Trace], service: str | None) -> list[Request]:
    return [Request(trace, span) for trace in traces for span in _entries(trace, service)]


def requests_for(traces: Sequence[Trace], service: str | None, keys: Sequence[str]) -> list[Request]:
    """To group by service with none named, every service's requests, and not only those that start a trace."""
    if service or tuple(keys) != ("service",):
        return requests_in(traces, service)
    return [request for trace in traces for name in services_of([trace]) for request in requests_in([trace], name)]


def key_of(by: str, telemetry: Telemetry) -> tuple[str, tuple[str, ...]]:
    """An attribute's full name, and all its spellings."""
    keys = keys_for(by, telemetry.attributes)
    return keys[0], ("service",) if keys[0] == "service" else keys


def by_value(requests: Iterable[Request], keys: Sequence[str]) -> dict[str, list[Request]]:
    groups = defaultdict(list)
    for request in requests:
        own = next(filter(None, map(request.span.attribute, keys)), None)
        groups[own or min(values_in(request.trace, keys, request.span.service), default=NO_VALUE)].append(request)
    return groups


def grouped(
    requests: Iterable[Request], keys: Sequence[str], failed: Callable[[Request], bool] | None = None
) -> list[Figures]:
    return [figures(value, group, failed=failed) for value, group in by_value(requests, keys).items()]


def figures(
    name: str, requests: Sequence[Request], over: int | None = None, failed: Callable[[Request], bool] | None = None
) -> Figures:
    """`over` is the time that they came in, if they are all that did."""
    durations = sorted(request.span.duration for request in requests) or [0]
    errors = sum(failed(request) if failed else request.span.error for request in requests)
    p50, p95, p99 = (milliseconds(quantile(durations, share)) for share in (0.5, 0.95, 0.99))
    return Figures(
        name=name,
        requests=len(requests),
        errors=errors,
        error_rate=round(errors / max(len(requests), 1), 4),
        per_minute=round(len(requests) * MINUTE / over, 2) if over else None,
        p50_ms=p50,
        p95_ms=p95,
        p99_ms=p99,
    )


def _entries(trace: Trace, service: str | None) -> Iterator[Span]:
    """The spans at which requests enter the service."""
    if service is None:
        # With its root lost, a trace's longest piece says most about it.
        yield max([root for root in trace.roots if not root.parent_id] or trace.roots, key=lambda root: root.duration)
        return
    adopted = adoptions(trace)
    pending = [root for root in trace.roots if root not in adopted or adopted[root].service != service]
    while pending:
        span = pending.pop()
        if span.service == service:
            yield span
        else:
            pending += trace.children(span)
