"""How long a page of history takes at 10,000 and at 100,000 requests: python -m bench.search [sqlite|postgres]"""

import random
import sys
import tempfile
import time
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from itertools import accumulate

from sqlalchemy import insert, text

from intake_desk_service.store import requests, tables
from intake_desk_service.store.database import open_database
from intake_desk_service.store.migrate import migrate
from intake_desk_service.store.requests import RequestFilter
from tests.support.history import ended_row, intake_of
from tests.support.postgres import Postgres

START = datetime(2026, 1, 1, tzinfo=UTC)
BATCH = 1000
CHANCE = random.Random(1)
WORDS = ["".join(CHANCE.choices("abcdefghilmnoprstu", k=7)) for _ in range(20_000)]
ZIPF = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))
SEARCHES = {
    "no filter": RequestFilter(),
    "a word in every request": RequestFilter(words="invoice"),
    "the start of that word": RequestFilter(words="inv"),
    "that word, and one in the oldest only": RequestFilter(words="invoice F-0"),
    "a word in none": RequestFilter(words="zzzz"),
    "two common words that never meet": RequestFilter(words="even odd"),
    "outcome, specialist and caller": RequestFilter(outcome="partial", specialist="treasury", caller="person-0"),
    "the first hour": RequestFilter(until=START + timedelta(hours=1)),
    "a common word in the first hour": RequestFilter(words="invoice", until=START + timedelta(hours=1)),
}


def row(number):
    asked, answer = (" ".join(CHANCE.choices(WORDS, cum_weights=ZIPF, k=length)) for length in (10, 40))
    asked += f" invoice F-{number} {'odd' if number % 2 else 'even'}"
    intake = intake_of(asked, f"person-{number % 3}", at=START + timedelta(minutes=number))
    return ended_row(intake, answer, "partial" if number % 10 == 0 else "answered")


def grow(database, first, last):
    """Returns how many were indexed in a second, as after an upgrade."""
    for start in range(first, last, BATCH):
        with database.begin() as connection:
            connection.execute(insert(tables.requests), [row(number) for number in range(start, start + BATCH)])
    started, before = time.perf_counter(), None
    while True:
        with database.begin() as connection:
            if not (before := requests.index_missed(connection, before)):
                return (last - first) / (time.perf_counter() - started)


def milliseconds(connection, wanted):
    took = []
    for _ in range(21):
        started = time.perf_counter()
        requests.page(connection, wanted, 30, None)
        took.append(1000 * (time.perf_counter() - started))
    return min(took)


def measure(url):
    database = open_database(url)
    migrate(database)
    for first, last in ((0, 10_000), (10_000, 100_000)):
        print(f"{database.dialect.name}, {last:,} requests, indexed at {grow(database, first, last):.0f} a second")
        with database.execution_options(isolation_level="AUTOCOMMIT").connect() as connection:
            if database.dialect.name == "postgresql":
                connection.execute(text("VACUUM ANALYZE"))
            for name, wanted in SEARCHES.items():
                print(f"{milliseconds(connection, wanted):8.1f} ms  {name}", flush=True)
    database.dispose()


if __name__ == "__main__":
    for kind in sys.argv[1:] or ["sqlite", "postgres"]:
        with ExitStack() as stack:
            if kind == "sqlite":
                measure(f"sqlite:///{stack.enter_context(tempfile.TemporaryDirectory())}/desk.sqlite")
            else:
                measure(stack.enter_context(Postgres()).new_database())
