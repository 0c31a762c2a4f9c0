"""What a question needs of a live backend, and what every backend offers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from intake_desk_observability.backends.link import Link
from intake_desk_observability.formats.refusals import NotTelemetry
from intake_desk_observability.reading import Reader
from intake_desk_observability.records import Records, Signal


@dataclass(frozen=True)
class Need:
    signals: Sequence[Signal] = ("traces",)
    failed: bool = False
    """Failures matter most, should a backend have more than it returns."""
    over_time: bool = False
    """It compares times, so it needs what came before the window, and traces from all of it, not only the newest."""
    dependencies: bool = False
    """It needs the logs and metrics of what the service calls, too."""
    text: str | None = None
    """Only lines with this text matter."""
    trace_id: str | None = None
    metrics: Sequence[str] = ()
    """Names or words. With none, those of resources."""


class Backend(Protocol):
    signal: Signal
    link: Link

    async def services(self, since: datetime, until: datetime) -> Sequence[str]: ...

    async def fetch(self, services: Collection[str] | None, since: datetime, until: datetime, need: Need) -> Records:
        """Of those of its services, or of all."""
        ...


async def parsed(reply: bytes, link: Link, reader: Reader) -> Records:
    try:
        return await reader.load(reply, link.label) if reply.strip() else Records()
    except NotTelemetry:
        raise link.not_its_api() from None
