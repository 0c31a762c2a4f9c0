"""What changed, and which service is to blame."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from intake_desk import Series
from intake_desk_observability.records import Signal
from intake_desk_observability.results.basis import Finding, Window
from intake_desk_observability.results.signals import LogPattern
from intake_desk_observability.results.traces import Cause, Failure
from intake_desk_observability.results.traffic import Figures

Symptom = Literal["latency", "errors"]
Change = Literal["latency", "errors", "deploys"]
EvidenceKind = Literal[
    "own_time", "network", "more_calls", "errors", "unanswered", "new_log", "stopped", "metric", "deploy"
]


class Deploy(BaseModel):
    service: str
    at: datetime
    """When the version was first seen."""
    version: str
    previous: str


class Episode(BaseModel):
    """A stretch of time in which a service was slower, or failed more, than in the rest."""

    kind: Literal["latency", "errors", "logs", "metric"]
    service: str
    subject: str
    """The operation, the log line or the metric."""
    detail: str = ""
    since: datetime
    until: datetime
    began: bool
    ended: bool
    """Whether the data shows it begin and end, as opposed to starting or stopping in the middle of it."""
    normal: float
    observed: float
    """The median in ms, the share that failed, a count of lines or the metric's median."""
    unit: str | None = None
    count: int = 0
    strength: float
    deploy: Deploy | None = None
    follows: str | None = None
    """The deepest service that it calls to which the same happened at the same time."""


class Changes(Finding):
    about: list[Change] = []
    episodes: list[Episode]
    deploys: list[Deploy]
    omitted: int = 0
    versions: list[str] = []
    """Of the service, in the period."""
    versioned: bool = False
    """Whether the records give a version at all."""
    charts: list[Series] = []


class Evidence(BaseModel):
    kind: EvidenceKind
    text: str = ""
    subject: str
    """The operation, the other services, the message, the metric or the version."""
    detail: str = ""
    normal: float = 0
    observed: float = 0
    """Milliseconds for a time, a share for what happens or stops, or the metric's value."""
    unit: str | None = None
    count: int = 0
    of: int = 0
    calls: tuple[float, float] | None = None
    """How often a request ran the operation in `detail`, normally and now."""
    at: datetime | None = None
    trace_ids: list[str] = []
    strength: float


class Suspect(BaseModel):
    service: str
    score: float
    """From 0 to 1. It orders the suspects, and is no probability."""
    evidence: list[Evidence]
    series: Series | None = None


class Alert(BaseModel):
    name: str | None
    starts_at: datetime | None
    resolved: bool = False
    background: list[str] = []
    """Labels that match nothing in the telemetry."""
    unknown_service: str | None = None
    """The one that it names, if there is no telemetry of it."""
    others: int = 0
    """How many more alerts came with it, and were not investigated."""


class Investigation(Finding):
    suspects: list[Suspect]
    """Likeliest first. Empty when nothing differs from the normal."""
    omitted: int = 0
    window: Window | None = None
    compared: bool = True
    """Whether there was any normal to compare with."""
    missing: list[Signal] = []
    during: Figures | None = None
    normally: Figures | None = None
    """The requests of the service that was asked about."""
    steady_cause: Cause | None = None
    """With no suspect, where that service's time always goes."""
    failures: list[Failure] = []
    logged_errors: list[LogPattern] = []
    other_episodes: list[Episode] = []
    episodes_omitted: int = 0
    alert: Alert | None = None
