"""Time and peak memory of analysing 100,000 spans: `uv run python bench/traces.py`. Linux only.

Each case runs in a new process, through the tool, and includes starting the worker that parses the file.
Memory is the sum of the two processes' peaks.
"""

import asyncio
import json
import random
import re
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

SPANS = 100_000
REPEATS = 300
EPOCH_MICROS = 1_790_000_000_000_000


def spans(per_trace):
    """Random trees, each child inside its parent, with one failure in a hundred and three attributes a span."""
    chance = random.Random(1)
    for number in range(SPANS // per_trace):
        trace = f"{chance.getrandbits(128):032x}"
        made = []
        for _ in range(per_trace):
            parent = chance.choice(made) if made else None
            outer = parent or {"start": EPOCH_MICROS + number * 10**6, "duration": 10**7}
            duration = int(outer["duration"] * chance.uniform(0.3, 0.9))
            span = {
                "trace": trace,
                "id": f"{chance.getrandbits(64):016x}",
                "parent": parent["id"] if parent else "",
                "service": f"service-{chance.randrange(8)}" if parent else "front",
                "name": f"operation-{chance.randrange(40)}" if parent else "GET /",
                "start": outer["start"] + chance.randint(0, outer["duration"] - duration),
                "duration": duration,
                "error": chance.random() < 0.01,
                "tags": {"http.method": "GET", "http.url": f"/items/{chance.randrange(10**6)}", "net.peer": "store"},
            }
            made.append(span)
            yield span


def otlp(records):
    services = {}
    for span in records:
        services.setdefault(span["service"], []).append(
            {
                "traceId": span["trace"],
                "spanId": span["id"],
                "parentSpanId": span["parent"],
                "name": span["name"],
                "startTimeUnixNano": str(span["start"] * 1000),
                "endTimeUnixNano": str((span["start"] + span["duration"]) * 1000),
                "attributes": [{"key": key, "value": {"stringValue": value}} for key, value in span["tags"].items()],
                "status": {"code": 2} if span["error"] else {},
            }
        )
    return {
        "resourceSpans": [
            {
                "resource": {"attributes": [{"key": "service.name", "value": {"stringValue": service}}]},
                "scopeSpans": [{"spans": found}],
            }
            for service, found in services.items()
        ]
    }


def jaeger(records):
    traces = {}
    for span in records:
        trace = traces.setdefault(span["trace"], {"traceID": span["trace"], "spans": [], "processes": {}})
        trace["processes"][span["service"]] = {"serviceName": span["service"]}
        tags = span["tags"] | ({"error": True} if span["error"] else {})
        parent = {"refType": "CHILD_OF", "traceID": span["trace"], "spanID": span["parent"]}
        trace["spans"].append(
            {
                "traceID": span["trace"],
                "spanID": span["id"],
                "operationName": span["name"],
                "references": [parent] if span["parent"] else [],
                "startTime": span["start"],
                "duration": span["duration"],
                "tags": [{"key": key, "type": "string", "value": value} for key, value in tags.items()],
                "processID": span["service"],
            }
        )
    return {"data": list(traces.values())}


def zipkin(records):
    return [
        {
            "traceId": span["trace"],
            "id": span["id"],
            "parentId": span["parent"],
            "name": span["name"],
            "timestamp": span["start"],
            "duration": span["duration"],
            "localEndpoint": {"serviceName": span["service"]},
            "tags": span["tags"] | ({"error": "failed"} if span["error"] else {}),
        }
        for span in records
    ]


def usage():
    """This process's peak memory in MB, and its CPU seconds."""
    peak = int(re.search(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[1])
    return peak / 1024, time.process_time()


async def analyse(path, tool):
    from anyio import to_process

    from intake_desk_observability import specialist
    from intake_desk_service.testing.workbench import open_workbench

    async with open_workbench(specialist, path.parent) as bench:
        context = bench.context(files={"traces": path.read_bytes()})
        began, cpu = time.perf_counter(), time.process_time()
        result = await bench.call(tool, context, file="traces")
        seconds = time.perf_counter() - began
    if result.get("span_count", SPANS) != SPANS or result.get("causes") == []:
        sys.exit(f"Wrong result: {result}")
    here, worker = usage(), await to_process.run_sync(usage)
    return seconds, here[1] - cpu + worker[1], here[0] + worker[0]


async def demo_question(directory):
    from intake_desk_observability import specialist
    from intake_desk_service.testing.workbench import open_workbench

    async with open_workbench(specialist, directory, demo=True) as bench:
        await bench.call("explain_latency", service="inference gateway")
        began = time.process_time()
        for _ in range(REPEATS):
            await bench.call("explain_latency", service="inference gateway")
        return (time.process_time() - began) / REPEATS * 1000


def run(function, *arguments):
    return asyncio.run(function(*arguments))


def main():
    print("| Format | Spans a trace | File, MB | Tool | Seconds | CPU seconds | Peak, MB |\n" + "|---" * 7 + "|")
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "traces.json")
        for write, per_trace in ((otlp, 20), (jaeger, 20), (zipkin, 20), (otlp, SPANS)):
            size = path.write_text(json.dumps(write(spans(per_trace)), separators=(",", ":"))) / 2**20
            for tool in ("summarize_traces", "explain_latency"):
                with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
                    seconds, cpu, peak = fresh.submit(run, analyse, path, tool).result()
                case = f"{write.__name__} | {per_trace:,} | {size:.0f} | `{tool}`"
                print(f"| {case} | {seconds:.1f} | {cpu:.1f} | {peak:.0f} |", flush=True)
        print(f"\nThe demo's question, CPU once warm: {run(demo_question, Path(directory)):.2f} ms")


if __name__ == "__main__":
    main()
