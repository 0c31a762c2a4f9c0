"""`desk check`."""

import typer

from intake_desk_service.cli.running import Config, printable, run_async
from intake_desk_service.logs import configure_logs
from intake_desk_service.settings import Settings, load_settings


def check(config: Config = None) -> None:
    """Validate the configuration and reach every configured service. Each model gets one tiny call."""
    settings = load_settings(config)
    configure_logs(settings.logs.model_copy(update={"level": "error"}))
    typer.echo("ok    settings")
    if not run_async(_report(settings)):
        raise typer.Exit(1)


async def _report(settings: Settings) -> bool:
    from intake_desk_service.cli.checkup import examine
    from intake_desk_service.wiring import open_desk

    healthy = True
    async with open_desk(settings, "reader") as desk:
        typer.echo(f"ok    database {desk.store.database.url}")
        async for subject, problem in examine(desk):
            typer.echo(printable(f"FAIL  {subject}: {problem}" if problem else f"ok    {subject}"))
            healthy &= problem is None
    return healthy
