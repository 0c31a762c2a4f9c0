"""What was stored in each released format opens whole, and its open requests finish."""

import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from tests.storage.payables import check_payables
from tests.support.desk import eventually
from tests.support.fake_model import FakeModel
from tests.support.plans import follow_the_plan

HERE = Path(__file__).parent
FORMATS = [1, 2]


def restore(number, database_url):
    if database_url.startswith("sqlite"):
        with closing(sqlite3.connect(database_url.removeprefix("sqlite:///"))) as database:
            database.executescript((HERE / f"format-{number}.sqlite.sql").read_text(encoding="utf-8"))
    else:
        with psycopg.connect(database_url) as database:
            database.execute((HERE / f"format-{number}.postgres.sql").read_bytes())


@pytest.mark.parametrize("number", FORMATS)
def test_a_stored_database_opens_and_its_open_requests_finish(number, database_url, start_desk):
    restore(number, database_url)

    with FakeModel(follow_the_plan) as model:
        desk = start_desk(model=model, database_url=database_url, config="server.adopt_seconds = 2")
        cut_off, waiting, finished = desk.get("/requests")["items"]

        assert desk.events(finished)[-1]["request"] == finished
        assert desk.ask(finished["text"], headers={"Idempotency-Key": "finished"}) == finished
        assert desk.finished(cut_off)["outcome"] == "answered"

        assert eventually(lambda: desk.get("/requests", q="0.05", effect="waiting")["items"]) == [waiting]

        [approval] = waiting["approvals"]
        assert desk.http.get(f"/files/{approval['attachments'][0]}/content").content == b"Invoice 7"
        assert desk.funds("agt-7741") == (4_762_400, 200_000)
        desk.approve(approval)
        assert desk.finished(waiting)["outcome"] == "answered"
        assert desk.funds("agt-7741") == (4_762_400, 150_000)

        # Two calls were left in each open request; none that had finished is made again.
        assert len(model.calls) == 4
        assert desk.get("/costs")["total"]["input_tokens"] == 1200
        assert desk.command("ledger", "audit").returncode == 0
        if number >= 2:
            check_payables(desk)
            assert [each["status"] for each in desk.get("/schedules")["items"]] == ["paused"]
            assert [each["request_id"] for each in desk.get("/feedback")["items"]] == [finished["id"]]
        eventually(lambda: [each["id"] for each in desk.get("/requests", q="invoice.txt")["items"]] == [waiting["id"]])
