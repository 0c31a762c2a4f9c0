"""The `since` and `until` of a question."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from intake_desk import ToolError


@dataclass(frozen=True)
class Period:
    """From `since` up to, but without, `until`. None leaves that end open."""

    since: datetime | None = None
    until: datetime | None = None

    @classmethod
    def between(cls, since: str | None, until: str | None, timezone: str = "UTC") -> "Period":
        """A date stands for its whole day, in that zone, at either end."""
        zone = ZoneInfo(timezone)
        period = cls(_moment("since", since, timedelta(), zone), _moment("until", until, timedelta(days=1), zone))
        if period.since and period.until and period.since >= period.until:
            raise ToolError(
                f"The period ends ({until}) before it starts ({since}).",
                es=f"El periodo termina ({until}) antes de empezar ({since}).",
            )
        return period

    @classmethod
    def through(cls, at: str, timezone: str) -> "Period":
        """Up to the end of a day, or of a second."""
        end = _moment("at", at, timedelta(days=1), ZoneInfo(timezone))
        return cls(until=end + timedelta(seconds=1) if end and not _is_a_day(at.strip()) else end)

    @property
    def ends_with_its_day(self) -> bool:
        return self.until is None or self.until.time() == time()

    @property
    def first_day(self) -> date:
        return self.since.date() if self.since else date.min

    @property
    def last_day(self) -> date:
        return (self.until - timedelta(microseconds=1)).date() if self.until else date.max


def _is_a_day(text: str) -> bool:
    return len(text) <= len("2026-01-31")


def _moment(name: str, text: str | None, into_day: timedelta, zone: ZoneInfo) -> datetime | None:
    if not (text := (text or "").strip().upper()):
        return None
    try:
        moment = datetime.fromisoformat(text) + (into_day if _is_a_day(text) else timedelta())
        moment = moment if moment.tzinfo else moment.replace(tzinfo=zone)
        # These overflow now, rather than in a query, at the calendar's ends.
        moment.astimezone(UTC) - timedelta(days=1)
        moment + timedelta(seconds=1)
    except (ValueError, OverflowError):
        raise ToolError(
            f'{name} is "{text[:40]}". Write a date such as 2026-01-31 or a time such as 2026-01-31T09:00:00Z.',
            es=f'{name} es "{text[:40]}". Escribe una fecha como 2026-01-31 o una hora como 2026-01-31T09:00:00Z.',
        ) from None
    return moment
