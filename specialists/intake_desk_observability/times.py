"""Moments and windows: as people give them, as results hold them, and as records count them."""

import re
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from intake_desk import ToolError
from intake_desk_observability.formats.values import EPOCH
from intake_desk_observability.results.basis import Window

MINUTE = 60 * 10**9
_NEVER = 2**63
_UNITS = {"s": 1, "m": 60, "min": 60, "h": 3600, "d": 86_400, "w": 604_800}
_RELATIVE = re.compile(r"(?:now\s*-|-)?\s*(\d{1,9}(?:\.\d+)?)\s*(s|min|m|h|d|w)(?:\s+ago)?")


def instant(nanoseconds: int) -> datetime:
    return EPOCH + timedelta(microseconds=nanoseconds // 1000)


def nanoseconds(moment: datetime) -> int:
    return (moment - EPOCH) // timedelta(microseconds=1) * 1000


def period_of(window: Window) -> range:
    """The window's nanoseconds, for `in`."""
    return range(
        nanoseconds(window.since) if window.since else 0, nanoseconds(window.until) if window.until else _NEVER
    )


def window_of(period: range) -> Window:
    return Window(since=instant(period.start), until=instant(period.stop))


def overlap(one: range, other: range) -> bool:
    return one.start < other.stop and other.start < one.stop


def read_window(since: str | None, until: str | None, zone: str = "UTC") -> Window:
    window = Window(since=read_moment(since, zone), until=read_moment(until, zone, time.max))
    if window.since and window.until and window.since > window.until:
        raise ToolError(
            f"The window ends ({until}) before it starts ({since}). Swap since and until.",
            es=f"El periodo termina ({until}) antes de empezar ({since}). Intercambia since y until.",
        )
    return window


def read_moment(given: str | None, zone: str = "UTC", of_day: time = time.min) -> datetime | None:
    """A date, or a time with no offset, is in `zone`."""
    spelled = (given or "").strip().lower()
    if not spelled:
        return None
    if spelled == "now":
        return datetime.now(UTC)
    try:
        if relative := _RELATIVE.fullmatch(spelled):
            moment = datetime.now(UTC) - timedelta(seconds=float(relative[1]) * _UNITS[relative[2]])
        elif len(spelled) <= len("2026-01-31"):
            moment = datetime.combine(date.fromisoformat(spelled), of_day)
        else:
            moment = datetime.fromisoformat(spelled.upper())
        moment = moment.replace(tzinfo=moment.tzinfo or ZoneInfo(zone)).astimezone(UTC)
        return min(max(moment, EPOCH), instant(_NEVER))
    except (ValueError, OverflowError):
        raise ToolError(
            f'"{spelled[:60]}" is not a time. Use 2026-01-31T09:00:00Z, 2026-01-31, or an age such as 30m, 1h or 7d.',
            es=f'"{spelled[:60]}" no es una fecha. Usa 2026-01-31T09:00:00Z, 2026-01-31 o una antigüedad: 30m, 1h, 7d.',
        ) from None
