"""A payment's checks among 100,000 invoices, payments and accounts: `uv run python -m bench.payables`.

Each case is `pay`'s whole `prepare`, so it includes the hold and its commits. No document is read.
"""

import asyncio
import random
import statistics
import tempfile
import time
from dataclasses import asdict
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import typer
from sqlalchemy import insert

from intake_desk_service.testing.workbench import open_workbench
from intake_desk_treasury import specialist, tables
from intake_desk_treasury.ledger.names import aliases_of
from intake_desk_treasury.payments.steps import pending
from intake_desk_treasury.references import invoice_key
from intake_desk_treasury.register.document import Document
from intake_desk_treasury.register.store import row_of
from intake_desk_treasury.results.accounts import Account
from intake_desk_treasury.results.payments import Transfer
from intake_desk_treasury.spelling import reference_key
from tests.support.postgres import Postgres

SIZE = 100_000
INVOICING = 500
"""The suppliers that the invoices come from."""
ROUNDS = 100
IBAN = "ES9121000418450200051332"


def supplier(number):
    details = {"holder": f"Supplier {number} Ltd", "tax_id": f"B{number:08}", "iban": IBAN}
    return Account(account=f"s-{number}", currency="EUR", available_micros=0, **details)


def invoice(number):
    """A tenth are of one amount, as a fee is."""
    issuer, name = supplier(number % INVOICING), f"F{number % 7}-{number:06}"
    total = 1_000_000 * (50 if number % 10 == 0 else random.Random(number).randint(1, 9_000))
    return Document(
        file=f"{name}.pdf",
        kind="invoice",
        number=name,
        number_key=invoice_key(name),
        reference_key=reference_key(name),
        supplier=issuer.holder,
        tax_id=issuer.tax_id,
        iban=IBAN,
        currency="EUR",
        due_date=date(2026, 1, 1) + timedelta(days=number % 365),
        total_micros=total,
        order_number=f"PO-{number // 3}",
        sha256="0",
        recorded_by="bench",
    )


def fill(database):
    """Every invoice is paid, but for ROUNDS more that the cases pay."""
    accounts, invoices = [supplier(number) for number in range(SIZE)], [invoice(n) for n in range(SIZE + ROUNDS)]
    payments, holds, entries = [], [], []
    for number, each in enumerate(invoices[:SIZE]):
        payee, key, at = accounts[number % INVOICING], f"paid-{number}", datetime.now(UTC) - timedelta(minutes=number)
        facts = {"amount_micros": each.total_micros, "reference": each.number}
        transfer = Transfer(source="main", destination=payee.account, currency="EUR", **facts)
        payment = pending(key, transfer, payee, "bench")
        payments.append(asdict(payment) | {"state": "posted", "proposed_at": at, "posted_at": at, "fileable": False})
        holds.append(dict(transfer, key=key, state="posted", reference_key=payment.reference_key, placed_at=at))
        entries.append({"transfer": key, "account": payee.account, "counterparty": "main", "at": at, **facts})
    details = {"currency", "holder", "tax_id", "iban"}
    rows = {
        tables.accounts: [{"id": a.account, "outside": False, **a.model_dump(include=details)} for a in accounts],
        tables.aliases: [
            {"alias": alias, "account": a.account} for a in accounts for alias in aliases_of(a) - {IBAN.lower()}
        ],
        tables.documents: [{"sha256": "0", "content": b""}],
        tables.register: [row_of(each, 0, "bench") for each in invoices],
        tables.holds: holds,
        tables.entries: entries,
        tables.payments: payments,
    }
    with database.begin() as connection:
        for table, values in rows.items():
            connection.execute(insert(table), values)
        if database.dialect.name == "postgresql":
            connection.exec_driver_sql("ANALYZE")


def typed(number, reference):
    return {"destination": f"Supplier {number} Ltd", "amount_micros": 50_000_000, "reference": reference}


CASES = {
    "a recorded invoice, by its number": lambda n: {"reference": invoice(SIZE + n).number},
    "the same, by its digits alone": lambda n: {"reference": str(SIZE + n)},
    "typed, with a common amount": lambda n: typed(n, f"NEW-{n}"),
    "typed, with no reference": lambda n: typed(n, None),
}


async def timed(work):
    started, cpu = time.perf_counter(), time.process_time()
    result = await work
    return result, (1000 * (time.perf_counter() - started), 1000 * (time.process_time() - cpu))


def report(name, times):
    wall, cpu = zip(*times, strict=True)
    p95 = statistics.quantiles(wall, n=20, method="inclusive")[-1]
    print(
        f"{name:36} median {statistics.median(wall):7.1f} ms, p95 {p95:7.1f} ms, CPU {statistics.median(cpu):7.1f} ms"
    )


async def measure(directory, database_url):
    async with open_workbench(specialist, directory, database_url=database_url) as treasury:
        ledger, pay = treasury.context().resources.ledger, treasury.tool("pay")
        await ledger.open("main", "EUR")
        await ledger.deposit("opening", "main", 10**12, "EUR", None)
        fill(ledger.database)
        for name, case in CASES.items():
            times = []
            for number in range(ROUNDS):
                context, arguments = treasury.context(), {"source": "main", **case(number)}
                prepared, took = await timed(pay.prepare(arguments, context))
                assert prepared.checks or prepared.warnings
                await pay.release(arguments, context)
                times.append(took)
            report(name, times)
        times = []
        for number in range(SIZE - ROUNDS, SIZE):
            context = treasury.context(text=f"Pay 5 EUR from main to Supplier {number} Ltd")
            names, took = await timed(specialist.names(context))
            assert {each.value for each in names} == {"main", f"s-{number}"}
            times.append(took)
        report("the names in a request", times)
        for name, arguments in (("what is unpaid", {}), ("what one supplier is owed", {"supplier": "s-1"})):
            rounds = [await timed(treasury.call("list_invoices", state="unpaid", **arguments)) for _ in range(3)]
            assert rounds[0][0]["count"] == (1 if arguments else ROUNDS)
            report(name, [took for _, took in rounds])


def main(postgres: bool = False) -> None:
    with tempfile.TemporaryDirectory() as directory:
        if not postgres:
            asyncio.run(measure(Path(directory), None))
            return
        with Postgres(fsync=True) as server:
            asyncio.run(measure(Path(directory), server.new_database()))


if __name__ == "__main__":
    typer.run(main)
