"""Amounts and dates as the standard formats write them."""

import calendar
import re
from datetime import date
from decimal import Decimal

from intake_desk_treasury.formats.faults import invalid

_NUMBER = re.compile(r"[+-]?(?=[.,]?[0-9])[0-9]{0,30}(?:[.,][0-9]{0,20})?")
_MICRO = Decimal("0.000001")


def number(text: str, line: int | None, field: str = "amount") -> Decimal:
    """Without grouping, so a point or a comma can only be the decimal mark."""
    if not _NUMBER.fullmatch(text) or abs(value := Decimal(text.replace(",", "."))) >= 10**15:
        raise invalid(line, text, field)
    # Further digits are the noise that spreadsheets' floating point leaves.
    return value.quantize(_MICRO).normalize() if int(value.as_tuple().exponent) < -6 else value


def full_year(year: int) -> int:
    return year if year > 99 else year + (2000 if year < 80 else 1900)


def bank_day(year: int, month: int, day: int) -> date | None:
    """Banks that count interest in 30-day months date it 30 February, which stands for the month's last day."""
    year = full_year(year)
    if not (1 <= month <= 12 and 1900 <= year <= 2199):
        return None
    last = calendar.monthrange(year, month)[1]
    return date(year, month, min(day, last)) if 1 <= day <= max(last, 30) else None


def compact_day(text: str) -> date | None:
    """From YYMMDD or YYYYMMDD."""
    if not re.fullmatch(r"[0-9]{6}|[0-9]{8}", text):
        return None
    return bank_day(int(text[:-4]), int(text[-4:-2]), int(text[-2:]))
