"""A domain's tools, and what they need to run."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from intake_desk.context import ToolContext
from intake_desk.risk import Risk
from intake_desk.slot import Name
from intake_desk.text import Text
from intake_desk.tools import Tool, checked_name, phrases_in
from intake_desk.workers import Workers

if TYPE_CHECKING:  # A specialist's worker processes import this package, and SQLAlchemy would double their start-up.
    from sqlalchemy import Engine


@dataclass(frozen=True)
class Startup:
    """What a specialist's lifespan is handed."""

    settings: Any
    """An instance of the specialist's settings model, or None if it has none."""
    database: "Engine"
    """The desk's own database, SQLite or Postgres, with the specialist's migrations applied. Use it from a thread.

    On SQLite a transaction takes the write lock at once, so a read followed by a write cannot be overtaken.
    Keep transactions short, and use `execution_options(isolation_level="AUTOCOMMIT")` for a read that needs none.
    """
    workers: Workers = field(default_factory=Workers)
    """The same pool as `ToolContext.workers`."""


@dataclass(frozen=True)
class Demo:
    """A specialist's part of the demo organisation."""

    settings: Mapping[str, Any] = field(default_factory=dict)
    """Defaults for its settings, under whatever the operator configures."""
    inbox: Path | None = None
    """A directory that is read as part of the inbox."""
    load: Callable[[ToolContext], Awaitable[None]] | None = None
    """Stores its data, once per database. A crash or a second replica can repeat it, so it must be idempotent."""


@dataclass(frozen=True)
class Specialist:
    name: str
    description: str
    """What the supervisor reads to choose it."""
    tools: Sequence[Tool]
    instructions: str = ""
    """What a real model reads when it works as this specialist."""
    examples: Sequence[str] | Path = ()
    """Requests that it answers. The built-in model learns from these and from its tools' examples."""
    _: KW_ONLY
    about: Text | None = None
    """What it does, in a sentence for people. By default, the description."""
    settings: type[BaseModel] | None = None
    lifespan: Callable[[Startup], AbstractAsyncContextManager[Any]] | None = None
    """Opens what its tools find in `ToolContext.resources`."""
    migrations: Path | None = None
    """A directory of Alembic revision files for its own tables."""
    commands: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    """Subcommands of `desk`, such as `{"ledger audit": audit}`: typed functions that return the text to print."""
    demo: Demo | None = None
    names: Callable[[ToolContext], Awaitable[Sequence[Name]]] | None = None
    """The accounts, services and so on that the built-in model should recognise in this caller's requests.

    One that knows too many to list returns those that `ToolContext.text` may mention.
    """

    def __post_init__(self) -> None:
        checked_name(self.name, "specialist")
        object.__setattr__(self, "examples", phrases_in(self.examples))
        if not self.tools or not all(isinstance(each, Tool) for each in self.tools):
            raise TypeError(f'Specialist "{self.name}" needs one tool or more, each decorated with @tool(risk=...).')
        if len({each.name for each in self.tools}) < len(self.tools):
            raise ValueError(f'Specialist "{self.name}" has two tools with one name.')

    @property
    def risk(self) -> Risk:
        return max(each.risk for each in self.tools)
