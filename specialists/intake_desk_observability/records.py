"""What a file or a backend's reply holds, whichever format it came in. Times are nanoseconds since 1970."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from intake_desk_observability import limits
from intake_desk_observability.results.basis import Gap
from intake_desk_observability.span import Span

Signal = Literal["traces", "logs", "metrics"]
Level = Literal["debug", "info", "warning", "error", "fatal"]
SIGNALS: tuple[Signal, ...] = ("traces", "logs", "metrics")


@dataclass(slots=True, eq=False)
class LogLine:
    time: int
    """0 if none was recorded."""
    service: str
    level: Level
    text: str
    attributes: Mapping[str, str]
    trace_id: str = ""
    span_id: str = ""
    unnamed: bool = False
    """The line names no service, so `service` is its file's name."""

    @property
    def failed(self) -> bool:
        return self.level in ("error", "fatal")

    def attribute(self, key: str) -> str | None:
        return self.service if key == "service" else self.attributes.get(key)


@dataclass(slots=True, eq=False)
class Metric:
    """One time series."""

    name: str
    labels: Mapping[str, str]
    points: list[tuple[int, float]]
    kind: Literal["gauge", "counter", "rate", "unknown"] = "unknown"
    unit: str = ""
    service: str = ""

    def attribute(self, key: str) -> str | None:
        return self.service if key == "service" else self.labels.get(key)


Record = Span | LogLine | Metric


@dataclass
class Records:
    spans: list[Span] = field(default_factory=list)
    logs: list[LogLine] = field(default_factory=list)
    metrics: list[Metric] = field(default_factory=list)
    samples: int = 0
    gaps: list[Gap] = field(default_factory=list)
    metric_names: set[str] = field(default_factory=set)
    """All that a backend has, whether or not they were fetched."""
    sampled: bool = False
    """A backend had more traces than these."""

    def add(self, record: Record) -> None:
        if isinstance(record, Span):
            self.spans.append(record)
        elif isinstance(record, LogLine):
            self.logs.append(record)
        else:
            self.metrics.append(record)
            self.samples += len(record.points)

    def extend(self, other: "Records") -> None:
        self.spans += other.spans
        self.logs += other.logs
        self.metrics += other.metrics
        self.samples += other.samples
        self.gaps += other.gaps
        self.metric_names |= other.metric_names
        self.sampled |= other.sampled

    @property
    def signals(self) -> set[Signal]:
        held = zip(SIGNALS, (self.spans, self.logs, self.metrics), strict=True)
        return {signal for signal, records in held if records}

    @property
    def too_many(self) -> bool:
        return len(self.spans) > limits.SPANS or len(self.logs) > limits.LOG_LINES or self.samples > limits.SAMPLES
