"""Which traces a question is about: a service and a window of time."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from pydantic import BaseModel

from intake_desk import ToolError
from intake_desk_observability.formats.values import EPOCH
from intake_desk_observability.services import resolve
from intake_desk_observability.trace import Trace

_UNITS = {"s": 1, "m": 60, "min": 60, "h": 3600, "d": 86_400, "w": 604_800}
_RELATIVE = re.compile(r"(?:now\s*-|-)?\s*(\d{1,9}(?:\.\d+)?)\s*(s|min|m|h|d|w)(?:\s+ago)?")


class Window(BaseModel, frozen=True):
    since: datetime | None = None
    until: datetime | None = None

    def holds(self, trace: Trace) -> bool:
        return (self.since is None or instant(trace.end) >= self.since) and (
            self.until is None or instant(trace.start) <= self.until
        )


ALWAYS = Window()


class Gap(BaseModel):
    """Something that an answer could not take into account."""

    en: str
    es: str

    @classmethod
    def of(cls, error: ToolError) -> "Gap":
        return cls(en=error.message, es=error.in_language("es"))


class Basis(BaseModel):
    """What an answer rests on."""

    trace_count: int
    since: datetime | None
    until: datetime | None
    empty_window: Window | None = None
    """The window that was asked for, when it had no traces and the answer rests on all that there are instead."""
    skewed_calls: int = 0
    missing_parents: int = 0
    gaps: list[Gap] = []
    unread_attachment: Gap | None = None
    """Why the answer is from the configured traces although the request had a file."""


class Finding(BaseModel):
    """An answer about the traces of a service, or of all of them."""

    service: str | None
    basis: Basis


@dataclass(frozen=True)
class Scope:
    service: str | None = None
    window: Window = ALWAYS
    failed: bool = False
    """Failed traces matter most, should a live backend have more than it returns."""
    resolved: bool = False
    """`service` is a real service's exact name, even if none of the traces is of it."""

    def select(self, traces: Sequence[Trace]) -> tuple[str | None, Sequence[Trace], Basis]:
        """The service's exact name, its traces in the window, and their description."""
        service = self.service
        if service and traces and not self.resolved:
            service = resolve(service, services_of(traces))
        if service:
            traces = [trace for trace in traces if any(span.service == service for span in trace.spans)]
        inside = [trace for trace in traces if self.window.holds(trace)]
        basis = basis_of(inside or traces)
        if not inside and self.window != ALWAYS:
            basis.empty_window = self.window
        return service, inside or traces, basis


def services_of(traces: Sequence[Trace]) -> Collection[str]:
    return {span.service for trace in traces for span in trace.spans} - {""}


def basis_of(traces: Sequence[Trace]) -> Basis:
    timed = [trace for trace in traces if trace.start]
    return Basis(
        trace_count=len(traces),
        since=instant(min(trace.start for trace in timed)) if timed else None,
        until=instant(max(trace.end for trace in timed)) if timed else None,
        skewed_calls=sum(trace.skewed for trace in traces),
        missing_parents=sum(bool(root.parent_id) for trace in traces for root in trace.roots),
    )


def instant(nanoseconds: int) -> datetime:
    return EPOCH + timedelta(microseconds=nanoseconds // 1000)


def read_window(since: str | None, until: str | None) -> Window:
    now = datetime.now(UTC)
    window = Window(since=_moment(since, now, time.min), until=_moment(until, now, time.max))
    if window.since and window.until and window.since > window.until:
        raise ToolError(
            f"The window ends ({until}) before it starts ({since}). Swap since and until.",
            es=f"El periodo termina ({until}) antes de empezar ({since}). Intercambia since y until.",
        )
    return window


def _moment(given: str | None, now: datetime, of_day: time) -> datetime | None:
    spelled = (given or "").strip().lower()
    if not spelled:
        return None
    if spelled == "now":
        return now
    try:
        if relative := _RELATIVE.fullmatch(spelled):
            return now - timedelta(seconds=float(relative[1]) * _UNITS[relative[2]])
        if len(spelled) <= len("2026-01-31"):
            return datetime.combine(date.fromisoformat(spelled), of_day, UTC)
        moment = datetime.fromisoformat(spelled.upper())
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        raise ToolError(
            f'"{spelled[:60]}" is not a time. Use 2026-01-31T09:00:00Z, 2026-01-31, or an age such as 30m, 1h or 7d.',
            es=f'"{spelled[:60]}" no es una fecha. Usa 2026-01-31T09:00:00Z, 2026-01-31 o una antigüedad: 30m, 1h, 7d.',
        ) from None
