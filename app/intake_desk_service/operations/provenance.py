"""Telling this desk's own steps from those that it only relays."""

from intake_desk_service.domain.event import ApprovalDecided, ApprovalRequested, Event
from intake_desk_service.settings import Settings


def kind_of(specialist: str, settings: Settings) -> str | None:
    entry = settings.specialists.get(specialist)
    return entry.kind if entry else None


def is_relayed(event: Event, settings: Settings) -> bool:
    """Whether it happened at a remote desk, which reports it itself. Its approvals are raised again here."""
    if not event.path or isinstance(event, ApprovalRequested | ApprovalDecided):
        return False
    return kind_of(event.path[0], settings) == "desk"
