"""The `since` and `until` of a question."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from intake_desk import ToolError


@dataclass(frozen=True)
class Period:
    """From `since` up to, but without, `until`. None leaves that end open."""

    since: datetime | None = None
    until: datetime | None = None

    @classmethod
    def between(cls, since: str | None, until: str | None) -> "Period":
        """A date stands for its whole day, in UTC, at either end."""
        period = cls(_moment("since", since, timedelta()), _moment("until", until, timedelta(days=1)))
        if period.since and period.until and period.since >= period.until:
            raise ToolError(
                f"The period ends ({until}) before it starts ({since}).",
                es=f"El periodo termina ({until}) antes de empezar ({since}).",
            )
        return period

    @property
    def first_day(self) -> date:
        return self.since.date() if self.since else date.min

    @property
    def last_day(self) -> date:
        return (self.until - timedelta(microseconds=1)).date() if self.until else date.max


def _moment(name: str, text: str | None, into_day: timedelta) -> datetime | None:
    if not (text := (text or "").strip().upper()):
        return None
    try:
        moment = datetime.fromisoformat(text) + (into_day if len(text) <= len("2026-01-31") else timedelta())
        moment = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
        moment.astimezone(UTC) - timedelta(days=1)  # Overflows now, rather than in a query, at the calendar's ends.
    except (ValueError, OverflowError):
        raise ToolError(
            f'{name} is "{text[:40]}". Write a date such as 2026-01-31 or a time such as 2026-01-31T09:00:00Z.',
            es=f'{name} es "{text[:40]}". Escribe una fecha como 2026-01-31 o una hora como 2026-01-31T09:00:00Z.',
        ) from None
    return moment
