"""What a tool knows about the call that it serves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from intake_desk.files import Attachment, Files

Language = Literal["es", "en"]


@dataclass(frozen=True)
class Caller:
    """The person or program that a request is made for."""

    id: str
    team: str | None = None
    via: str | None = None
    """The key that sent the request on this caller's behalf, if any."""
    only: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The names that the caller is limited to, by kind, such as `{"accounts": ["ops-main"]}`."""

    def may_use(self, kind: str, name: str) -> bool:
        return kind not in self.only or name in self.only[kind]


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
