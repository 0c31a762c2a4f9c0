from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import insert, text

from intake_desk_service.domain.ids import now
from intake_desk_service.domain.refusal import Invalid
from intake_desk_service.domain.request import Verdict
from intake_desk_service.store import requests, retention, runs, search, tables
from intake_desk_service.store.database import open_database
from intake_desk_service.store.migrate import migrate
from intake_desk_service.store.requests import RequestFilter
from tests.support.history import ended_row, intake_of

NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)


@pytest.fixture
def connection(database_url):
    database = open_database(database_url)
    migrate(database)
    with database.begin() as connection:
        yield connection
    database.dispose()


def upgrade_with(connection, rows):
    connection.execute(insert(tables.requests), rows)
    before = None
    while before := requests.index_missed(connection, before):
        pass


def found(connection, size=50, **wanted):
    """The texts on every page."""
    texts, cursor = [], None
    while True:
        page = requests.page(connection, RequestFilter(**wanted), size, cursor)
        texts += [each.text for each in page.items]
        if not (cursor := page.next_cursor):
            return texts


def test_words_and_amounts_are_found_however_they_are_written(connection):
    paid = intake_of("Paga a PAPELERÍA Norte", files=["albarán_marzo-F2087.pdf"])
    slow = intake_of("Why is 10.0.0.7 slow? O'Brien\0 asks, 東京")
    upgrade_with(connection, [ended_row(paid, "Pagados 1.250,50 €."), ended_row(slow, "It took 12,500 ms, or 0.005%.")])

    finds = {
        paid.text: ["papeleria NORTE", "Papel", "1,250.50", "1250.5", "1250", "albaran", "f2087.pdf", "2087", paid.id],
        slow.text: ["o'brien", "10.0.0.7", "12500", "12.500", "0,005", "東京", '"slow" & (why):*'],
        None: ["norte slow", "125", "1250.51", "12.5", "5", "%", "_", "'", "caller", "answered", "slow OR norte"],
    }
    for request, queries in finds.items():
        for query in queries:
            assert (query, found(connection, words=query)) == (query, [request] if request else [])


def test_filters_combine_and_pages_miss_nothing_however_far_back_the_matches_are(connection, monkeypatch):
    monkeypatch.setattr(search, "RECENT_ROWS", 10)
    facts = [
        {
            "caller": ["ana", "Ana"][n % 2],
            "outcome": ["answered", "partial", "declined"][n % 3],
            "specialist": "vault" if n % 25 == 0 else "treasury",
            "effect": "done" if n < 7 else None,
        }
        for n in range(120)
    ]

    def row(n, caller, **ending):
        return ended_row(intake_of(f"Note {n}", caller, at=NOON + timedelta(milliseconds=400 * n)), **ending)

    upgrade_with(connection, [row(n, **each) for n, each in enumerate(facts)])
    period = {"since": NOON + timedelta(seconds=2), "until": NOON + timedelta(seconds=40)}

    for wanted in ({}, {"caller": "Ana", "outcome": "partial"}, {"specialist": "vault"}, {"effect": "done"}):
        matching = [n for n in reversed(range(120)) if wanted.items() <= facts[n].items()]
        for words in (None, "note"):
            assert found(connection, 4, words=words, **wanted) == [f"Note {n}" for n in matching]
            within = [f"Note {n}" for n in matching if 5 <= n < 100]
            assert found(connection, 4, words=words, **wanted, **period) == within
    ages = {"since": datetime(1, 1, 1, tzinfo=UTC), "until": datetime(9999, 1, 1, tzinfo=UTC)}
    assert found(connection, words="note 7", **ages) == ["Note 7"]
    with pytest.raises(Invalid, match="next_cursor"):
        requests.page(connection, RequestFilter(words="note"), 4, "nonsense")


def test_a_request_is_found_from_its_acceptance_until_retention_removes_it(connection):
    intake = intake_of("Count the barrels")
    requests.add(connection, intake, "")
    assert found(connection, words="barrels", status="queued") == [intake.text]
    assert found(connection, words="barrels", status="running") == []

    runs.finish(connection, intake, Verdict(status="completed", outcome="answered", answer="Twelve"), 2)
    assert found(connection, words="barrels twelve", status="completed", thread_id=intake.thread_id) == [intake.text]

    retention.remove_requests(connection, now(), "")
    assert connection.scalar(text("SELECT count(*) FROM search")) == 0
