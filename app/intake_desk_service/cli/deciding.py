"""Asking the person at the terminal for a decision."""

import asyncio
import os
import shlex
import sys
from collections.abc import Sequence
from concurrent.futures import Future
from threading import Thread
from typing import cast

import typer
from pydantic import JsonValue
from pydantic_core import from_json
from rich.console import Console

from intake_desk import AsyncClient, DeskError
from intake_desk.client import Approval
from intake_desk_service.cli.running import CommandError, printable
from intake_desk_service.cli.transcript import show_approval
from intake_desk_service.domain.approval import CHOICES, ApprovalKind, Choice

LINE_BYTES = 4096


async def put_to_the_person(client: AsyncClient, console: Console, approval_id: str) -> bool:
    """Whether it was decided."""
    approval = await client.approval(approval_id)
    if approval.status != "pending" or approval.may_decide is False:
        return approval.status != "pending"
    console.print()
    show_approval(console, approval)
    choices = [*CHOICES[cast(ApprovalKind, approval.kind)], *(["edit"] if approval.editable else []), "later"]
    while (choice := await _choice(choices)) != "later":
        try:
            if choice == "edit":
                changes = shlex.split(await _line("Changes, as NAME=VALUE: "))
                await client.edit(approval, edited(approval, changes))
            else:
                await client.decide(approval, cast(Choice, choice))
        except (DeskError, CommandError, ValueError) as error:
            console.print(printable(str(error)), style="red")
            if choice != "edit":
                return False
        else:
            return True
    return False


def edited(approval: Approval, changes: Sequence[str]) -> dict[str, JsonValue]:
    """`NAME=VALUE` keeps the kind of value that the argument has, and `NAME:=JSON` sets any."""
    arguments = dict(approval.arguments)
    for change in changes:
        name, equals, value = change.partition("=")
        if not name.strip(":") or not equals:
            raise CommandError(f'Write "{change}" as NAME=VALUE. The arguments are: {", ".join(arguments)}.')
        is_json = name.endswith(":") or not isinstance(arguments.get(name), str | None)
        try:
            arguments[name.removesuffix(":")] = from_json(value, allow_inf_nan=False) if is_json else value
        except ValueError:
            raise CommandError(f'The value in "{change}" is not JSON. Write a number with no separators.') from None
    if arguments == approval.arguments:
        raise CommandError("That changes nothing.")
    return arguments


async def _choice(choices: list[str]) -> str:
    while True:
        typed = (await _line(f"Decide [{'/'.join(choices)}] ({choices[-1]}): ")).lower() or choices[-1]
        if typed in choices:
            return typed


async def _line(prompt: str) -> str:
    """Reads on a daemon thread, and from the descriptor, so that Ctrl-C waits for neither a line nor a lock."""
    typer.echo(prompt, nl=False)
    line: Future[bytes] = Future()
    line.set_running_or_notify_cancel()
    Thread(target=lambda: line.set_result(os.read(sys.stdin.fileno(), LINE_BYTES)), daemon=True).start()
    return (await asyncio.wrap_future(line)).decode(errors="replace").strip()
