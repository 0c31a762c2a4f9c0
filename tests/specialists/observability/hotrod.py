"""Starts Jaeger and HotROD, orders some cars, and prints the specialist's answers as JSON.

HotROD cannot be told which interface to listen on, so this runs in a network namespace that has only loopback.
"""

import asyncio
import json
import subprocess
import sys
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from pathlib import Path

import httpx

from intake_desk import ToolError
from intake_desk_observability import specialist
from intake_desk_service.testing.workbench import open_workbench

ORDERS = 5
PORTS = {
    "admin.http.host-port": 14269,
    "collector.grpc-server.host-port": 14250,
    "collector.http-server.host-port": 14268,
    "http-server.host-port": 5778,
    "processor.jaeger-binary.server-host-port": 6832,
    "processor.jaeger-compact.server-host-port": 6831,
    "processor.zipkin-compact.server-host-port": 5775,
    "query.grpc-server.host-port": 16685,
    "query.http-server.host-port": 16686,
}


async def eventually(attempt):
    for _ in range(150):
        with suppress(httpx.TransportError, ToolError):
            if result := await attempt():
                return result
        await asyncio.sleep(0.2)
    raise TimeoutError(attempt.__name__)


async def ask(directory, start_hotrod):
    settings = {"jaeger": {"url": "http://127.0.0.1:16686"}}
    async with open_workbench(specialist, directory, settings=settings) as bench, httpx.AsyncClient() as client:

        async def order():
            return (await client.get("http://127.0.0.1:8080/dispatch?customer=123", timeout=30)).is_success

        async def all_traces_arrived():
            found = await bench.call("search_spans", query='"operation=HTTP GET /route"', since=since)
            return found["total"] >= 10 * ORDERS and not found["basis"]["missing_parents"]

        await eventually(lambda: bench.call("list_services"))
        start_hotrod()
        await eventually(order)
        await asyncio.sleep(0.1)
        since = datetime.now(UTC).isoformat()
        # At once, so that they queue for the database as the demo intends.
        await asyncio.gather(*(order() for _ in range(ORDERS)))
        await eventually(all_traces_arrived)
        latency = await bench.call("explain_latency", service="front", since=since)
        return {
            "latency": latency,
            "said": bench.tool("explain_latency").render(latency, "en"),
            "errors": await bench.call("find_errors", service="frontend", since=since),
            "trace": await bench.call("get_trace", trace_id=latency["slow_trace_ids"][0]),
        }


def main(directory, ip, jaeger, hotrod):
    subprocess.run([ip, "link", "set", "lo", "up"], check=True)
    with ExitStack() as stack:

        def start(*command):
            process = stack.enter_context(
                subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            )
            stack.callback(process.kill)

        start(jaeger, *(f"--{flag}=127.0.0.1:{port}" for flag, port in PORTS.items()))
        print(json.dumps(asyncio.run(ask(Path(directory), lambda: start(hotrod, "all")))))


if __name__ == "__main__":
    main(*sys.argv[1:])
