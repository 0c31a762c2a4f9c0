"""Requests counted and compared, and who makes them."""

from pydantic import BaseModel

from intake_desk import Series
from intake_desk_observability.results.basis import Finding, Window


class Figures(BaseModel):
    name: str
    requests: int
    errors: int
    error_rate: float
    per_minute: float | None
    p50_ms: float
    p95_ms: float
    p99_ms: float


class Traffic(Finding):
    total: Figures | None = None
    by: str | None = None
    groups: list[Figures] = []
    """Busiest first."""
    omitted: int = 0
    slower_than_ms: float | None = None
    slow_requests: int = 0
    chart: Series | None = None


class Side(Figures):
    window: Window | None = None


class Difference(BaseModel):
    """An operation's own time and calls in a mean request of the first side, and of the last."""

    service: str
    operation: str
    before_ms: float
    after_ms: float
    before_calls: float
    after_calls: float


class Comparison(Finding):
    sides: list[Side]
    """The baseline first. One with no requests has nothing but its name."""
    omitted: int = 0
    differences: list[Difference] = []
    chart: Series | None = None


class Call(BaseModel):
    caller: str
    callee: str
    calls: int
    errors: int
    p95_ms: float


class Dependencies(Finding):
    calls: list[Call]
    """With a service: those that it makes, those that it takes, and those further down."""
    omitted: int = 0
