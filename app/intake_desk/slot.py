"""Hints that let the built-in model fill a tool's arguments. A real model never sees them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from intake_desk.text import Text

Kind = Literal[
    "name",
    "identifier",
    "choice",
    "text",
    "request",
    "file",
    "micros",
    "currency",
    "above",
    "below",
    "since",
    "until",
    "at",
]


@dataclass(frozen=True)
class Slot:
    """Goes in a parameter's `Annotated[...]`. Without one, the parameter's name, type and description are the hints.

    On a field of a result, it says that the field can fill another tool's parameter of the same kind.
    """

    kind: Kind = "name"
    names: str | None = None
    """The kind of known `Name` that fills it, such as "accounts". For a comparison, its unit, such as "ms".

    A text with one is searched for, so it is only the words that the tool does not know, with or without a cue.
    """
    pattern: str | None = None
    """A regular expression for values that no known name covers. For a request, what marks a pasted record."""
    cues: Sequence[str] = ()
    """Words that come just before the value. They tell two parameters of one kind apart: "from", "to"."""
    ask: Text | Mapping[str, str] = field(default_factory=dict)
    """The question to put when the value is missing."""
    _: KW_ONLY
    choices: Mapping[str | bool, Sequence[str]] = field(default_factory=dict)
    """For a choice: each value, with the words and phrases that mean it in either language."""
    accepts: Callable[[bytes], bool] | None = None
    """For a file: whether one that starts with these bytes, up to 64 KiB of them, is for this parameter."""
    trailing_cues: Sequence[str] = ()
    """Words that come just after the value: "receives"."""
    required_unless: Sequence[str] = ()
    """Other parameters. This one, though optional, is asked for when none of them has a value."""
    future: bool = False
    """For a time: "Friday" and "10 January" may lie ahead, as a due date does."""


@dataclass(frozen=True)
class Name:
    """Something that a specialist knows by name, with the other ways in which people refer to it."""

    kind: str
    value: str
    aliases: Sequence[str] = ()
