"""Dates as people and spreadsheets write them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from functools import cache, lru_cache
from typing import NamedTuple

from babel.dates import get_month_names

from intake_desk import Text, ToolError
from intake_desk_treasury.formats.fields import bank_day, compact_day
from intake_desk_treasury.formats.statement import DateOrder
from intake_desk_treasury.spelling import fold

_TIME = re.compile(r"(?:T|,? +(?:- |at )?)[0-9]{1,2}:[0-9]{2}.*|\.$")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |^[^\W\d]+\.?, ", re.IGNORECASE)
_NUMERIC = re.compile(r"([0-9]{1,4})([-/. ]) ?([0-9]{1,2})\2 ?([0-9]{1,4})")
_SPREADSHEET_EPOCH = date(1899, 12, 30)


class Readings(NamedTuple):
    day_first: date | None
    month_first: date | None

    def by(self, order: DateOrder | None) -> date | None:
        if order is None:
            return self.day_first if self.day_first == self.month_first else None
        return self.day_first if order == "day_first" else self.month_first


@lru_cache(maxsize=4_096)
def readings(cell: str) -> Readings | None:
    """None if the cell is no date either way."""
    if not 5 <= len(cell) <= 50:
        return None
    text = _WEEKDAY.sub("", _TIME.sub("", " ".join(cell.split())))
    if numeric := _NUMERIC.fullmatch(text):
        first, second, third = int(numeric[1]), int(numeric[3]), int(numeric[4])
        if len(numeric[1]) == 4:
            found = Readings(*[bank_day(first, second, third)] * 2)
        else:
            found = Readings(bank_day(third, second, first), bank_day(third, first, second))
    elif re.fullmatch("[0-9]{8}", text) and not compact_day(text):
        first, second, year = int(text[:2]), int(text[2:4]), int(text[4:])
        found = Readings(bank_day(year, second, first), bank_day(year, first, second))
    else:
        found = Readings(*[_unambiguous(text)] * 2)
    return found if any(found) else None


def _unambiguous(text: str) -> date | None:
    if re.fullmatch("[34][0-9]{4}|5[0-4][0-9]{3}", text):
        return _SPREADSHEET_EPOCH + timedelta(days=int(text))
    if text.isdigit():
        return compact_day(text) if len(text) == 8 else None
    numbers = re.findall("[0-9]+", text)
    words = [
        word for word in re.findall(r"[^\W\d_]+", text.lower()) if word not in ("de", "st", "nd", "rd", "th", "er")
    ]
    if len(numbers) != 2 or len(words) != 1 or (month := _months().get(fold(words[0]))) is None:
        return None
    day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    return bank_day(int(year), month, int(day)) if len(year) in (2, 4) else None


@cache
def _months() -> Mapping[str, int]:
    names = {"mrz": 3, "sept": 9}
    for locale in ("en", "es", "de", "fr", "nl", "it", "pt"):
        for index, name in (
            *get_month_names("wide", locale=locale).items(),
            *get_month_names("abbreviated", locale=locale).items(),
        ):
            names.setdefault(fold(name), index)
            names.setdefault(fold(name)[:3], index)
    return names


def order_of(
    column: Sequence[tuple[int, str]], others: Iterable[str], *, day_first_locale: bool, decimal_commas: bool
) -> DateOrder | None:
    """Which number is the day, by the column's own dates, then the file's other dates, then the file's locale."""
    dates = [(line, cell, found) for line, cell in column if (found := readings(cell))]
    only_day = next(((line, cell) for line, cell, found in dates if not found.month_first), None)
    only_month = next(((line, cell) for line, cell, found in dates if not found.day_first), None)
    if only_day and only_month:
        raise ToolError(
            f'The dates disagree: "{only_day[1]}" on line {only_day[0]} has the day first, and "{only_month[1]}" on '
            f"line {only_month[0]} the month. Export the file again, without opening it in a spreadsheet.",
            es=f'Las fechas no concuerdan: "{only_day[1]}" en la línea {only_day[0]} empieza por el día, y '
            f'"{only_month[1]}" en la línea {only_month[0]} por el mes. Exporta de nuevo, sin abrirlo en Excel.',
        )
    if only_day or only_month:
        return "day_first" if only_day else "month_first"
    shown = {bool(found.day_first) for cell in others if (found := readings(cell)) and not all(found)}
    if len(shown) == 1:
        return "day_first" if shown.pop() else "month_first"
    if all(re.match(r"[0-9]+\.", cell) for _, cell, _ in dates):
        return "day_first"
    by_day = [found.day_first or date.min for _, _, found in dates]
    by_month = [found.month_first or date.min for _, _, found in dates]
    # An American spreadsheet may have rewritten the dates. Then the other reading alone is in order, or is the one that
    # falls within fewer days; but it would have rewritten decimal commas too.
    closer = not decimal_commas and max(by_month) - min(by_month) < max(by_day) - min(by_day)
    rewritten = _is_sorted(by_month) and (closer or not _is_sorted(by_day))
    return "day_first" if (day_first_locale or decimal_commas) and not rewritten else None


def ambiguous(cell: str, line: int) -> Text:
    return Text(
        f'The dates are ambiguous: "{cell}" on line {line} could start with the day or the month. '
        'Give date_order as "day_first" or "month_first".',
        f'Las fechas son ambiguas: "{cell}" en la línea {line} puede empezar por el día o por el mes. '
        'Indica date_order: "day_first" o "month_first".',
    )


def _is_sorted(days: list[date]) -> bool:
    return sorted(days) in (days, days[::-1])
