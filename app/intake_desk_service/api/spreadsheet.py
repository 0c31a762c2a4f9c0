"""Lists as CSV, for `Accept: text/csv` or `?format=csv`."""

import csv
import io
import json
from collections.abc import AsyncIterable, AsyncIterator, Sequence
from typing import Annotated, Any, Literal

from fastapi import Depends, Query, Request
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from intake_desk_service.api.parameters import accepts

RESPONSES: dict[int | str, dict[str, Any]] = {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}}


async def _wanted(request: Request, format: Annotated[Literal["json", "csv"] | None, Query()] = None) -> bool:
    return format == "csv" or (format is None and accepts(request, "text/csv"))


WantsCsv = Annotated[bool, Depends(_wanted)]
ForExcel = Annotated[
    bool,
    Query(description="A CSV for people: it names its `key` column, and has the mark that tells Excel it is UTF-8."),
]


def as_csv(
    name: str, columns: Sequence[str], pages: AsyncIterable[Sequence[BaseModel]], *, excel: bool, key: str = "key"
) -> StreamingResponse:
    async def lines() -> AsyncIterator[str]:
        yield (
            "\ufeff" + _written([[key if each == "key" else each for each in columns]])
            if excel
            else _written([columns])
        )
        async for page in pages:
            rows = (item.model_dump(mode="json") for item in page)
            yield _written([[_cell(row[column]) for column in columns] for row in rows])

    disposition = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return StreamingResponse(lines(), media_type="text/csv", headers=disposition)


def _written(rows: Sequence[Sequence[object]]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer).writerows(rows)
    return buffer.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False)
    # A spreadsheet would run text that starts like a formula.
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value
