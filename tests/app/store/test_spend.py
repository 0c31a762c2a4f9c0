from intake_desk_service.domain.budget import Allowance, Budget, Charge, Spend
from intake_desk_service.domain.ids import now
from intake_desk_service.domain.usage import NOTHING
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
