"""What ended requests did and spent, for their traces and for metrics."""

from collections.abc import Sequence
from decimal import Decimal

from sqlalchemy import Connection, func, select

from intake_desk_service.domain.event import EVENT, Event
from intake_desk_service.domain.request import Intake
from intake_desk_service.domain.usage import Usage
from intake_desk_service.store.tables import events, requests, spend

_COUNTS = [name for name in Usage.model_fields if name != "usd"]


def of_request(connection: Connection, request_id: str) -> tuple[Intake, list[Event]] | None:
    """None once retention has removed it."""
    told = select(events.c.data).filter_by(request_id=request_id).order_by(events.c.seq)
    found = [EVENT.validate_json(data) for data in connection.scalars(told)]
    intake = connection.scalar(select(requests.c.intake).filter_by(id=request_id))
    return (Intake.model_validate_json(intake), found) if intake else None


def spent(connection: Connection, request_ids: Sequence[str]) -> list[tuple[str | None, str, Usage]]:
    """These requests' usage, by specialist and model."""
    sums = (func.coalesce(func.sum(spend.c[name]), 0) for name in ("usd_picos", *_COUNTS))
    query = (
        select(spend.c.specialist, spend.c.model, *sums)
        .where(spend.c.request_id.in_(request_ids))
        .group_by(spend.c.specialist, spend.c.model)
    )
    return [
        (specialist, model, Usage(usd=Decimal(picos).scaleb(-12), **dict(zip(_COUNTS, map(int, counts), strict=True))))
        for specialist, model, picos, *counts in connection.execute(query)
    ]
