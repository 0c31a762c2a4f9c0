"""Dates as people print them, in figures or in the words of seven languages."""

import datetime
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations
from typing import Literal

from babel.dates import get_month_names

from intake_desk_documents.layout import fold

Order = Literal["day", "month"]

LANGUAGES = ("en", "es", "fr", "de", "nl", "it", "pt")
YEARS = range(1950, 2100)
USUAL_TERMS = (7, 10, 14, 15, 20, 21, 30, 45, 60, 90)


@dataclass(frozen=True)
class Written:
    """A date in a line of folded text, with what it means if the day comes first and if the month does."""

    start: int
    end: int
    day_first: datetime.date | None
    month_first: datetime.date | None
    telling: bool = False
    """Only one order makes it a date, so it shows which the document uses."""

    def date(self, order: Order | None) -> datetime.date | None:
        if self.day_first and self.month_first and self.day_first != self.month_first:
            return None if order is None else self.day_first if order == "day" else self.month_first
        return self.day_first or self.month_first


@cache
def _months() -> Mapping[str, int]:
    months = {"sept": 9, "setiembre": 9, "set": 9, "mrz": 3, "maerz": 3, "janner": 1}
    for language in LANGUAGES:
        for width in ("wide", "abbreviated"):
            names = get_month_names(width, locale=language)
            months |= {fold(name).rstrip("."): number for number, name in names.items()}
    return months


@cache
def _patterns() -> list[re.Pattern[str]]:
    month = rf"(?<![a-z])(?P<name>{'|'.join(sorted(_months(), key=len, reverse=True))})(?![a-z])\.?"
    day = r"(?P<day>[0-3]?\d) ?(?:st|nd|rd|th|er|ro|°)?"
    year, short = r"(?P<year>(?:19|20)\d\d)", r"'?(?P<year>(?:19|20)?\d\d)(?![\d:]|[.,]\d)"
    # OCR often runs a date into the time that follows it.
    end = r"(?:(?=[.,-]?\d\d?:\d\d)|(?!\d|[/.,-]\d{1,2}[/.-]|[.,]\d))"
    return [
        re.compile(pattern)
        for pattern in (
            rf"(?<!\w){year} ?(?P<gap>[-/.年]) ?(?P<month>[01]?\d) ?(?:(?P=gap)|月) ?(?P<day>[0-3]?\d){end}",
            r"(?:(?<=date )|(?<=date: )|(?<=fecha: ))(?P<year>20\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)(?!\d)",
            rf"(?<!\d)(?<!\d[/.,])(?P<a>[0-3]?\d) ?(?P<gap>[-/.]) ?(?P<b>[0-3]?\d) ?(?P=gap) ?{year}{end}",
            # After a number and a slash, or run into a time: "4500098/15.02.2026", "12:3015/02/2026".
            rf"(?:(?<=\d\d\d/)|(?<=\d:\d\d))(?P<a>[0-3]\d)(?P<gap>[-/.])(?P<b>[0-3]\d)(?P=gap){year}{end}",
            rf"(?<![\d/.,])(?<!\w-)(?P<a>[0-3]?\d)(?P<gap>[-/.])(?P<b>[0-3]?\d)(?P=gap)(?P<year>\d\d){end}",
            rf"(?<![\d,]){day}(?: ?days? of| ?dias del mes de| ?de"
            rf"| of)?[ ./-]{{0,3}}{month}[ ,/-]{{0,3}}(?:del? ?(?:ano )?|of )?{year}{end}",
            rf"{month}[ /-]?{day}(?: ?[,./-] ?| de | ){year}{end}",
            rf"(?<!\w){year}[ /-]{month}[ /-](?P<day>[0-3]?\d)(?!\d)",
            rf"(?<![\d,]){day}[ /-]?{month}(?:[ /-]|, )?{short}",
            rf"{month} ?{day}(?:, ?| ?(?=')){short}",
        )
    ]


@lru_cache(maxsize=4096)
def dates(folded: str) -> tuple[Written, ...]:
    found: list[Written] = []
    if len(re.findall(r"\d", folded)) < 3:
        return ()
    for pattern in _patterns():
        for match in pattern.finditer(folded):
            free = all(match.end() <= other.start or other.end <= match.start() for other in found)
            if free and (written := _read(match)):
                found.append(written)
    return tuple(sorted(found, key=lambda written: written.start))


def without_dates(folded: str) -> str:
    """With dates blanked out, so that their figures are not taken for amounts."""
    for written in dates(folded):
        folded = folded[: written.start] + " " * (written.end - written.start) + folded[written.end :]
    return folded


def shown_order(written: Iterable[Written]) -> Order | None:
    """The order that the document's own dates prove."""
    lead = sum(1 if each.day_first else -1 for each in written if each.telling)
    return "day" if lead > 0 else "month" if lead < 0 else None


def order_by_terms(written: Iterable[Written]) -> Order | None:
    """The only order in which two of its dates are a usual payment term apart."""
    each = list(written)[:20]
    orders: tuple[Order, ...] = ("day", "month")
    fitting = []
    for order in orders:
        days = [day for one in each if (day := one.date(order))]
        if any(abs(late - early).days in USUAL_TERMS for early, late in combinations(days, 2)):
            fitting.append(order)
    return fitting[0] if len(fitting) == 1 else None


def _read(match: re.Match[str]) -> Written | None:
    parts = match.groupdict()
    year = int(parts["year"])
    if year < 100:
        year += 2000 if year < 70 else 1900
    if "a" in parts:
        a, b = int(parts["a"]), int(parts["b"])
        day_first, month_first = _date(year, b, a), _date(year, a, b)
        if parts["gap"] == "." and len(parts["year"]) == 2:
            # Dots go with the day first, and "12.31.00" is a time.
            return Written(*match.span(), day_first, None) if day_first else None
        telling = (day_first is None) != (month_first is None)
        return Written(*match.span(), day_first, month_first, telling) if day_first or month_first else None
    date = _date(year, _months()[parts["name"]] if "name" in parts else int(parts["month"]), int(parts["day"]))
    return Written(*match.span(), date, date) if date else None


def _date(year: int, month: int, day: int) -> datetime.date | None:
    try:
        return datetime.date(year, month, day) if year in YEARS else None
    except ValueError:
        return None
