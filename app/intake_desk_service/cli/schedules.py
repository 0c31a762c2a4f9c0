"""`desk schedules`."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated, TypeVar
from zoneinfo import ZoneInfo

import typer

from intake_desk import AsyncClient
from intake_desk.client import Schedule
from intake_desk_service.cli.connecting import connect
from intake_desk_service.cli.running import (
    AsJson,
    Config,
    Files,
    Url,
    Zone,
    checked_text,
    print_json,
    printable,
    run_async,
)

Result = TypeVar("Result")
ScheduleId = Annotated[str, typer.Argument(metavar="ID", help="From `desk schedules list`.")]

schedules = typer.Typer(help="Make, list, pause and delete requests that repeat.", no_args_is_help=True)


@schedules.command()
def create(
    text: Annotated[str, typer.Argument(help="The request, in Spanish or English.")],
    cron: Annotated[str, typer.Option(help='Minute, hour, day, month and weekday: "0 9 * * MON".')],
    timezone: Zone = None,
    files: Files = None,
    specialist: Annotated[str | None, typer.Option(help="Skips the supervisor.")] = None,
    url: Url = None,
    as_json: AsJson = False,
    config: Config = None,
) -> None:
    """Make a request at each tick, while a desk is serving. Its every write waits for a person."""
    text = checked_text(text)
    made = _call(
        url,
        config,
        lambda client: client.schedule(text, cron, timezone=timezone, files=files or [], specialist=specialist),
    )
    typer.echo(made.model_dump_json(indent=2, exclude_unset=True) if as_json else _lines(made))


@schedules.command("list")
def list_schedules(url: Url = None, as_json: AsJson = False, config: Config = None) -> None:
    """List the schedules, with their next and last runs."""
    found = _call(url, config, AsyncClient.schedules)
    if as_json:
        print_json(found)
    else:
        typer.echo("\n".join(map(_lines, found)) or "No schedules. `desk schedules create` makes one.")


@schedules.command()
def pause(schedule_id: ScheduleId, url: Url = None, config: Config = None) -> None:
    """Skip its ticks until it is resumed."""
    typer.echo(_lines(_call(url, config, lambda client: client.pause_schedule(schedule_id))))


@schedules.command()
def resume(schedule_id: ScheduleId, url: Url = None, config: Config = None) -> None:
    """Run it again from its next tick."""
    typer.echo(_lines(_call(url, config, lambda client: client.resume_schedule(schedule_id))))


@schedules.command()
def delete(schedule_id: ScheduleId, url: Url = None, config: Config = None) -> None:
    """Delete it. The requests that it made stay."""
    _call(url, config, lambda client: client.delete_schedule(schedule_id))
    typer.echo(printable(f"Deleted {schedule_id}."))


def _call(url: str | None, config: Path | None, call: Callable[[AsyncClient], Awaitable[Result]]) -> Result:
    async def work() -> Result:
        async with connect(url, config, "reader") as client:
            return await call(client)

    return run_async(work())


def _lines(schedule: Schedule) -> str:
    facts = [schedule.id, schedule.status, f'"{schedule.cron}" {schedule.timezone}', f"by {schedule.owner}"]
    if schedule.next_run_at:
        facts.append(f"next {schedule.next_run_at.astimezone(ZoneInfo(schedule.timezone)):%a %Y-%m-%d %H:%M}")
    if schedule.last_request_id:
        facts.append(f"last {schedule.last_request_id}")
    return printable("\n  ".join(filter(None, ["  ".join(facts), " ".join(schedule.text.split()), schedule.problem])))
