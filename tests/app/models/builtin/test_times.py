from datetime import UTC
from zoneinfo import ZoneInfo

import pytest

from intake_desk_service.models.builtin.text.tokens import tokenize
from intake_desk_service.models.builtin.values.times import Calendar
from tests.app.models.builtin.conversation import WEDNESDAY


def period(text, language, zone=UTC):
    calendar = Calendar(WEDNESDAY.astimezone(zone), language)
    found = [calendar.read(token.plain) for token in tokenize(text) if token.kind == "time"]
    return [each and f"{each.astimezone(UTC):%FT%R}" for when in found for each in (when.since, when.until)]


@pytest.mark.parametrize(
    ("text", "language", "since", "until"),
    [
        ("in the last hour", "en", "2025-03-12T09:30", None),
        ("en los últimos quince minutos", "es", "2025-03-12T10:15", None),
        ("last 24h", "en", "2025-03-11T10:30", None),
        ("desde hace 2 días", "es", "2025-03-10T10:30", None),
        ("ayer", "es", "2025-03-11T00:00", "2025-03-12T00:00"),
        ("since Monday", "en", "2025-03-10T00:00", None),
        ("esta semana", "es", "2025-03-10T00:00", "2025-03-17T00:00"),
        ("del mes pasado", "es", "2025-02-01T00:00", "2025-03-01T00:00"),
        ("last quarter", "en", "2024-10-01T00:00", "2025-01-01T00:00"),
        ("in December", "en", "2024-12-01T00:00", "2025-01-01T00:00"),
        ("in January and February", "en", "2025-01-01T00:00", "2025-03-01T00:00"),
        ("del 3 al 7 de febrero", "es", "2025-02-03T00:00", "2025-02-08T00:00"),
        ("from 2025-01-05 to 2025-01-09", "en", "2025-01-05T00:00", "2025-01-10T00:00"),
        ("hasta el 04/02/2025", "es", None, "2025-02-05T00:00"),
        ("before 04/02/2025", "en", None, "2025-04-02T00:00"),
        ("since 2025-03-01T08:00+02:00", "en", "2025-03-01T06:00", None),
        ("entre las 7:00 y las 8:30 del 3 de marzo", "es", "2025-03-03T07:00", "2025-03-03T08:30"),
        ("yesterday from 2pm to 4pm", "en", "2025-03-11T14:00", "2025-03-11T16:00"),
        ("after 09:30 CET on 3 March", "en", "2025-03-03T08:30", "2025-03-03T23:00"),
        ("antes de las 08:20 de ayer", "es", "2025-03-11T00:00", "2025-03-11T08:20"),
    ],
)
def test_periods_are_read_in_both_languages(text, language, since, until):
    assert period(text, language) == [since, until]


def test_a_day_is_that_of_the_persons_time_zone():
    assert period("ayer", "es", ZoneInfo("America/Lima")) == ["2025-03-11T05:00", "2025-03-12T05:00"]


def test_a_word_or_a_file_is_no_month():
    assert period("may I see /entrada/marzo.csv", "en") == []
