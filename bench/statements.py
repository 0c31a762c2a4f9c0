"""Reconciling, searching and importing at size: `uv run python -m bench.statements`.

CPU time includes the worker's. While the import runs, another task keeps asking for a balance and making a write.
"""

import asyncio
import random
import resource
import statistics
import tempfile
import time
from contextlib import asynccontextmanager, nullcontext
from datetime import UTC, datetime, timedelta
from pathlib import Path

import typer
from sqlalchemy import insert, update

from intake_desk_service.testing.workbench import open_workbench
from intake_desk_treasury import specialist, tables
from tests.support.postgres import Postgres

MOVEMENTS, LINES, IMPORTED, SUPPLIERS = 100_000, 10_000, 200_000, 500
IBAN = "ES9121000418450200051332"
START = datetime(2025, 1, 1, tzinfo=UTC)


def payment(number):
    """A tenth are of one amount, as a fee is. Together they span a year."""
    cents = 5_000 if number % 10 == 0 else random.Random(number).randint(100, 900_000)
    return (
        START + timedelta(days=365 * number / MOVEMENTS),
        f"s-{number % SUPPLIERS}",
        f"F{number % 7}-{number:06}",
        cents,
    )


def fill(database):
    accounts = [
        {"id": f"s-{n}", "currency": "EUR", "holder": f"Supplier {n} Ltd", "outside": False} for n in range(SUPPLIERS)
    ]
    holds, entries = [], []
    for at, payee, reference, cents in map(payment, range(MOVEMENTS)):
        facts = {"reference": reference, "amount_micros": cents * 10_000}
        parties = {"source": "main", "destination": payee, "currency": "EUR"}
        holds.append({"key": reference, "state": "posted", "placed_at": at, **parties, **facts})
        facts["amount_micros"] *= -1
        entries.append({"transfer": reference, "account": "main", "counterparty": payee, "at": at, **facts})
    with database.begin() as connection:
        for table, rows in ((tables.accounts, accounts), (tables.holds, holds), (tables.entries, entries)):
            connection.execute(insert(table), rows)


def statement(numbers):
    """A fifth of its lines give no reference, and one in a hundred has another amount."""
    rows = (
        f"{IBAN},{at + timedelta(days=1):%F},Transfer to Supplier {payee[2:]} {reference * bool(number % 5)},"
        f"-{(cents + (number % 100 == 1)) / 100:.2f}\n"
        for number in numbers
        for at, payee, reference, cents in [payment(number)]
    )
    return {"bank.csv": f"Account,Date,Description,Amount\n{''.join(rows)}".encode()}


def cpu_and_peak():
    usage = resource.getrusage(resource.RUSAGE_SELF)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024


@asynccontextmanager
async def timed(name, workers):
    started, before = time.perf_counter(), (cpu_and_peak()[0], (await workers.run(cpu_and_peak))[0])
    yield
    wall, (worker, peak) = time.perf_counter() - started, await workers.run(cpu_and_peak)
    own, worker = cpu_and_peak()[0] - before[0], worker - before[1]
    print(
        f"{name:42} {wall:5.1f} s; CPU {own:4.1f} s here and {worker:4.1f} s in the worker, which peaked at {peak} MB"
    )


async def bystander(bench, database, waits):
    def write():
        with database.begin() as connection:
            connection.execute(update(tables.accounts).filter_by(id="main").values(holder="Main"))

    while True:
        started = time.perf_counter()
        await bench.call("get_balance", account="main")
        await asyncio.to_thread(write)
        waits.append(1000 * (time.perf_counter() - started))
        await asyncio.sleep(0.1)


async def measure(directory, database_url):
    async with open_workbench(specialist, directory, database_url=database_url) as bench:
        ledger, workers = bench.context().resources.ledger, bench.context().workers
        await ledger.open("main", "EUR", iban=IBAN)
        fill(ledger.database)
        context = bench.context(files=statement(range(MOVEMENTS - LINES, MOVEMENTS)))
        await bench.call("read_statement", context, file="bank.csv")  # Starts the worker.
        async with timed(f"reconcile {LINES:,} lines", workers):
            counts = (await bench.call("reconcile", context, file="bank.csv"))["counts"]
        print(f"  {counts}")
        async with timed(f"search {MOVEMENTS:,} movements by text", workers):
            await bench.call("list_movements", account="main", text="supplier 77")
        context = bench.context(files=statement(range(IMPORTED)))
        for name in (f"import {IMPORTED:,} lines", "the same again"):
            waits = []
            asking = asyncio.create_task(bystander(bench, ledger.database, waits))
            async with timed(name, workers):
                await bench.call("import_statement", context, file="bank.csv")
            asking.cancel()
            p95 = statistics.quantiles(waits, n=20, method="inclusive")[-1]
            print(f"  meanwhile: median {statistics.median(waits):.0f} ms, p95 {p95:.0f} ms, worst {max(waits):.0f} ms")


def main(postgres: bool = False) -> None:
    with tempfile.TemporaryDirectory() as directory, Postgres(fsync=True) if postgres else nullcontext() as server:
        asyncio.run(measure(Path(directory), server and server.new_database()))


if __name__ == "__main__":
    typer.run(main)
