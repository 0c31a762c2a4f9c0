"""The list of commands. Each imports the service only if it runs one, so that a client command starts quickly."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from intake_desk_service.cli import (
    approvals,
    ask,
    check,
    evaluate,
    feedback,
    keys,
    schedules,
    serve,
    specialist_commands,
)
from intake_desk_service.cli.running import reporting

HELP = "An intake desk: plain-language requests, answered by specialists, with their true cost."

desk = typer.Typer(help=HELP, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
desk.command()(serve.serve)
desk.command()(ask.ask)
desk.command()(approvals.approvals)
desk.command()(approvals.approve)
desk.command()(approvals.reject)
desk.command()(approvals.edit)
desk.command()(check.check)
desk.command("eval")(evaluate.evaluate)
desk.add_typer(feedback.feedback, name="feedback")
desk.add_typer(schedules.schedules, name="schedules")
desk.add_typer(keys.keys, name="keys")


@desk.callback(invoke_without_command=True)
def _options(show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    if show_version:
        typer.echo(version("intake-desk"))


def run() -> None:
    built_in = {command.name or command.callback.__name__ for command in desk.registered_commands if command.callback}
    built_in |= {group.name for group in desk.registered_groups if group.name}
    with reporting():
        if not built_in & set(sys.argv[1:2]):
            specialist_commands.register(desk, sys.argv[1:])
        desk(prog_name="desk")
