"""Following a request from a terminal, to its end or to a decision that nobody there can give."""

import asyncio
import sys
from contextlib import aclosing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from intake_desk import AsyncClient
from intake_desk.client import Request
from intake_desk_service.cli.deciding import put_to_the_person
from intake_desk_service.cli.running import printable
from intake_desk_service.cli.saving import save_new
from intake_desk_service.cli.transcript import show_cost, show_ending, show_step, terminal

SIBLINGS_SECONDS = 60

Save = Annotated[
    Path | None,
    typer.Option(metavar="DIR", file_okay=False, help="For the files that it produces. Default: here, unless --json."),
]


@dataclass(frozen=True)
class Output:
    as_json: bool
    directory: Path | None


async def watch(client: AsyncClient, request_id: str, output: Output, after: int = 0) -> Request:
    console = terminal()
    asks = not output.as_json and sys.stdin.isatty() and sys.stdout.isatty()
    async with aclosing(client.stream(request_id, after)) as events:
        async for event in events:
            if not output.as_json:
                show_step(console, event)
            if event.type != "approval_requested" or event.approval is None:
                continue
            if asks and await put_to_the_person(client, console, event.approval.id):
                continue
            request = await paused(client, request_id)
            if request.status == "awaiting_approval":
                return request
    return await client.request(request_id)


async def paused(client: AsyncClient, request_id: str) -> Request:
    """The request, once its other delegations have ended or wait too."""
    with suppress(TimeoutError):
        async with asyncio.timeout(SIBLINGS_SECONDS):
            while any(each.status == "running" for each in (await client.request(request_id)).delegations):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
    return await client.request(request_id)


async def conclude(client: AsyncClient, request: Request, output: Output) -> int:
    """Shows the request and saves its files. Returns the exit code."""
    if output.as_json:
        typer.echo(request.model_dump_json(indent=2, exclude_unset=True))
    else:
        show_ending(terminal(), request)
        show_cost(terminal(), request)
    if output.directory or not output.as_json:
        for file in request.files:
            path = save_new(output.directory or Path(), file.name, await client.download(file))
            typer.echo(printable(f"Saved {path}"), err=output.as_json)
    return int(request.status in ("failed", "cancelled"))
