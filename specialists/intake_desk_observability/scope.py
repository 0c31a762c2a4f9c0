"""Which records a question is about: a service, a window of time and filters."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from intake_desk import Language
from intake_desk_observability.filters import Filter, read_filters
from intake_desk_observability.records import LogLine, Metric
from intake_desk_observability.results.basis import ALWAYS, Basis, Window
from intake_desk_observability.services import resolve
from intake_desk_observability.span import Span
from intake_desk_observability.telemetry import Telemetry
from intake_desk_observability.times import instant, period_of
from intake_desk_observability.trace import Trace


@dataclass(frozen=True)
class Scope:
    """As it was asked."""

    service: str | None = None
    window: Window = ALWAYS
    where: Sequence[str] = ()
    language: Language = "en"
    timezone: str = "UTC"


class Selection:
    """A scope applied to telemetry. Raises `ToolError` for a service or a filter that nothing has."""

    def __init__(self, scope: Scope, telemetry: Telemetry) -> None:
        self.scope = scope
        self.telemetry = telemetry
        self.period = period_of(scope.window)
        known = telemetry.services
        self.service = resolve(scope.service, known) if scope.service and known else scope.service
        has_records = telemetry.traces or telemetry.logs or telemetry.metrics
        self.filters = read_filters(scope.where, telemetry.attributes) if scope.where and has_records else []

    @cached_property
    def traces_ever(self) -> Sequence[Trace]:
        traces = self.telemetry.by_service.get(self.service, ()) if self.service else self.telemetry.traces
        for each in self.filters:
            traces = [trace for trace in traces if each.admits(values_in(trace, each.keys, self.service))]
        return traces

    @cached_property
    def traces(self) -> Sequence[Trace]:
        since, until = self.period.start, self.period.stop
        return [trace for trace in self.traces_ever if trace.end >= since and trace.start < until]

    def traces_or_all(self) -> tuple[Sequence[Trace], Basis]:
        """If the window has none, those that there are, with a basis that says so."""
        traces = self.traces or self.traces_ever
        return traces, self.basis(traces, empty=not self.traces)

    def lines_ever(self, services: Collection[str] | None, *, strict: bool = True) -> list[LogLine]:
        """Unless `strict`, a line that lacks a filter's attribute passes."""
        lines = [line for line in self.telemetry.logs if services is None or line.service in services]
        for each in self.filters:
            lines = [line for line in lines if _passes(each, self.values_of(line, each.keys), strict)]
        return lines

    def metrics_ever(self, services: Collection[str] | None, *, strict: bool = True) -> list[Metric]:
        metrics = [metric for metric in self.telemetry.metrics if services is None or metric.service in services]
        for each in self.filters:
            metrics = [metric for metric in metrics if _passes(each, _values([metric], each.keys), strict)]
        return metrics

    def values_of(self, line: LogLine, keys: Sequence[str]) -> set[str]:
        """Its own, or else its trace's."""
        trace = self.telemetry.by_id.get(line.trace_id)
        return _values([line], keys) or (values_in(trace, keys, line.service) if trace else set())

    @property
    def only(self) -> Collection[str] | None:
        return {self.service} if self.service else None

    def basis(
        self,
        traces: Sequence[Trace] = (),
        lines: Sequence[LogLine] = (),
        metrics: Sequence[Metric] = (),
        *,
        empty: bool = False,
    ) -> Basis:
        basis = basis_of(traces, lines, metrics)
        basis.timezone = self.scope.timezone
        basis.where = [str(each) for each in self.filters]
        basis.gaps = list(self.telemetry.gaps)
        if empty and (window := self.telemetry.asked or self.scope.window) != ALWAYS:
            basis.empty_window = self.scope.window if self.scope.window != ALWAYS else window
        return basis


def values_in(trace: Trace, keys: Sequence[str], service: str | None) -> set[str]:
    """The service's own, since a version or a pod differs from one service to the next, or else any span's."""
    return _values((span for span in trace.spans if span.service == service), keys) or _values(trace.spans, keys)


def services_of(traces: Iterable[Trace]) -> set[str]:
    return {span.service for trace in traces for span in trace.spans} - {""}


def basis_of(traces: Sequence[Trace], lines: Sequence[LogLine] = (), metrics: Sequence[Metric] = ()) -> Basis:
    times = [time for trace in traces if trace.start for time in (trace.start, trace.end)]
    times += (line.time for line in lines if line.time)
    times += (metric.points[end][0] for metric in metrics for end in (0, -1))
    return Basis(
        trace_count=len(traces),
        log_lines=len(lines),
        metric_series=len(metrics),
        since=instant(min(times)) if times else None,
        until=instant(max(times)) if times else None,
        skewed_calls=sum(trace.skewed for trace in traces),
        missing_parents=sum(bool(root.parent_id) for trace in traces for root in trace.roots),
    )


def _values(records: Iterable[Span | LogLine | Metric], keys: Sequence[str]) -> set[str]:
    return {value for record in records for key in keys if (value := record.attribute(key))}


def _passes(each: Filter, found: set[str], strict: bool) -> bool:
    return each.admits(found) or not (found or strict)
