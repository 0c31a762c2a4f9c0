"""CSV that a double click opens right in Excel."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal

from intake_desk import File, Language
from intake_desk_treasury.formats.statement import ZERO
from intake_desk_treasury.money import from_micros

Cell = str | date | Decimal | None

# Excel would run the first as a formula, and turn the others into numbers or dates.
_NOT_LEFT_ALONE = re.compile(
    r"\s*[=+\-@＝＋－＠].*|[0-9\s.,:/%$€£()-]*[0-9](?:e[+-]?[0-9]+)?[\s%€)]*|true|false|verdadero|falso"
    r"|(?:[0-9]{1,2}[-/ ]?)?(?:jan|ene|feb|mar|apr|abr|may|jun|jul|aug|ago|sept?|oct|nov|dec|dic)[-/ ]?[0-9]{0,4}",
    re.IGNORECASE | re.DOTALL,
)


def amount(micros: int) -> Decimal:
    return from_micros(micros) + ZERO


def csv_file(name: str, header: str, rows: Iterable[Sequence[Cell]], language: Language) -> File:
    """A Spanish Excel expects semicolons and decimal commas. Any Excel needs the byte order mark to read UTF-8."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=";" if language == "es" else ",")
    writer.writerow(header.split(","))
    writer.writerows([_written(cell, language) for cell in row] for row in rows)
    safe_name = "-".join(re.findall(r"\w+", name))[:80]
    return File.of(f"{safe_name}.csv", out.getvalue().encode("utf-8-sig", "replace"), "text/csv")


def _written(cell: Cell, language: Language) -> str:
    if isinstance(cell, Decimal):
        return f"{cell:f}".replace(".", "," if language == "es" else ".")
    if isinstance(cell, date):
        return cell.isoformat()
    # Opened with the other language's separator, a cell is cut at that character and its rest is a cell too.
    text = re.sub(r"(?<=[,;\t\r\n])(?=[\s\"]*[=+@-])", "'", cell or "")
    return f"'{text}" if _NOT_LEFT_ALONE.fullmatch(text) else text
