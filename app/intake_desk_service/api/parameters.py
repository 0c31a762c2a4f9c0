"""What several routes take."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated
from zoneinfo import ZoneInfo

from fastapi import Depends, Path, Query, Request
from pydantic import Field

from intake_desk_service.domain.access import Principal
from intake_desk_service.domain.ids import ID_PATTERN
from intake_desk_service.domain.refusal import Invalid
from intake_desk_service.domain.zones import Timezone
from intake_desk_service.engine import desk


async def _desk(request: Request) -> desk.Desk:
    found: desk.Desk = request.app.state.desk
    return found


async def _caller(request: Request) -> Principal:
    caller: Principal = request.state.caller
    return caller


async def _zone(timezone: Annotated[Timezone, Query(description="Whose days these are.")] = "UTC") -> ZoneInfo:
    return ZoneInfo(timezone)


Zone = Annotated[ZoneInfo, Depends(_zone)]


async def _period(
    zone: Zone,
    since: Annotated[str | None, Query(alias="from", description="An RFC 3339 time, or a date.")] = None,
    until: Annotated[str | None, Query(alias="to", description="A time is excluded; a date includes its day.")] = None,
) -> tuple[datetime | None, datetime | None]:
    return _instant("from", since, timedelta(0), zone), _instant("to", until, timedelta(days=1), zone)


def _instant(name: str, text: str | None, into_the_day: timedelta, zone: ZoneInfo) -> datetime | None:
    if not text:
        return None
    try:
        if len(text) <= len("2026-01-31"):
            return (datetime.combine(date.fromisoformat(text), time(), zone) + into_the_day).astimezone(UTC)
        parsed = datetime.fromisoformat(text.upper())
        return (parsed if parsed.tzinfo else parsed.replace(tzinfo=zone)).astimezone(UTC)
    except (ValueError, OverflowError):
        raise Invalid(f"{name}: write a date as 2026-01-31, or a time as 2026-01-31T09:00:00Z (+ is %2B).") from None


def accepts(request: Request, media_type: str) -> bool:
    return media_type in request.headers.get("accept", "")


Desk = Annotated[desk.Desk, Depends(_desk)]
Caller = Annotated[Principal, Depends(_caller)]
Period = Annotated[tuple[datetime | None, datetime | None], Depends(_period)]
Id = Annotated[str, Path(pattern=ID_PATTERN)]
Limit = Annotated[int, Query(ge=1, le=1000)]
Cursor = Annotated[str | None, Query(pattern=r"^[A-Za-z0-9_.-]{0,80}$", description="An earlier page's `next_cursor`.")]
Words = Annotated[str | None, Field(max_length=200, pattern=r"^[^\x00]*$")]
