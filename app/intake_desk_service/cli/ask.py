"""`desk ask`."""

import asyncio
from typing import Annotated

import typer

from intake_desk_service.cli.connecting import connect
from intake_desk_service.cli.following import Output, Save, conclude, watch
from intake_desk_service.cli.running import AsJson, Config, Files, Url, Zone, checked_text, printable, run_async


def ask(
    text: Annotated[str, typer.Argument(help="The request, in Spanish or English.")],
    files: Files = None,
    thread: Annotated[str | None, typer.Option(help="Continue this thread.")] = None,
    timezone: Zone = None,
    save: Save = None,
    url: Url = None,
    as_json: AsJson = False,
    config: Config = None,
) -> None:
    """Make a request, and show its steps, its answer and its cost."""
    text, output = checked_text(text), Output(as_json, save)

    async def work() -> int:
        async with connect(url, config) as client:
            request = await client.submit(
                text, files=files or [], thread_id=thread and printable(thread), timezone=timezone
            )
            try:
                request = await watch(client, request.id, output)
            except asyncio.CancelledError:
                request = await client.cancel(request)
            return await conclude(client, request, output)

    raise typer.Exit(run_async(work()))
