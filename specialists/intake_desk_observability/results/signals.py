"""What is found in logs and metrics."""

from datetime import datetime

from pydantic import BaseModel

from intake_desk import Series
from intake_desk_observability.records import Level
from intake_desk_observability.results.basis import Finding


class LogPattern(BaseModel):
    """Lines that differ only in their numbers, ids and values."""

    service: str
    level: Level
    count: int
    example: str
    first_seen: datetime | None
    last_seen: datetime | None
    trace_ids: list[str]


class Logs(Finding):
    levels: list[Level]
    text: str | None
    trace_id: str | None
    total: int
    by_level: dict[Level, int]
    by: str | None
    groups: dict[str, int]
    """The largest counts for the values of `by`."""
    group_count: int
    pattern_count: int
    patterns: list[LogPattern]
    """The worst level first, then the commonest."""
    chart: Series | None = None


class Reading(BaseModel):
    """One series of a metric. A counter is given as its rate per second."""

    metric: str
    service: str
    labels: dict[str, str]
    """Those that tell it from the metric's other series."""
    unit: str | None
    median: float
    low: float
    peak: float
    peak_at: datetime
    last: float


class Metrics(Finding):
    readings: list[Reading]
    """For each metric, the series with the highest peaks."""
    omitted: int = 0
    unknown: list[str] = []
    """What was asked for and names no metric."""
    available: list[str] = []
    """The metrics that there are, when something asked for was not found."""
    available_count: int = 0
    charts: list[Series] = []
