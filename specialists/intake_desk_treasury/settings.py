"""Treasury's settings."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel, ConfigDict, ImportString, JsonValue


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    ledger: ImportString[Callable[..., Any]] | None = None
    """`module:factory` of a company's own ledger."""
    ledger_options: dict[str, JsonValue] = {}
    """The factory's keyword arguments."""
