"""The long crash test: `uv run python -m bench.crash`. It needs Postgres's programs, and starts its own server."""

import json
import tempfile
from pathlib import Path

import typer

from tests.support.crashes import crash_test
from tests.support.postgres import Postgres
from tests.support.troubles import Troubles


def main(requests: int = 1000, kills: int = 50, replicas: int = 2, seed: int = 1, released: str | None = None) -> None:
    """`released` is the `desk` command of an earlier release, to upgrade from in mid-run."""
    with tempfile.TemporaryDirectory() as directory, Postgres(fsync=True) as server:
        options = {"database_url": server.new_database(), "seed": seed, "troubles": Troubles(server, released)}
        figures = crash_test(Path(directory), requests=requests, kills=kills, replicas=replicas, **options)
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    typer.run(main)
