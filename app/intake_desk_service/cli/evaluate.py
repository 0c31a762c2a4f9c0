"""`desk eval`: an operator's own labelled requests, against their configuration."""

import asyncio
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer
from pydantic import BaseModel, Field, JsonValue, ValidationError
from pydantic_core import to_json
from rich.console import Console
from rich.progress import Progress

from intake_desk_service.cli.client import Client, connect
from intake_desk_service.cli.running import AsJson, CommandError, Config, Url, printable, run_async
from intake_desk_service.cli.transcript import dollars
from intake_desk_service.domain.event import ApprovalRequested, Final, ToolCalled
from intake_desk_service.domain.request import Submission
from intake_desk_service.domain.usage import Usage


class Case(BaseModel):
    """One line of the file. Other fields are ignored."""

    text: str = Field(pattern=r"\S")
    expect: list[str]
    """The specialists that should get it; none if it should be declined."""
    tools: list[str] = []
    contains: list[str] = []
    """Text that the answer must have."""


@dataclass(frozen=True)
class Trial:
    case: Case
    misses: dict[str, str]
    """What was wrong, by measure."""
    seconds: float
    usage: Usage


def evaluate(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help='JSON Lines: {"text", "expect", "tools"}.')],
    concurrency: Annotated[int, typer.Option(min=1, max=32)] = 4,
    at_least: Annotated[float, typer.Option(min=0, max=1, help="Exit with 1 below this share of right requests.")] = 0,
    url: Url = None,
    as_json: AsJson = False,
    config: Config = None,
) -> None:
    """Run labelled requests, and print accuracy, misses, latency and cost.

    A request that needs approval is cancelled. A tool that needs none really runs.
    """
    cases = _cases(file)

    async def work() -> list[Trial]:
        slots = asyncio.Semaphore(concurrency)
        async with connect(url, config) as client:
            with Progress(console=Console(stderr=True), transient=True) as progress:
                bar = progress.add_task("Asking", total=len(cases))

                async def one(case: Case) -> Trial:
                    async with slots:
                        trial = await _try(client, case)
                    progress.advance(bar)
                    return trial

                return await asyncio.gather(*map(one, cases))

    trials = run_async(work())
    typer.echo(to_json(_figures(trials), indent=2) if as_json else printable(_report(trials)))
    if sum(not trial.misses for trial in trials) < at_least * len(trials):
        raise typer.Exit(1)


def _cases(file: Path) -> list[Case]:
    try:
        lines = file.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise CommandError(f"{file.name} is not UTF-8, as JSON Lines must be. Save it as UTF-8.") from None
    cases = []
    for number, line in enumerate(lines, 1):
        try:
            cases += [Case.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            fault = error.errors()[0]
            raise CommandError(
                f"{file.name}, line {number}: {' '.join(map(str, fault['loc']))} {fault['msg']}."
            ) from None
    if not cases:
        raise CommandError(f'{file.name} has no requests. Write one a line: {{"text": "…", "expect": ["treasury"]}}')
    return cases


async def _try(client: Client, case: Case) -> Trial:
    started = time.perf_counter()
    request = await client.submit(Submission(text=case.text, metadata={"eval": True}))
    called = set()
    async for event in client.events(request.id):
        if isinstance(event, ToolCalled):
            called.add(event.tool)
        elif isinstance(event, ApprovalRequested):
            await client.cancel(request.id)
        elif isinstance(event, Final):
            request = event.request
    chosen = sorted({delegation.specialist for delegation in request.delegations})
    absent = [text for text in case.contains if text.casefold() not in (request.answer or "").casefold()]
    misses = {
        "specialists": chosen != sorted(set(case.expect)) and f"went to {chosen}, not {sorted(case.expect)}",
        "tools": not called >= set(case.tools) and f"called {sorted(called)}, not {case.tools}",
        "contains": bool(absent) and f"the answer lacks {absent}",
        "error": request.error and f"failed with {request.error.code}: {request.error.message}",
    }
    return Trial(
        case, {name: miss for name, miss in misses.items() if miss}, time.perf_counter() - started, request.cost.total
    )


def _accuracy(trials: Sequence[Trial]) -> dict[str, tuple[int, int]]:
    labelled = {
        "specialists": trials,
        "tools": [trial for trial in trials if trial.case.tools],
        "contains": [trial for trial in trials if trial.case.contains],
    }
    scores = {
        name: (sum(name not in trial.misses for trial in some), len(some)) for name, some in labelled.items() if some
    }
    return scores | {"all": (sum(not trial.misses for trial in trials), len(trials))}


def _latency(trials: Sequence[Trial]) -> dict[str, float]:
    seconds = sorted(trial.seconds for trial in trials)
    return {"p50": round(statistics.median(seconds), 3), "p95": round(seconds[-(-len(seconds) * 95 // 100) - 1], 3)}


def _figures(trials: Sequence[Trial]) -> dict[str, JsonValue]:
    return {
        "accuracy": {name: {"right": right, "of": of} for name, (right, of) in _accuracy(trials).items()},
        "misses": [{"text": trial.case.text, **trial.misses} for trial in trials if trial.misses],
        "latency_seconds": dict(_latency(trials)),
        "cost": Usage.sum(trial.usage for trial in trials).model_dump(mode="json"),
    }


def _report(trials: Sequence[Trial]) -> str:
    latency, usage = _latency(trials), Usage.sum(trial.usage for trial in trials)
    return "\n".join(
        [
            *(
                f"miss: {trial.case.text[:120]!r} {'; '.join(trial.misses.values())}"
                for trial in trials
                if trial.misses
            ),
            *(f"{name}: {right}/{of} ({right / of:.0%})" for name, (right, of) in _accuracy(trials).items()),
            f"latency: p50 {latency['p50']} s, p95 {latency['p95']} s",
            f"cost: {usage.model_calls} model calls, {usage.tokens} tokens, USD {dollars(usage)}",
        ]
    )
