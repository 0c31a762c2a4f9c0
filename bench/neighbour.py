"""Whether one caller's heaviest inputs, or a long day of spending, slow another's balance question."""

import asyncio
import json
import time
from collections.abc import Iterator
from statistics import median

import aiohttp
import psutil
from sqlalchemy import text

from bench import rig, traces
from bench.history import grow_history
from intake_desk_service.store.database import open_database
from tests.specialists.documents import paper
from tests.support.desk import RunningDesk
from tests.support.postgres import Postgres

MB = 2**20
AT_ONCE = 4
ENTRY = (
    '<Ntry><Amt Ccy="EUR">1.00</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts>BOOK</Sts>'
    "<BookgDt><Dt>2026-01-02</Dt></BookgDt><AddtlNtryInf>Card payment</AddtlNtryInf></Ntry>"
)
CAMT = (
    '<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.02"><BkToCstmrStmt><Stmt>'
    "<Acct><Id><IBAN>ES7921000813610123456789</IBAN></Id></Acct>{}</Stmt></BkToCstmrStmt></Document>"
)


def heavy_inputs() -> Iterator[tuple[str, str, bytes | None]]:
    """A name, a question and its file, each near the limit of what reads it."""
    statement = "What is the closing balance of this statement?"
    yield "camt.053", statement, CAMT.format(ENTRY * 195_000).encode()
    yield "broken OFX", statement, b"<OFX>" + b"<STMTRS>" * (31 * MB // 8)
    rows = "".join(f"2026-01-13,Payment {n},-1.00\n" for n in range(199_000))
    yield "an import", "Import this statement", f"Date,Description,Amount\n{rows}".encode()
    invoice, page = "What is the total of this invoice?", paper.rows(*(f"Item {n} | 2 | 10.00" for n in range(40)))
    yield "a long PDF", invoice, paper.pdf(*[page] * 499)
    yield "a scan", invoice, paper.saved(paper.picture(page, scale=12), "JPEG")
    yield "traces", "Why is front slow?", json.dumps(traces.otlp(traces.spans(50))).encode()
    lines = (
        f"2026-01-13T09:00:{n % 60:02}Z ERROR front: order {n} failed after {n % 900} ms\n" for n in range(400_000)
    )
    yield "logs", "Which errors are in these logs?", "".join(lines).encode()
    yield "dashes", "-" * 19_900, None
    yield "figures", "Pay " + "1,210.50 EUR on 3 March " * 800, None


def neighbour(directory, database_url):
    async def ask(http, question, content=None):
        form = aiohttp.FormData({"text": question}, default_to_multipart=True)
        if content:
            form.add_field("file", content, filename="input")
        async with http.post(f"{desk.url}/requests", data=form, headers=rig.SSE) as reply:
            stream = await reply.text()
        assert "event: final" in stream, stream
        return stream

    async def balance(http):
        assert '"answered"' in await ask(http, "What is the balance of ops-main?")

    async def health(http):
        await (await http.get(f"{desk.url}/healthz")).read()

    async def probe(http, check, until):
        """The seconds that each check took, and the most memory seen."""
        seconds, memory = [], 0
        while not until(len(seconds)):
            started = time.perf_counter()
            await check(http)
            seconds.append(time.perf_counter() - started)
            memory = max(memory, _megabytes(desk.process.pid))
            await asyncio.sleep(0.05)
        return seconds, memory

    async def measure():
        async with rig.client() as http:
            idle = rig.p95((await probe(http, balance, lambda count: count == 120))[0][20:])
            lines = [f"a balance question when idle: p95 {1000 * idle:.0f} ms"]
            for name, question, content in heavy_inputs():
                # Each copy differs, or a cache would answer it.
                copies = (ask(http, question, content and content + b"\n" * n) for n in range(AT_ONCE))
                work = asyncio.gather(*copies)
                (answers, _), (checks, memory) = await asyncio.gather(
                    probe(http, balance, lambda count, work=work: work.done() and count >= 20),
                    probe(http, health, lambda _, work=work: work.done()),
                )
                outcomes = {json.loads(each.rpartition("data: ")[2])["request"]["outcome"] for each in await work}
                lines.append(
                    f"  beside {name} ({', '.join(map(str, outcomes))}): p95 {rig.p95(answers) / idle:.1f}× idle, "
                    f"/healthz at most {1000 * max(checks):.0f} ms, {memory} MB"
                )
        return "\n".join(lines)

    with RunningDesk(directory, database_url=database_url) as desk:
        return asyncio.run(measure())


def daily_budget(directory, database_url):
    """Two desks, measured in turns, so that the machine's drift falls on both."""

    async def measure(*desks):
        async with rig.client() as http:
            turns = [[(await rig.ask(http, desk.url)).answer for desk in desks] for _ in range(220)]
        return [median(seconds) for seconds in zip(*turns[20:], strict=True)]

    config = f"budgets.caller_daily.tokens = 10_000_000_000\n{rig.TRIVIAL}"
    with Postgres(fsync=True) as postgres, rig.fake_model() as model:
        url = postgres.new_database() if database_url else f"sqlite:///{directory}/long.sqlite"
        with (
            rig.desk(directory / "short", model, database_url, config) as short,
            rig.desk(directory / "long", model, url, config) as long,
        ):
            asyncio.run(rig.load(long.url, 1, 1))
            grow_history(url, 400_000 // 6)
            with (database := open_database(url)).connect() as connection:
                rows = connection.scalar(text("SELECT count(*) FROM spend"))
            database.dispose()
            at_none, at_many = asyncio.run(measure(short, long))
    return f"a request under a daily budget, at {rows:,} rows that day: {at_many / at_none:.2f}× its time at none"


def _megabytes(pid):
    """Of the desk and its workers."""
    desk, total = psutil.Process(pid), 0
    for each in (desk, *desk.children(recursive=True)):
        try:
            total += each.memory_info().rss
        except psutil.NoSuchProcess:
            continue
    return total // MB
