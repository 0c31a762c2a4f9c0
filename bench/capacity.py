"""What one desk carries: `uv run --group bench python -m bench.capacity [MEASURE…]`. It starts its own Postgres."""

import asyncio
import json
import resource
import tempfile
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from statistics import median
from typing import Annotated

import psycopg
import typer

from bench import rig
from bench.history import grow_history
from bench.neighbour import daily_budget, neighbour
from bench.prompts import prompts
from bench.workload import REQUEST
from tests.support.desk import RunningDesk
from tests.support.postgres import Postgres

ASYNC = {"Prefer": "respond-async"}


def megabytes(server):
    return round(server.process.memory_info().rss / 2**20)


async def submit(http, url, headers=ASYNC, **body):
    async with http.post(f"{url}/requests", json={"text": REQUEST, **body}, headers=headers) as reply:
        assert reply.status in (200, 202), await reply.text()
        return await reply.json()


def first_event(directory, database_url):
    with rig.fake_model(0.02) as model, rig.desk(directory, model, database_url) as desk:
        timings = asyncio.run(rig.load(desk.url, 220, 1))[20:]
    return f"POST to first event: p95 {1000 * rig.p95([each.first_event for each in timings]):.0f} ms"


def other_replica(directory, database_url):
    async def lags(first, second):
        found = []
        async with rig.client() as http:
            for _ in range(40):
                request = await submit(http, first.url)
                async with http.get(f"{second.url}/requests/{request['id']}/events", headers=rig.SSE) as reply:
                    async for line in reply.content:
                        if line.startswith(b"data:") and (event := json.loads(line[5:]))["type"] != "accepted":
                            found.append((datetime.now(UTC) - datetime.fromisoformat(event["at"])).total_seconds())
        return found

    if database_url is None:
        return None
    with (
        rig.fake_model(0.1) as model,
        rig.desk(directory / "first", model, database_url) as first,
        rig.desk(directory / "second", model, database_url) as second,
    ):
        return (
            f"event to a subscriber on another replica: p95 {1000 * rig.p95(asyncio.run(lags(first, second))):.0f} ms"
        )


def streams(directory, database_url):
    async def hold(desk):
        async with rig.client() as http:
            requests = await asyncio.gather(*(submit(http, desk.url) for _ in range(200)))
            paths = [f"{desk.url}/requests/{request['id']}/events" for request in requests * 10]
            replies = await asyncio.gather(*(http.get(path, headers=rig.SSE) for path in paths))
            async with http.get(f"{desk.url}/requests?status=running&limit=1000") as listed:
                running = len((await listed.json())["items"])
            bodies = await asyncio.gather(*(reply.text() for reply in replies))
        return running, sum('"outcome":"answered"' not in body for body in bodies)

    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with rig.fake_model(5) as model, rig.desk(directory, model, database_url) as desk:
        running, errors = asyncio.run(hold(desk))
        status = Path(f"/proc/{desk.process.pid}/status").read_text()
        peak = int(status.partition("VmHWM:")[2].split()[0]) // 1024
    return f"{running} requests in flight and 2,000 streams: {errors} errors, {peak} MB at the peak"


