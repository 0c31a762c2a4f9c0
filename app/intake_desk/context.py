"""What a tool knows about the call that it serves, and what it may ask of the desk."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import JsonValue

from intake_desk.errors import ToolUnavailable
from intake_desk.files import Attachment, File, Files
from intake_desk.text import Language
from intake_desk.workers import Workers


@dataclass(frozen=True)
class Caller:
    """The person or program that a request is made for."""

    id: str
    team: str | None = None
    via: str | None = None
    """The key that sent the request on this caller's behalf, if any."""
    only: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The names that the caller is limited to, by kind, such as `{"accounts": ["ops-main"]}`."""
    auditor: bool = False
    """Whether they may see every caller's requests and uploads."""

    def may_use(self, kind: str, name: str) -> bool:
        return kind not in self.only or name in self.only[kind]


class Host:
    """What is around a call. This one is for a tool that is called with no desk; it is not public."""

    desks: Sequence[str] = ()
    """Those that the call has passed through."""

    async def read(self, specialist: str, tool: str, arguments: Mapping[str, JsonValue]) -> JsonValue:
        raise ToolUnavailable(
            f"There is no {specialist} specialist here.", es=f"Aquí no hay especialista {specialist}."
        )

    def keep_file(self, file: File) -> str:
        return file.id

    def report_progress(self, done: int, total: int) -> None:
        """Nobody is watching."""

    def report_unhandled(self, text: str, reason: str) -> None:
        """There is no request to mark as partial."""


@dataclass(frozen=True)
class ToolContext:
    """Handed to any parameter of a tool, hook or command that is annotated with this type."""

    caller: Caller
    language: Language
    attachments: Sequence[Attachment]
    files: Files
    settings: Any
    """An instance of the specialist's settings model, or None if it has none."""
    resources: Any
    """What the specialist's lifespan yielded, or None if it has none."""
    idempotency_key: str
    """The same for one call's `prepare`, run and `release`, however often a crash makes them repeat."""
    text: str = ""
    """The request in the person's own words, whatever a model made of them. For `names`, the text being read."""
    timezone: str = "UTC"
    """The IANA zone that the person's days and clock times are in."""
    approved_by: str | None = None
    """Who approved this call, once someone has."""
    workers: Workers = field(default_factory=Workers, repr=False, compare=False)
    host: Host = field(default_factory=Host, repr=False, compare=False)

    async def read(self, specialist: str, tool: str, /, **arguments: JsonValue) -> JsonValue:
        """The result of another specialist's `read` tool, run for the same caller with no model in between.

        Raises the tool's `ToolError` if it refuses, and `ToolUnavailable` if it could not be asked.
        """
        return await self.host.read(specialist, tool, arguments)

    def report_progress(self, done: int, total: int) -> None:
        """Shows on the request's stream how far long work has come."""
        self.host.report_progress(done, total)

    def report_unhandled(self, text: str, reason: str) -> None:
        """Says that the call leaves a part undone, such as one file of many. The request is then `partial`."""
        self.host.report_unhandled(text, reason)
