"""How often `investigate` is right on simulated faults, and how it scales: `uv run python bench/incidents.py`.

Each size runs in a new process, through the tool, and includes starting the worker that parses the files. Linux only.
"""

import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from bench.traces import run, usage
from tests.specialists.observability.system import KINDS, SERVICES, Fault, System, at

WINDOW = {"since": at(20), "until": at(30)}
FIRST_SEED = 1000
HEALTHY = 20


async def investigations(directory, systems, arguments):
    from intake_desk_observability import specialist
    from intake_desk_service.testing.workbench import open_workbench

    async with open_workbench(specialist, directory, settings={"parse_timeout_seconds": 600}) as bench:
        results = [await bench.call("investigate", bench.context(files=files), **arguments) for files in systems]
    return [[suspect["service"] for suspect in result["suspects"]] for result in results]


async def cost(directory):
    from anyio import to_process

    files = {path.name: path.read_bytes() for path in directory.glob("*.json")}
    await investigations(directory, [], {})
    began = time.process_time()
    if (await investigations(directory, [files], WINDOW))[0][:1] != ["rates"]:
        sys.exit("Wrong result")
    here, worker = usage(), await to_process.run_sync(usage)
    return here[1] - began + worker[1], here[0] + worker[0]


def accuracy(directory):
    """Every third fault is in one region only. Only swallowed exceptions get logs."""
    faults = [
        Fault(service, kind, region="north-1" if number % 3 == 0 and kind != "cpu" else None)
        for number, (kind, service) in enumerate(product(KINDS, SERVICES))
    ]
    systems = [
        System(fault, seed=seed).files("traces", "metrics", *["logs"] * (fault.kind == "swallowed"))
        for seed, fault in enumerate(faults, FIRST_SEED)
    ]
    healthy = [System(seed=2 * FIRST_SEED + seed).files() for seed in range(HEALTHY)]
    for name, arguments in (("With the window", WINDOW), ("With none", {})):
        ranked = run(investigations, directory, systems, arguments)
        missed = Counter(
            fault.kind for fault, found in zip(faults, ranked, strict=True) if found[:1] != [fault.service]
        )
        alarms = sum(map(bool, run(investigations, directory, healthy, arguments)))
        right = f"{len(faults) - missed.total()} of {len(faults)} first, missed {dict(missed)}"
        print(f"{name}: {right}; somebody blamed in {alarms} of {HEALTHY} healthy runs", flush=True)


def main():
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        accuracy(directory)
        for per_minute in (16, 160):
            system = System(Fault("rates", "slow"), per_minute=per_minute)
            for signal, content in system.files().items():
                (directory / f"{signal}.json").write_bytes(content)
            with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
                cpu, peak = fresh.submit(run, cost, directory).result()
            print(f"{len(system.spans):,} spans and {len(system.lines):,} lines: {cpu:.1f} s of CPU, {peak:.0f} MB")


if __name__ == "__main__":
    main()
