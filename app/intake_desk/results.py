"""Results that any client can draw. Return one from a tool, or put it anywhere inside what the tool returns."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from typing import Literal, TypeVar

from pydantic import BaseModel, JsonValue, ValidationError, model_validator

Cell = str | int | float | Decimal | bool | date | datetime | None


class Column(BaseModel, frozen=True):
    title: str
    kind: Literal["text", "number", "money", "date", "time"] = "text"
    """How its cells sort and align. Money is in ordinary units, not micro-units."""
    unit: str | None = None
    """Such as "ms" or "EUR"."""
    role: Literal["depth", "start", "length", "failed"] | None = None
    """A table with a start and a length, in one unit, is a waterfall: bars, indented by depth, and marked if failed."""


class Table(BaseModel):
    type: Literal["table"] = "table"
    title: str | None = None
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    omitted: int = 0
    """How many more rows there are than are listed."""

    @model_validator(mode="after")
    def _is_rectangular(self) -> "Table":
        if any(len(row) != len(self.columns) for row in self.rows):
            raise ValueError(f"every row needs {len(self.columns)} cells, one for each column")
        return self


class Marker(BaseModel, frozen=True):
    """A moment on a chart, such as a deploy, or with `until` a window, such as an incident's."""

    label: str
    at: datetime
    until: datetime | None = None


class Series(BaseModel):
    """A quantity over time."""

    type: Literal["series"] = "series"
    title: str
    unit: str | None = None
    points: Sequence[tuple[datetime, float | None]]
    markers: Sequence[Marker] = ()
    omitted: int = 0
    """How many more points there are than are listed."""


Drawn = TypeVar("Drawn", Table, Series)


def found_in(result: JsonValue, kind: type[Drawn]) -> Iterator[Drawn]:
    """The tables, or the series, anywhere in a result's JSON."""
    if isinstance(result, dict) and result.get("type") == kind.model_fields["type"].default:
        # A tool's own data may use the same word.
        with suppress(ValidationError):
            yield kind.model_validate(result)
    elif isinstance(result, dict | list):
        for part in result.values() if isinstance(result, dict) else result:
            yield from found_in(part, kind)
