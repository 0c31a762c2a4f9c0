"""`desk eval`: an operator's own labelled requests, against their configuration."""

import asyncio
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer
from pydantic import JsonValue
from pydantic_core import to_json
from rich.console import Console
from rich.progress import Progress

from intake_desk import AsyncClient
from intake_desk import client as replies
from intake_desk_service.cli.cases import Case, Turn, read_cases
from intake_desk_service.cli.connecting import connect
from intake_desk_service.cli.running import AsJson, Config, Url, printable, run_async
from intake_desk_service.cli.transcript import dollars
from intake_desk_service.domain.usage import Usage


@dataclass(frozen=True)
class Trial:
    turn: Turn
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
    """Run labelled requests and conversations, and print accuracy, misses, latency and cost.

    A request that needs approval is cancelled. A tool that needs none really runs.
    """
    cases = read_cases(file)

    async def work() -> list[Trial]:
        slots = asyncio.Semaphore(concurrency)
        async with connect(url, config) as client:
            with Progress(console=Console(stderr=True), transient=True) as progress:
                bar = progress.add_task("Asking", total=len(cases))

                async def one(case: Case) -> list[Trial]:
                    async with slots:
                        trials = await _converse(client, case)
                    progress.advance(bar)
                    return trials

                return [trial for trials in await asyncio.gather(*map(one, cases)) for trial in trials]

    trials = run_async(work())
    typer.echo(to_json(_figures(trials), indent=2) if as_json else printable(_report(trials)))
    right, scored = _accuracy(trials)["all"]
    if right < at_least * scored:
        raise typer.Exit(1)


async def _converse(client: AsyncClient, case: Case) -> list[Trial]:
    trials, thread_id = [], None
    for turn in case.turns:
        started = time.perf_counter()
        request = await client.submit(
            turn.text, files=turn.files, thread_id=thread_id, timezone=turn.timezone, metadata={"eval": True}
        )
        thread_id, called = request.thread_id, set()
        async for event in client.stream(request):
            if event.type == "tool_call":
                called.add(event.tool or "")
            elif event.type == "approval_requested":
                await client.cancel(request)
            request = event.request or request
        usage = Usage.model_validate(request.cost.total.model_dump())
        trials.append(Trial(turn, _misses(turn, request, called), time.perf_counter() - started, usage))
    return trials


def _misses(turn: Turn, request: replies.Request, called: set[str]) -> dict[str, str]:
    chosen = sorted({delegation.specialist for delegation in request.delegations})
    expected = chosen if turn.expect is None else sorted(set(turn.expect))
    said = "\n".join([request.answer or "", *(approval.summary for approval in request.approvals)]).casefold()
    absent = [text for text in turn.contains if text.casefold() not in said]
    outcome = "awaiting_approval" if request.approvals else request.outcome or request.status
    misses = {
        "specialists": chosen != expected and f"went to {chosen}, not {expected}",
        "tools": not called >= set(turn.tools) and f"called {sorted(called)}, not {turn.tools}",
        "contains": bool(absent) and f"the answer lacks {absent}",
        "outcome": turn.outcome not in (None, outcome) and f"ended as {outcome}, not {turn.outcome}",
        "error": request.error and f"failed with {request.error.code}: {request.error.message}",
    }
    return {name: miss for name, miss in misses.items() if miss}


def _accuracy(trials: Sequence[Trial]) -> dict[str, tuple[int, int]]:
    labelled = {
        "specialists": [trial for trial in trials if trial.turn.expect is not None],
        "tools": [trial for trial in trials if trial.turn.tools],
        "contains": [trial for trial in trials if trial.turn.contains],
        "outcome": [trial for trial in trials if trial.turn.outcome],
    }
    scores = {
        name: (sum(name not in trial.misses for trial in some), len(some)) for name, some in labelled.items() if some
    }
    scored = [trial for trial in trials if trial.turn.labelled or trial.misses]
    return scores | {"all": (sum(not trial.misses for trial in scored), len(scored))}


def _latency(trials: Sequence[Trial]) -> dict[str, float]:
    seconds = sorted(trial.seconds for trial in trials)
    return {"p50": round(statistics.median(seconds), 3), "p95": round(seconds[-(-len(seconds) * 95 // 100) - 1], 3)}


def _figures(trials: Sequence[Trial]) -> dict[str, JsonValue]:
    return {
        "accuracy": {name: {"right": right, "of": of} for name, (right, of) in _accuracy(trials).items()},
        "misses": [{"text": trial.turn.text, **trial.misses} for trial in trials if trial.misses],
        "latency_seconds": dict(_latency(trials)),
        "cost": Usage.sum(trial.usage for trial in trials).model_dump(mode="json"),
    }


def _report(trials: Sequence[Trial]) -> str:
    latency, usage = _latency(trials), Usage.sum(trial.usage for trial in trials)
    usd = dollars(replies.Usage(**usage.model_dump()))
    return "\n".join(
        [
            *(
                f"miss: {trial.turn.text[:120]!r} {'; '.join(trial.misses.values())}"
                for trial in trials
                if trial.misses
            ),
            *(f"{name}: {right}/{of} ({right / of:.0%})" for name, (right, of) in _accuracy(trials).items()),
            f"latency: p50 {latency['p50']} s, p95 {latency['p95']} s",
            f"cost: {usage.model_calls} model calls, {usage.tokens} tokens, USD {usd}",
        ]
    )
