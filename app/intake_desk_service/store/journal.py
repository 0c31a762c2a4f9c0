"""What runs write: checkpoints, with the events and costs that belong to them, in one commit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection, bindparam, select

from intake_desk_service.domain.budget import Spend
from intake_desk_service.domain.event import ApprovalDecided, ApprovalRequested, Event, StoredEvent
from intake_desk_service.domain.request import Intake, Verdict
from intake_desk_service.store import runs, spend, sql
from intake_desk_service.store.tables import checkpoints, events, requests

_FENCES = (
    select(requests.c.id, requests.c.fence, requests.c.phase)
    .where(requests.c.id.in_(bindparam("ids", expanding=True)))
    .order_by(requests.c.id)
    .with_for_update()
)


@dataclass
class Entry:
    """Everything that one run has done since its last commit. It is stored whole or not at all."""

    intake: Intake
    fence: str
    checkpoints: dict[str, str] = field(default_factory=dict)
    events: list[tuple[Event, StoredEvent]] = field(default_factory=list)
    spend: dict[str, Spend] = field(default_factory=dict)
    changes: list[Callable[[Connection], None]] = field(default_factory=list)
    """Other writes that must commit with it. Each is safe to repeat."""
    verdict: tuple[Verdict, int] | None = None
    """Ends the request, with the `seq` of its `final` event."""


Written = list[tuple[Event, StoredEvent]] | None
"""The events that an entry stored, or None if another execution has taken its request over."""


def write(connection: Connection, entries: Sequence[Entry]) -> list[Written]:
    """Writes many requests' entries with a few statements in all."""
    held = connection.execute(_FENCES, {"ids": [entry.intake.id for entry in entries]})
    fences = {(row.id, row.fence) for row in held if row.phase == "active"}
    valid = [entry for entry in entries if (entry.intake.id, entry.fence) in fences]
    saved = [
        {"request_id": entry.intake.id, "key": key, "value": value}
        for entry in valid
        if not entry.verdict
        for key, value in entry.checkpoints.items()
    ]
    if saved:
        connection.execute(sql.upsert(connection, checkpoints), saved)
    if told := [{"request_id": entry.intake.id, **vars(stored)} for entry in valid for _, stored in entry.events]:
        connection.execute(sql.insert_new(connection, events), told)
    if spent := [row for entry in valid for row in entry.spend.values()]:
        spend.write(connection, spent)
    return [_complete(connection, entry) if (entry.intake.id, entry.fence) in fences else None for entry in entries]


def _complete(connection: Connection, entry: Entry) -> Written:
    for change in entry.changes:
        change(connection)
    if entry.verdict is None:
        if any(isinstance(event, ApprovalRequested | ApprovalDecided) for event, _ in entry.events):
            runs.reindex(connection, entry.intake)
        return entry.events
    final = runs.finish(connection, entry.intake, *entry.verdict)
    return [*entry.events, (final, StoredEvent.of(final))]
