"""One timed operation, whichever format it came in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["internal", "server", "client", "producer", "consumer"]


@dataclass(slots=True, eq=False)
class Span:
    """Times are nanoseconds since 1970. A `start` of 0 means that none was recorded."""

    trace_id: str
    span_id: str
    parent_id: str
    service: str
    operation: str
    start: int
    end: int
    kind: Kind = "internal"
    error: bool = False
    message: str = ""
    """What its status, exception or logs say."""
    attributes: dict[str, str] = field(default_factory=dict)
    shared: bool = False
    """The server half of a Zipkin call, which has the id of its client half."""
    follows: bool = False
    """Its parent started it and did not wait for it."""
    resource: Mapping[str, str] | None = None
    """The attributes of the process that recorded it."""

    def attribute(self, key: str) -> str | None:
        if key in ("service", "operation"):
            return self.service if key == "service" else self.operation
        return self.attributes.get(key) or (self.resource.get(key) if self.resource else None)

    @property
    def duration(self) -> int:
        return self.end - self.start

    @property
    def step(self) -> tuple[str, str]:
        return self.service, self.operation


def milliseconds(nanoseconds: float) -> float:
    return round(nanoseconds / 1e6, 3)
