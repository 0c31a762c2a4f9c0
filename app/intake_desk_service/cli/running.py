"""What every command shares: its options, its event loop and how it fails."""

import asyncio
import sys
from collections.abc import Coroutine, Iterator, Sequence
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer
from pydantic import BaseModel
from pydantic_core import to_json

from intake_desk import DeskError, ToolError
from intake_desk_service.domain.refusal import Refusal
from intake_desk_service.settings import SettingsError

Result = TypeVar("Result")

Config = Annotated[Path | None, typer.Option(help="A TOML settings file. Default: DESK_CONFIG.", show_default=False)]
Url = Annotated[str | None, typer.Option(envvar="DESK_URL", help="A running desk. Default: the local one.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON only.")]
Files = Annotated[list[Path] | None, typer.Option("--file", exists=True, dir_okay=False, help="Attach a file.")]
Zone = Annotated[str | None, typer.Option("--timezone", help="Such as Europe/Madrid. Default: the desk's.")]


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
    except (CommandError, SettingsError, Refusal, ToolError, DeskError) as error:
        needs_key = isinstance(error, DeskError) and error.status == HTTPStatus.UNAUTHORIZED
        hint = " Commands read the key from DESK_API_KEY." if needs_key else ""
        typer.echo(f"Error: {printable(str(error))}{hint}", err=True)
        sys.exit(2 if isinstance(error, SettingsError) else 1)


def print_json(replies: Sequence[BaseModel]) -> None:
    """As the desk sent them."""
    typer.echo(to_json([reply.model_dump(mode="json", exclude_unset=True) for reply in replies], indent=2))


def checked_text(text: str) -> str:
    if not text.strip():
        raise CommandError("The text is empty; say what you need.")
    if text.encode(errors="replace").decode() != text:
        raise CommandError("The text is not UTF-8. Check the terminal's encoding.")
    return text


def printable(text: str) -> str:
    """Text from a request, file or model must not drive the terminal."""
    return "".join(
        char if char.isprintable() or (char.isspace() and char not in "\r\x0b\x0c") else "\ufffd" for char in text
    )
