"""Hints that let the built-in model fill a tool's arguments. A real model never sees them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Slot:
    """Goes in a parameter's `Annotated[...]`. Without one, the parameter's name, type and description are the hints."""

    kind: Literal["name", "file", "micros", "currency", "since", "until", "text"] = "name"
    names: str | None = None
    """The kind of known `Name` that fills it, such as "accounts"."""
    pattern: str | None = None
    """A regular expression for values that no known name covers."""
    cues: Sequence[str] = ()
    """Words that come just before the value. They tell two parameters of one kind apart: "from", "to"."""
    ask: Mapping[str, str] = field(default_factory=dict)
    """The question to put when the value is missing, by language."""


@dataclass(frozen=True)
class Name:
    """Something that a specialist knows by name, with the other ways in which people refer to it."""

    kind: str
    value: str
    aliases: Sequence[str] = ()
