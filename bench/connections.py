"""A request's CPU on aiohttp's connections and on httpx's: `uv run --group bench python -m bench.connections`."""

import asyncio
import tempfile
from contextlib import ExitStack
from pathlib import Path

import typer

from bench import rig
from bench.compare import spread

CONFIGS = {
    "aiohttp": rig.TRIVIAL,
    "httpx": rig.TRIVIAL.replace("desk_specialists:treasury", "desk_on_httpx:treasury"),
}


def cpu_ms_per_request(desk, requests, clients):
    before = rig.cpu_seconds(desk.process)
    asyncio.run(rig.load(desk.url, requests, clients))
    return 1000 * (rig.cpu_seconds(desk.process) - before) / requests


def main(rounds: int = 3, requests: int = 128, clients: int = 32, model_seconds: float = 0.3) -> None:
    with ExitStack() as stack:
        directory = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        model_url = stack.enter_context(rig.fake_model(model_seconds))
        desks = {
            name: stack.enter_context(rig.desk(directory / name, model_url, config=config))
            for name, config in CONFIGS.items()
        }
        turns = [
            {name: cpu_ms_per_request(desk, requests, clients) for name, desk in desks.items()}
            for _ in range(1 + rounds)
        ]
    for name in CONFIGS:
        print(f"{name}: {spread([turn[name] for turn in turns[1:]], 1)} ms of CPU a request")


if __name__ == "__main__":
    typer.run(main)
