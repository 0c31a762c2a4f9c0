"""What every command shares: its options, its event loop and how it fails."""

import asyncio
import sys
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from intake_desk import ToolError
from intake_desk_service.domain.refusal import Refusal
from intake_desk_service.settings import SettingsError

Result = TypeVar("Result")

Config = Annotated[Path | None, typer.Option(help="A TOML settings file. Default: DESK_CONFIG.", show_default=False)]
Url = Annotated[str | None, typer.Option(envvar="DESK_URL", help="A running desk. Default: the local one.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON only.")]


class CommandError(Exception):
    """The message is for the person at the terminal."""


def run_async(work: Coroutine[Any, Any, Result]) -> Result:
    if sys.platform == "win32":
        return asyncio.run(work)
    import uvloop

    return uvloop.run(work)


@contextmanager
def reporting() -> Iterator[None]:
    try:
        yield
    except (CommandError, SettingsError, Refusal, ToolError) as error:
        typer.echo(f"Error: {printable(str(error))}", err=True)
        sys.exit(2 if isinstance(error, SettingsError) else 1)


def printable(text: str) -> str:
    """Text from a request, file or model must not drive the terminal."""
    return "".join(
        char if char.isprintable() or (char.isspace() and char not in "\r\x0b\x0c") else "\ufffd" for char in text
    )
