"""`desk feedback`: what people said of answers, as something that the desk can be tested on or taught with."""

import json
from collections.abc import Sequence
from http import HTTPStatus
from pathlib import Path
from typing import Annotated

import typer

from intake_desk import AsyncClient, DeskError
from intake_desk.client import Feedback, Request
from intake_desk_service.cli.cases import Case, Turn
from intake_desk_service.cli.connecting import connect
from intake_desk_service.cli.running import AsJson, CommandError, Config, Url, print_json, printable, run_async
from intake_desk_service.cli.saving import save_new
from intake_desk_service.domain.history import THREAD_TURNS

feedback = typer.Typer(help="Give or list feedback, or export it as cases and examples.", no_args_is_help=True)


@feedback.command()
def give(
    request_id: Annotated[str, typer.Argument(metavar="ID", help="A request's, which `desk ask` prints last.")],
    right: Annotated[bool, typer.Option("--right/--wrong", help="Whether its answer was.")],
    specialist: Annotated[str | None, typer.Option(help="Who should have had it.")] = None,
    comment: Annotated[str | None, typer.Option()] = None,
    url: Url = None,
    config: Config = None,
) -> None:
    """Say whether an answer was right."""

    async def work() -> Feedback:
        async with connect(url, config, "reader") as client:
            said = comment and printable(comment)
            return await client.give_feedback(request_id, right=right, specialist=specialist, comment=said)

    typer.echo(printable(_line(run_async(work()))))


@feedback.command("list")
def list_feedback(url: Url = None, as_json: AsJson = False, config: Config = None) -> None:
    """List what people said of answers."""

    async def work() -> list[Feedback]:
        async with connect(url, config, "reader") as client:
            return await client.feedback()

    found = run_async(work())
    if as_json:
        print_json(found)
    else:
        typer.echo(printable("\n".join(map(_line, found))) or "No feedback yet.")


@feedback.command()
def cases(
    file: Annotated[Path, typer.Argument(dir_okay=False, help="A new file. Attachments go in a folder beside it.")],
    url: Url = None,
    config: Config = None,
) -> None:
    """Write a case for `desk eval` from each answer that was right, or that names who should have had it."""
    if file.exists():
        raise CommandError(f"{file} already exists. Choose another name.")

    async def work() -> tuple[list[Case], list[Feedback]]:
        async with connect(url, config, "reader") as client:
            latest = _latest(await client.feedback())
            made = [await _case(client, each, file) for each in latest if each.right or each.specialist]
            return made, [each for each in latest if not each.right and not each.specialist]

    made, unlabelled = run_async(work())
    lines = [(case if case.turns[1:] else case.turns[0]).model_dump_json(exclude_defaults=True) for case in made]
    try:
        file.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    except OSError as error:
        raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
    typer.echo(printable(f"Cases written to {file}: {len(made)}."))
    for each in unlabelled:
        typer.echo(printable(f"Left out, since it does not say what was right: {_line(each)}"))


@feedback.command()
def examples(url: Url = None, config: Config = None) -> None:
    """Print the requests that went to the wrong specialist, as `examples` for desk.toml."""

    async def work() -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        async with connect(url, config, "reader") as client:
            configured = {specialist.name for specialist in await client.specialists()}
            for each in _latest(await client.feedback()):
                if each.right or not each.specialist:
                    continue
                *earlier, request = await _conversation(client, each.request_id)
                if each.specialist not in configured:
                    typer.echo(printable(f"Left out, since desk.toml has no such specialist: {_line(each)}"), err=True)
                elif earlier:
                    typer.echo(printable(f"Left out, since it leans on earlier turns: {_line(each)}"), err=True)
                else:
                    found.setdefault(each.specialist, []).append(printable(" ".join(request.text.split())))
        return found

    found = run_async(work())
    for specialist, texts in sorted(found.items()):
        listed = "".join(f"    {json.dumps(text, ensure_ascii=False)},\n" for text in dict.fromkeys(texts))
        typer.echo(printable(f"[specialists.{specialist}]\nexamples = [\n{listed}]\n"))
    if not found:
        typer.echo("# No feedback names the specialist that should have had a request.")


def _latest(given: Sequence[Feedback]) -> list[Feedback]:
    """Where several people spoke of one request, the last stands."""
    return list({each.request_id: each for each in sorted(given, key=lambda each: each.at)}.values())


async def _conversation(client: AsyncClient, request_id: str) -> list[Request]:
    """The turns that the request was answered with, and then itself."""
    request = await client.request(request_id)
    thread = await client.requests(thread_id=request.thread_id)
    earlier = [each for each in reversed(thread) if each.created_at < request.created_at]
    return [*earlier[-THREAD_TURNS:], request]


async def _case(client: AsyncClient, given: Feedback, file: Path) -> Case:
    conversation = await _conversation(client, given.request_id)
    turns: list[Turn] = []
    carried: tuple[str, ...] = ()
    for request in conversation:
        attached = () if request.attachments == carried else request.attachments
        files = [await _saved(client, file_id, file) for file_id in attached]
        turns.append(Turn(text=request.text, files=files, timezone=request.timezone))
        carried = request.attachments
    judged, last = conversation[-1], turns[-1]
    if given.right:
        last.expect = sorted({each.specialist for each in judged.delegations})
        last.tools = sorted({each.tool for each in judged.results if not judged.approvals})
    else:
        last.expect = [given.specialist or ""]
    return Case(turns=turns)


async def _saved(client: AsyncClient, file_id: str, cases_file: Path) -> Path:
    """Each in a folder of its own, so that it keeps the name that a request may call it by."""
    folder = cases_file.with_name(f"{cases_file.stem}-files")
    try:
        stored = await client.file(file_id)
    except DeskError as error:
        if error.status != HTTPStatus.NOT_FOUND:
            raise
        typer.echo(printable(f"{file_id} is no longer kept. Put it in {folder}, or remove its case."), err=True)
        return Path(folder.name, file_id)
    path = save_new(folder / stored.sha256[:12], stored.name, await client.download(stored))
    return path.relative_to(cases_file.parent)


def _line(given: Feedback) -> str:
    verdict = "right" if given.right else f"wrong, for {given.specialist}" if given.specialist else "wrong"
    return "  ".join(filter(None, [given.request_id, given.caller, verdict, " ".join((given.comment or "").split())]))
