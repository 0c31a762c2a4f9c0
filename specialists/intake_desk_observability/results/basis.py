"""What every answer says about itself."""

from datetime import datetime
from typing import Annotated

from pydantic import BaseModel

from intake_desk import Slot, Table, ToolError


class Window(BaseModel, frozen=True):
    """From `since`, up to but not including `until`."""

    since: datetime | None = None
    until: datetime | None = None


ALWAYS = Window()


class Gap(BaseModel):
    """Something that an answer could not take into account."""

    en: str
    es: str
    file: str | None = None
    """The name of the file that was asked about and could not be read, if that is what it is."""

    @classmethod
    def of(cls, error: ToolError, file: str | None = None) -> "Gap":
        return cls(en=error.message, es=error.in_language("es"), file=file)


class Basis(BaseModel):
    """What an answer rests on."""

    trace_count: int = 0
    log_lines: int = 0
    metric_series: int = 0
    since: datetime | None = None
    until: datetime | None = None
    timezone: str = "UTC"
    """The one that the answer is worded in."""
    where: list[str] = []
    """The filters that were applied, with their keys in full."""
    empty_window: Window | None = None
    """The window that was asked for, when it held nothing. Any counts are then of all that there is instead."""
    skewed_calls: int = 0
    missing_parents: int = 0
    gaps: list[Gap] = []
    unread_attachment: Gap | None = None
    """Why the answer is from the configured sources although the request had a file."""


class Finding(BaseModel):
    """An answer about a service, or about all of them."""

    findings: Annotated[str, Slot("text")] = ""
    """Its first sentences, to pass on in a ticket or a message."""
    service: str | None
    basis: Basis
    table: Table | None = None
