from datetime import UTC, datetime

import pytest

from intake_desk_service.models.builtin.dates import period_in, rfc3339

WEDNESDAY = datetime(2025, 3, 12, 10, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "language", "since", "until"),
    [
        ("in the last hour", "en", "2025-03-12T09:30", None),
        ("en los últimos quince minutos", "es", "2025-03-12T10:15", None),
        ("last 24h", "en", "2025-03-11T10:30", None),
        ("desde hace 2 días", "es", "2025-03-10T10:30", None),
        ("ayer", "es", "2025-03-11T00:00", "2025-03-12T00:00"),
        ("since Monday", "en", "2025-03-10T00:00", None),
        ("esta semana", "es", "2025-03-10T00:00", None),
        ("del mes pasado", "es", "2025-02-01T00:00", "2025-03-01T00:00"),
        ("last quarter", "en", "2024-10-01T00:00", "2025-01-01T00:00"),
        ("in December", "en", "2024-12-01T00:00", "2025-01-01T00:00"),
        ("del 3 al 7 de febrero", "es", "2025-02-03T00:00", "2025-02-08T00:00"),
        ("from 2025-01-05 to 2025-01-09", "en", "2025-01-05T00:00", "2025-01-10T00:00"),
        ("hasta el 04/02/2025", "es", None, "2025-02-05T00:00"),
        ("before 04/02/2025", "en", None, "2025-04-02T00:00"),
        ("since 2025-03-01T08:00+02:00", "en", "2025-03-01T06:00", None),
        ("may I see /entrada/marzo.csv", "en", None, None),
    ],
)
def test_periods_are_read_in_both_languages(text, language, since, until):
    period = period_in(text, WEDNESDAY, language)
    assert [each and rfc3339(each)[:16] for each in (period.since, period.until)] == [since, until]
