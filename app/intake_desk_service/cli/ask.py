"""`desk ask`."""

import asyncio
import os
import sys
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Annotated, cast

import typer
from pydantic import ValidationError
from pydantic_core import to_json
from rich.console import Console

from intake_desk_service.cli.client import Client, connect
from intake_desk_service.cli.running import AsJson, CommandError, Config, Url, printable, run_async
from intake_desk_service.cli.transcript import show_ending, show_step, terminal
from intake_desk_service.domain.approval import CHOICES, Approval, Choice, Decision
from intake_desk_service.domain.event import ApprovalRequested, Final
from intake_desk_service.domain.request import Request, Submission

SIBLINGS_SECONDS = 60
Files = Annotated[list[Path] | None, typer.Option("--file", exists=True, dir_okay=False, help="Attach a file.")]


def ask(
    text: Annotated[str, typer.Argument(help="The request, in Spanish or English.")],
    files: Files = None,
    thread: Annotated[str | None, typer.Option(help="Continue this thread.")] = None,
    url: Url = None,
    as_json: AsJson = False,
    config: Config = None,
) -> None:
    """Make a request, and show its steps, its answer and its cost."""
    try:
        submission = Submission(text=text, thread_id=thread and printable(thread))
    except ValidationError as error:
        raise CommandError(f"The text {error.errors()[0]['msg'].removeprefix('Value error, ')}.") from None

    async def work() -> Request:
        async with connect(url, config) as client:
            attached = submission.model_copy(update={"attachments": await client.upload(files or [])})
            request = await client.submit(attached)
            try:
                return await watch(client, request.id, None if as_json else terminal())
            except asyncio.CancelledError:
                return await client.cancel(request.id)

    conclude(run_async(work()), as_json=as_json)


async def watch(client: Client, request_id: str, console: Console | None, after: int = 0) -> Request:
    """Follows a request until it ends, or waits for a decision that nobody here can give."""
    asks = console is not None and sys.stdin.isatty() and sys.stdout.isatty()
    async for event in client.events(request_id):
        if isinstance(event, Final):
            return event.request
        if event.seq <= after:
            continue
        if console:
            show_step(console, event)
        if isinstance(event, ApprovalRequested) and not (
            asks and console and await _put_to_the_person(client, console, event.approval)
        ):
            request = await paused(client, request_id)
            if request.status == "awaiting_approval":
                return request
    return await client.request(request_id)


def conclude(request: Request, *, as_json: bool) -> None:
    if as_json:
        typer.echo(request.model_dump_json(indent=2))
    else:
        show_ending(terminal(), request)
    if request.status in ("failed", "cancelled"):
        raise typer.Exit(1)


async def _put_to_the_person(client: Client, console: Console, approval: Approval) -> bool:
    """Whether it was decided."""
    console.print(printable(f"\n{approval.summary}"), style="bold")
    console.print(
        printable(f"{approval.specialist}.{approval.tool} {to_json(approval.arguments).decode()} ({approval.risk})")
    )
    choice = await _choice([*CHOICES[approval.kind], "later"])
    if choice == "later":
        return False
    try:
        await client.decide(approval.id, Decision(decision=cast(Choice, choice)))
    except CommandError as error:
        console.print(printable(str(error)), style="red")
        return False
    return True


async def _choice(choices: list[str]) -> str:
    """Reads on a daemon thread, and from the descriptor, so that Ctrl-C waits for neither a line nor a lock."""
    while True:
        typer.echo(f"Decide [{'/'.join(choices)}] ({choices[-1]}): ", nl=False)
        line: Future[bytes] = Future()
        line.set_running_or_notify_cancel()
        Thread(target=lambda line=line: line.set_result(os.read(sys.stdin.fileno(), 1024)), daemon=True).start()
        typed = (await asyncio.wrap_future(line)).decode(errors="replace").strip().lower() or choices[-1]
        if typed in choices:
            return typed


async def paused(client: Client, request_id: str) -> Request:
    """The request, once its other delegations have ended or wait too."""
    with suppress(TimeoutError):
        async with asyncio.timeout(SIBLINGS_SECONDS):
            while any(each.status == "running" for each in (await client.request(request_id)).delegations):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
    return await client.request(request_id)
