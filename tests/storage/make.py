"""Stores a database of today's format, on each engine: `uv run python -m tests.storage.make NUMBER`."""

import re
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.storage.payables import store_payables
from tests.support.desk import RunningDesk, eventually
from tests.support.fake_model import FakeModel
from tests.support.plans import BALANCE, follow_the_plan, pay, plan, to
from tests.support.postgres import Postgres

HERE = Path(__file__).parent
YEAR_SECONDS = 365 * 24 * 3600


def leave_work_open(directory, database_url):
    """One request of each sort: finished, waiting for approval, and cut off by a crash. Returns the expiry's date."""
    config = f"approvals.expiry_seconds = {YEAR_SECONDS}"
    with (
        FakeModel(follow_the_plan) as model,
        RunningDesk(directory, model=model, database_url=database_url, config=config) as desk,
    ):
        finished = desk.ask(plan([to("treasury", [BALANCE])]), headers={"Idempotency-Key": "finished"})
        desk.http.post(f"/requests/{finished['id']}/feedback", json={"right": True}).raise_for_status()
        schedule = desk.http.post("/schedules", json={"text": "What is due?", "cron": "0 9 1 1 *"}).json()
        desk.http.post(f"/schedules/{schedule['id']}/pause").raise_for_status()
        invoice = desk.upload("invoice.txt", b"Invoice 7")["id"]
        waiting = desk.ask(plan([to("treasury", [pay(reference="7")])]), attachments=[invoice])
        made = len(model.calls)
        desk.submit(plan([to("treasury", [BALANCE], {"delay": 1})]))
        eventually(lambda: len(model.calls) == made + 3)
    store_payables(directory, database_url)
    return waiting["approvals"][0]["expires_at"][:10]


def keep(name, dump, expiry):
    with (HERE / name).open("x", encoding="utf-8") as file:
        # The approval must still be pending whenever a later version opens it.
        file.write(dump.replace(expiry, "2999-01-01"))


def main(number):
    with tempfile.TemporaryDirectory() as scratch, Postgres() as postgres:
        embedded = Path(scratch) / "desk.sqlite"
        expiry = leave_work_open(Path(scratch) / "sqlite", f"sqlite:///{embedded}")
        with closing(sqlite3.connect(embedded)) as database:
            # The search table's rows come back with the tables that it keeps them in.
            statements = [each for each in database.iterdump() if not each.startswith('INSERT INTO "search" ')]
        keep(f"format-{number}.sqlite.sql", "\n".join(statements) + "\n", expiry)

        url = postgres.new_database()
        expiry = leave_work_open(Path(scratch) / "postgres", url)
        dump = subprocess.check_output([postgres.bin / "pg_dump", "--inserts", "--no-owner", url], text=True)
        keep(f"format-{number}.postgres.sql", re.sub(r"(?m)^(--.*|\\.*|)\n", "", dump), expiry)


if __name__ == "__main__":
    main(int(sys.argv[1]))
