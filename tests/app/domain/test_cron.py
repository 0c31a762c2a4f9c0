from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from intake_desk_service.domain.cron import Cron
from intake_desk_service.domain.refusal import Invalid

MADRID = "Europe/Madrid"


def ticks(expression, after, count, zone=MADRID):
    moment, found = datetime.fromisoformat(after).replace(tzinfo=UTC), []
    for _ in range(count):
        moment = Cron(expression, zone).next_after(moment)
        found.append(f"{moment.astimezone(ZoneInfo(zone)):%d %H:%M%z}")
    return found


@pytest.mark.parametrize(
    ("expression", "after", "expected"),
    [
        ("0 9 * * MON", "2027-03-21", ["22 09:00+0100", "29 09:00+0200"]),
        ("0 9 * * *", "2027-10-30", ["30 09:00+0200", "31 09:00+0100", "01 09:00+0100"]),
        ("30 2 * * *", "2027-03-27", ["27 02:30+0100", "28 03:00+0200", "29 02:30+0200"]),
        ("30 2 * * *", "2027-10-30", ["30 02:30+0200", "31 02:30+0200", "01 02:30+0100"]),
        ("30 * * * *", "2027-10-31", ["31 02:30+0200", "31 02:30+0100", "31 03:30+0100"]),
    ],
)
def test_a_time_of_day_comes_once_a_day_across_a_change_of_summer_time(expression, after, expected):
    assert ticks(expression, after, len(expected)) == expected


def test_the_tick_that_an_outage_missed_is_the_first_of_an_hour_that_came_twice():
    missed = Cron("30 2 * * *", MADRID).last_before(datetime(2027, 10, 31, 6, tzinfo=UTC))

    assert missed == datetime(2027, 10, 31, 0, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("", "not a cron"),
        ("0 25 * * *", "not a cron"),
        ("R 9 * * *", "not a cron"),
        ("0 9 * * LUN", "not a cron"),
        ("0 9 * * \x00", "not a cron"),
        ("0 0 30 2 *", "never falls due"),
        ("0,59 0 9 * * *", "repeats within 60 s"),
    ],
)
def test_a_bad_expression_is_refused_with_its_cause(expression, cause):
    with pytest.raises(Invalid, match=cause):
        Cron(expression, MADRID).check(datetime(2027, 1, 1, tzinfo=UTC), 60)