def approvals(directory, database_url):
    async def propose(desk):
        async with rig.client() as http:
            for _ in range(1000 // 20):
                paying = (submit(http, desk.url, {}, text="pay", specialist="treasury") for _ in range(20))
                assert {request["status"] for request in await asyncio.gather(*paying)} == {"awaiting_approval"}

    with rig.fake_model() as model, rig.desk(directory, model, database_url, config="") as desk:
        asyncio.run(propose(desk))
        time.sleep(2)
        before = rig.cpu_seconds(desk.process)
        time.sleep(20)
        return f"1,000 approvals waiting: {(rig.cpu_seconds(desk.process) - before) / 20:.1%} of a core"


def history(directory, database_url):
    """Two desks, measured in turns, so that the machine's drift falls on both."""

    async def measure(desks, ids):
        found = {(size, action): [] for size in desks for action in ("submit", "list", "resume")}
        async with rig.client() as http:
            for turn in range(150):
                for size, desk in desks.items():
                    found[size, "submit"].append((await rig.ask(http, desk.url)).answer)
                    old = ids[size][turn * 61 % len(ids[size])]
                    for action, path, headers in (
                        ("list", "/requests?status=completed", {}),
                        ("resume", f"/requests/{old}/events", {**rig.SSE, "Last-Event-ID": "2"}),
                    ):
                        started = time.perf_counter()
                        async with http.get(desk.url + path, headers=headers) as reply:
                            assert '"answered"' in await reply.text()
                        found[size, action].append(time.perf_counter() - started)
        return {key: 1000 * median(seconds) for key, seconds in found.items()}

    with Postgres(fsync=True) as postgres, rig.fake_model() as model:
        urls = {
            size: postgres.new_database() if database_url else f"sqlite:///{directory}/{size}.sqlite"
            for size in (10_000, 100_000)
        }
        with (
            rig.desk(directory / "small", model, urls[10_000]) as small,
            rig.desk(directory / "large", model, urls[100_000]) as large,
        ):
            desks, ids = {10_000: small, 100_000: large}, {}
            for size, desk in desks.items():
                asyncio.run(rig.load(desk.url, 1, 1))
                ids[size] = grow_history(urls[size], size)
            took = asyncio.run(measure(desks, ids))
    ratios = (
        f"{action} {took[100_000, action]:.1f} ms, {took[100_000, action] / took[10_000, action]:.2f}×"
        for action in ("submit", "list", "resume")
    )
    return f"100,000 stored requests against 10,000: {'; '.join(ratios)}"


def memory(directory, database_url):
    if database_url:
        return None
    with rig.fake_model() as model, rig.desk(directory, model) as desk:
        sizes = []
        for _ in range(5):
            asyncio.run(rig.load(desk.url, 4000, 32))
            sizes.append(megabytes(desk))
    return f"20,000 requests in a row, MB after each 4,000: {sizes}"


def footprint(directory, database_url):
    if database_url is None:
        return None
    with Postgres(fsync=True) as postgres, rig.fake_model() as model:
        url, server = postgres.new_database(), rig.postmaster(postgres)
        with rig.desk(directory, model, url) as desk, psycopg.connect(url, autocommit=True) as connection:

            def used():
                size = connection.execute("SELECT pg_database_size(current_database())").fetchone()[0]
                return rig.cpu_seconds(desk.process), rig.cpu_seconds(server), size

            asyncio.run(rig.load(desk.url, 100, 32))
            before = used()
            asyncio.run(rig.load(desk.url, 2000, 32))
            own, database, size = ((now - then) / 2000 for now, then in zip(used(), before, strict=True))
    return f"one request: CPU {1000 * own:.1f} ms in the desk, {1000 * database:.1f} ms in Postgres; {size:.0f} bytes"


def start(directory, database_url):
    seconds = []
    with closing(RunningDesk(directory, database_url=database_url)) as desk:
        for _ in range(6):
            started = time.perf_counter()
            desk.start()
            seconds.append(time.perf_counter() - started)
            desk.stop()
    return f"desk serve to ready, with the demo: first {seconds[0]:.1f} s, then {median(seconds[1:]):.1f} s"


MEASURES = {
    each.__name__: each
    for each in (
        first_event,
        other_replica,
        streams,
        approvals,
        history,
        memory,
        footprint,
        start,
        neighbour,
        daily_budget,
        prompts,
    )
}


def main(measures: Annotated[list[str] | None, typer.Argument(help=f"Of: {', '.join(MEASURES)}.")] = None) -> None:
    with Postgres(fsync=True) as postgres:
        for name in measures or MEASURES:
            for kind, url in (("SQLite", None), ("Postgres", postgres.new_database())):
                with tempfile.TemporaryDirectory() as directory:
                    if result := MEASURES[name](Path(directory), url):
                        print(f"{kind}, {result}", flush=True)


if __name__ == "__main__":
    typer.run(main)
