from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from intake_desk_service.domain.budget import Allowance, Budget, Charge, Spend
from intake_desk_service.domain.ids import now
from intake_desk_service.domain.usage import NOTHING, Usage
from intake_desk_service.store import spend
from intake_desk_service.store.database import open_database
from intake_desk_service.store.migrate import migrate


def test_a_daily_budget_counts_the_same_step_of_other_requests_but_not_a_rows_earlier_self(database_url):
    database, daily = open_database(database_url), [Allowance(Budget(tokens=100))]
    migrate(database)

    def reserve(request_id):
        row = Spend(request_id, "r/0.0/held", "ana", None, "treasury", "desk", now(), NOTHING, Charge(60), False)
        with database.begin() as connection:
            return spend.write_within(connection, row, daily)

    assert (reserve("req_1"), reserve("req_1"), reserve("req_2").left.tokens) == (None, None, 40)
    database.dispose()


def test_a_days_total_follows_every_rewrite_of_a_row_for_the_caller_and_the_team(database_url):
    database = open_database(database_url)
    migrate(database)
    held = Spend("req_1", "r/0#a", "ana", "sre", None, "model", now(), NOTHING, Charge(90), True)
    others = [replace(held, id="r/1#a", at=now() - timedelta(days=1)), replace(held, request_id="req_2", caller="bob")]
    asked = replace(held, id="r/2#a", charge=Charge(2000))

    def left(*written, per_team):
        with database.begin() as connection:
            spend.write(connection, written)
            short = spend.write_within(connection, asked, [Allowance(Budget(tokens=1000), per_team=per_team)])
        return short.left.tokens, short.unsettled

    assert left(held, *others, per_team=False) == (910, True)
    assert left(replace(held, charge=Charge(7), open=False), per_team=False) == (993, False)
    assert left(replace(others[1], open=False), per_team=True) == (903, False)
    database.dispose()


def test_a_report_counts_the_days_of_the_zone_that_it_is_asked_in(database_url):
    database, used = open_database(database_url), Usage(model_calls=1)
    migrate(database)
    # Midnight in Kathmandu is 18:15 UTC.
    times = [datetime(2026, 3, 2, *clock, tzinfo=UTC) for clock in ((4, 59), (18, 14, 59), (18, 15), (23, 0))]
    with database.begin() as connection:
        spend.write(
            connection, [Spend("req_1", str(at), "ana", None, None, "m", at, used, Charge(1), False) for at in times]
        )
        days = {
            zone: {
                day: usage.model_calls
                for day, usage in spend.report(connection, "day", None, None, None, ZoneInfo(zone))
            }
            for zone in ("UTC", "America/Lima", "Asia/Kathmandu")
        }
    database.dispose()
    assert days == {
        "UTC": {"2026-03-02": 4},
        "America/Lima": {"2026-03-01": 1, "2026-03-02": 3},
        "Asia/Kathmandu": {"2026-03-02": 2, "2026-03-03": 2},
    }
