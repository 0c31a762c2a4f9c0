"""Records made ready for questions: spans as traces, counters as rates, and each under its service."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from intake_desk_observability.records import LogLine, Metric, Records
from intake_desk_observability.results.basis import Gap, Window
from intake_desk_observability.services import service_in
from intake_desk_observability.trace import Trace, assemble

_FIRST_WORD = re.compile(r"[\[(]?([\w.-]+)")
_COUNTED = ("_count", "_sum", "_bucket")
_MOST_RESETS = 0.05


@dataclass(frozen=True)
class Telemetry:
    traces: Sequence[Trace] = ()
    logs: Sequence[LogLine] = ()
    metrics: Sequence[Metric] = ()
    services: frozenset[str] = frozenset()
    """With any that a backend lists, even if none of the records is of it."""
    gaps: Sequence[Gap] = ()
    asked: Window | None = None
    """What live backends were asked for, if any were."""
    sampled: bool = False
    """A backend had more traces than it gave, so counts are no rates."""
    metric_names: frozenset[str] = frozenset()
    """Those that a backend lists."""

    @classmethod
    def of(cls, records: Records, listed: Collection[str] = (), meant: Collection[str] = ()) -> "Telemetry":
        """A series whose labels name several services goes to one that is traced or `meant`."""
        traced = {span.service for span in records.spans}
        metrics = _with_means(_as_rates(_joined(records.metrics, {*traced, *meant})))
        named = {*listed, *traced, *(metric.service for metric in metrics)}
        named.update(line.service for line in records.logs if not line.unnamed)
        logs = [_named(line, named) if line.unnamed else line for line in records.logs]
        services = frozenset({*named, *(line.service for line in logs)} - {""})
        return cls(assemble(records.spans), logs, metrics, services, records.gaps)

    def merged(self, live: Records, listed: Collection[str], asked: Window, meant: Collection[str] = ()) -> "Telemetry":
        """A trace that is in both is joined, and the others are not assembled again."""
        shared = {span.trace_id for span in live.spans}
        stored = [span for trace in self.traces if trace.id in shared for span in trace.spans]
        new = Telemetry.of(replace(live, spans=[*live.spans, *stored]), {*listed, *self.services}, meant)
        traces = [*new.traces, *(trace for trace in self.traces if trace.id not in shared)]
        logs, metrics = [*self.logs, *new.logs], [*self.metrics, *new.metrics]
        gaps = list({gap.en: gap for gap in (*new.gaps, *self.gaps)}.values())
        return Telemetry(traces, logs, metrics, new.services, gaps, asked, live.sampled, frozenset(live.metric_names))

    @cached_property
    def by_id(self) -> Mapping[str, Trace]:
        return {trace.id: trace for trace in self.traces}

    @cached_property
    def by_service(self) -> Mapping[str, Sequence[Trace]]:
        traces = defaultdict(list)
        for trace in self.traces:
            for service in {span.service for span in trace.spans}:
                traces[service].append(trace)
        return dict(traces)

    @cached_property
    def attributes(self) -> Mapping[str, Collection[str]]:
        """The values of every attribute and label."""
        spans = [span for trace in self.traces for span in trace.spans]
        described = [each for span in spans for each in (span.attributes, span.resource) if each]
        described += [*(line.attributes for line in self.logs), *(metric.labels for metric in self.metrics)]
        values = defaultdict(set, service=set(self.services), operation={span.operation for span in spans})
        for attributes in {id(each): each for each in described}.values():
            for key, value in attributes.items():
                values[key].add(value)
        return dict(values)


def _named(line: LogLine, services: Collection[str]) -> LogLine:
    word = _FIRST_WORD.match(line.text)
    return replace(line, service=word[1], unnamed=False) if word and word[1] in services else line


def _joined(metrics: Iterable[Metric], traced: Collection[str]) -> list[Metric]:
    """An export writes a series a few points at a time."""
    parts: defaultdict[object, list[Metric]] = defaultdict(list)
    for metric in metrics:
        parts[metric.name, frozenset(metric.labels.items())].append(metric)
    joined = []
    for first, *others in parts.values():
        points = {time: value for part in (first, *others) for time, value in part.points}
        joined.append(replace(first, points=sorted(points.items()), service=service_in(first.labels, traced)))
    return joined


def _as_rates(metrics: Sequence[Metric]) -> list[Metric]:
    converted = [replace(each, points=_rates(each.points), kind="rate") if _counts(each) else each for each in metrics]
    return [metric for metric in converted if metric.points]


def _counts(metric: Metric) -> bool:
    """A file of Prometheus's has no types. Its conventions for names tell, if the values agree."""
    if metric.kind != "unknown":
        return metric.kind == "counter"
    if not metric.name.endswith(("_total", *_COUNTED)):
        return False
    steps = [after - before for (_, before), (_, after) in pairwise(metric.points)]
    rises, falls = sum(step > 0 for step in steps), sum(step < 0 for step in steps)
    if metric.name.endswith("_total"):
        return bool(steps) and falls <= max(1, 5 * _MOST_RESETS * len(steps))
    return rises > len(steps) / 4 and falls <= _MOST_RESETS * len(steps)


def _rates(points: Sequence[tuple[int, float]]) -> list[tuple[int, float]]:
    """Per second. A counter that fell was reset, and has counted from zero since."""
    return [
        (end, (after - before if after >= before else after) / ((end - start) / 1e9))
        for (start, before), (end, after) in pairwise(points)
    ]


def _with_means(metrics: Sequence[Metric]) -> list[Metric]:
    """A histogram's sum says nothing alone, so it is replaced by the mean of what was observed."""
    counts = {(each.name, frozenset(each.labels.items())): each for each in metrics if each.name.endswith("_count")}
    kept = []
    for metric in metrics:
        base = metric.name.removesuffix("_sum")
        count = counts.get((f"{base}_count", frozenset(metric.labels.items())))
        if count and base != metric.name and metric.kind == count.kind == "rate":
            observed = dict(count.points)
            means = [(time, total / observed[time]) for time, total in metric.points if observed.get(time)]
            kept += [replace(metric, name=f"{base}_mean", points=means, kind="gauge")] if means else []
        else:
            kept.append(metric)
    return kept
