"""What is found in traces."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from intake_desk import Series, Table
from intake_desk_observability.results.basis import Finding, Gap
from intake_desk_observability.results.signals import LogPattern
from intake_desk_observability.results.traffic import Figures

PatternKind = Literal["setup_per_request", "serial_calls", "model_turns", "retries"]
Subject = Literal["model", "configuration", "connection", "other"]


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
    timezone: str = "UTC"
    gaps: list[Gap] = []


class Service(BaseModel):
    name: str
    spans: int | None = None
    """Counted in files only: a live backend lists just names."""
    error_spans: int | None = None


class Services(BaseModel):
    services: list[Service]
    untraced: list[str] = []
    """Those of them that have only logs or metrics."""
    gaps: list[Gap] = []


class Percentiles(BaseModel):
    service: str
    operation: str
    requests: int
    p50_ms: float
    p95_ms: float
    p99_ms: float
    max_ms: float


class Cause(BaseModel):
    service: str
    operation: str
    share: float
    """Its mean share of a slow request's critical path."""
    ms: float
    """That share of the p95."""
    in_requests: int
    called_by: str | None
    outside_children: bool
    """The span has children, and this is time that none of them covers."""
    detail: str | None


class Pattern(BaseModel):
    kind: PatternKind
    service: str
    operation: str
    calls: int
    """In the cited trace; for retries, the attempts that failed."""
    ms: float
    in_requests: int
    subject: Subject | None
    trace_id: str


class PathStep(BaseModel):
    service: str
    operation: str
    ms: float


class Background(BaseModel):
    """Work that the slowest request started and that went on after it had ended."""

    ms: float
    top_self_time: list[SelfTime]


class Latency(Finding):
    latency: Percentiles | None = None
    causes: list[Cause] = Field(default_factory=list)
    patterns: list[Pattern] = Field(default_factory=list)
    slow_trace_ids: list[str] = Field(default_factory=list)
    critical_path: list[PathStep] = Field(default_factory=list)
    """The longest steps of the slowest request, in order."""
    top_self_time: list[SelfTime] = Field(default_factory=list)
    """Summed over the slow requests."""
    background: Background | None = None
    other_operations: list[Percentiles] = Field(default_factory=list)
    by: str | None = None
    groups: list[Figures] = Field(default_factory=list)
    """For each value of `by`, slowest first."""
    omitted: int = 0
    chart: Series | None = None


class Message(BaseModel):
    text: str
    count: int
    first_seen: datetime
    last_seen: datetime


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
    first_seen: datetime | None = None
    by_message: list[Message] = []
    other_messages: int = 0
    """How many more different messages there are."""


class Failures(Finding):
    failed_traces: int
    failing_operations: int
    failures: list[Failure]
    text: str | None = None
    logs: list[LogPattern] = []
    """The commonest of the lines that were logged as errors."""
    logged_errors: int = 0
    by: str | None = None
    groups: list[Figures] = []
    """For each value of `by` that had failures, most first."""
    omitted: int = 0
    chart: Series | None = None


class Match(BaseModel):
    trace_id: str
    service: str
    operation: str
    start: datetime
    duration_ms: float
    error: bool
    message: str | None
    attributes: dict[str, str]
    """Those that the search matched."""


class Matches(Finding):
    query: str
    ignored: list[str]
    """Words of the query that occur in no span."""
    total: int
    spans: list[Match]
    """The longest ones."""


class Row(BaseModel):
    depth: int
    service: str
    operation: str
    offset_ms: float
    duration_ms: float
    self_ms: float
    error: str | None


class TraceView(BaseModel):
    trace_id: str
    start: datetime
    duration_ms: float
    span_count: int
    error_spans: int
    services: list[str]
    spans: list[Row]
    """In tree order. A large trace keeps its roots, its failures and its longest spans."""
    waterfall: Table | None = None
    logs: list[LogPattern] = []
    """What was logged under the trace's id, worst first."""
    log_lines: int = 0
    timezone: str = "UTC"
    gaps: list[Gap] = []
