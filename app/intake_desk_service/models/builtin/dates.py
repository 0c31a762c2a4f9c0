"""Periods of time as people say them. Days begin at midnight UTC."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from intake_desk import Language
from intake_desk_service.models.builtin.amounts import NUMBER_WORDS
from intake_desk_service.models.builtin.text import fold

_MONTHS = {
    name: number
    for names in (
        "january february march april may june july august september october november december",
        "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
        "jan feb mar apr may jun jul aug sep oct nov dec",
    )
    for number, name in enumerate(names.split(), 1)
}
_WEEKDAYS = {
    name: number
    for names in (
        "monday tuesday wednesday thursday friday saturday sunday",
        "lunes martes miercoles jueves viernes sabado domingo",
    )
    for number, name in enumerate(names.split())
}
_UNITS = {
    "minute": "minutes?|minutos?|mins?|m",
    "hour": "hours?|horas?|hrs?|h",
    "day": "days?|dias?|d",
    "week": "weeks?|semanas?",
    "month": "months?|mes(?:es)?",
    "quarter": "quarters?|trimestres?",
    "year": "years?|anos?",
}
_MINUTES_IN = {"minute": 1, "hour": 60, "day": 1440, "week": 10_080, "month": 43_200, "quarter": 131_040}
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_VAGUE_COUNTS = {"a": 1, "an": 1, "few": 3, "couple of": 2, "par de": 2, "media": 0.5, "half": 0.5, "half an": 0.5}
_UNIT = "|".join(_UNITS.values())
_MONTH = "|".join(_MONTHS)
_COUNT = rf"\d{{1,4}}|{'|'.join([*NUMBER_WORDS, *_VAGUE_COUNTS])}"
_TIME = re.compile(
    rf"""(?<![\w/.-])(?:
      (?P<iso>\d{{4}}-\d\d-\d\d)(?:[t\ ](?P<clock>\d\d:\d\d(?::\d\d)?(?:z|[+-]\d\d:\d\d)?))?
    | (?P<a>\d\d?)/(?P<b>\d\d?)/(?P<c>\d{{4}}|\d\d)
    | (?:(?P<from_day>\d\d?)\ (?:al|y\ el|to|and)\ )?(?P<day>\d\d?)(?:st|nd|rd|th)?\ (?:de\ |of\ )?(?P<of>{_MONTH})
        (?:,?\ (?:del?\ )?(?P<year>\d{{4}}))?
    | (?P<month_first>{_MONTH})\ (?P<day_after>\d\d?)(?:st|nd|rd|th)?(?:,?\ (?P<year_after>\d{{4}}))?
    | (?P<month>{_MONTH})(?:\ (?:del?\ |of\ )?(?P<month_year>\d{{4}}))?
    | (?:the\ last|past|ultim[oa]s?|last(?=\ (?:{_COUNT})\ ?(?:{_UNIT})\b|\ hour|\ minute))
        \ (?:(?P<count>{_COUNT})\ ?)?(?P<unit>{_UNIT})
    | (?:hace\ )(?P<ago_es>{_COUNT})\ ?(?P<ago_es_unit>{_UNIT}) | (?P<ago>{_COUNT})\ ?(?P<ago_unit>{_UNIT})\ ago
    | (?:last|previous)\ (?P<previous>{_UNIT}) | (?P<pasado>{_UNIT})\ (?:pasad[oa]|anterior)
    | (?:this|est[ae]|del|current)\ (?P<current>week|semana|month|mes|quarter|trimestre|year|ano)(?!\ (?:pas|ant|de\b))
    | (?P<today>today|hoy|this\ (?:morning|afternoon)|esta\ (?:manana|tarde|madrugada))
    | (?P<two_days>anteayer|antes\ de\ ayer|day\ before\ yesterday) | (?P<yesterday>yesterday|ayer)
    | (?P<night>last\ night|anoche|overnight) | (?P<tomorrow>tomorrow|(?<!la\ )manana)
    | (?P<weekday>{"|".join(_WEEKDAYS)})
    | (?:in|en|de|during|durante)\ (?P<whole_year>20\d\d)(?![.,]\d|\ ?(?:µ|usd|eur|€|\$))
    )(?![\w/-])""",
    re.VERBOSE,
)
_SINCE = re.compile(r"\b(since|desde|after|partir del?|despues del?|starting)( (el|la|the|last))? $")
_UNTIL = re.compile(r"\b(until|till|through|up to|hasta)( (el|la|the|last))? $")
_BEFORE = re.compile(r"\b(before|antes del?)( (el|la|the|last))? $")


@dataclass(frozen=True)
class Period:
    since: datetime | None = None
    until: datetime | None = None
    """The first moment after it; None when it runs up to now."""


def period_in(text: str, now: datetime, language: Language) -> Period:
    """Raises `ValueError` for a date that does not exist."""
    plain = fold(text)
    try:
        found = [(plain[: match.start()], *_span(match, now, language)) for match in _mentions(plain)]
    except OverflowError as error:
        raise ValueError("The date is out of range.") from error
    if not found:
        return Period()
    before, since, until = found[0]
    if len(found) > 1:
        ends = [end for _, _, end in found]
        return Period(min(start for _, start, _ in found), None if None in ends else max(filter(None, ends)))
    if _BEFORE.search(before):
        return Period(None, since)
    if _UNTIL.search(before):
        return Period(None, until)
    return Period(since, None if _SINCE.search(before) else until)


def time_spans(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in _mentions(fold(text))]


def rfc3339(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _mentions(plain: str) -> Iterator[re.Match[str]]:
    for match in _TIME.finditer(plain):
        # "may" and "mar" are also ordinary words.
        short = match["month"] and len(match["month"]) == 3 and not match["month_year"]
        if not short or re.search(r"\b(in|since|for|of|during|until|from|to) $", plain[: match.start()]):
            yield match


def _span(match: re.Match[str], now: datetime, language: Language) -> tuple[datetime, datetime | None]:
    today = now.replace(hour=0, minute=0, second=0, microsecond=0)
    day = timedelta(days=1)
    if match["clock"]:
        moment = datetime.fromisoformat(f"{match['iso']}T{match['clock'].upper()}")
        moment = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
        return moment, moment + timedelta(minutes=1)
    if date := _date(match, today, language):
        return date.replace(day=int(match["from_day"] or date.day)), date + day
    if match["month"]:
        month = _MONTHS[match["month"]]
        start = datetime(int(match["month_year"] or now.year - (month > now.month)), month, 1, tzinfo=UTC)
        return start, _months_after(start, 1)
    if match["whole_year"]:
        start = datetime(int(match["whole_year"]), 1, 1, tzinfo=UTC)
        return start, _months_after(start, 12)
    if unit := match["unit"] or match["ago_es_unit"] or match["ago_unit"]:
        plural = match["unit"] and unit.endswith("s") and unit != "mes"
        word = match["count"] or match["ago_es"] or match["ago"] or ("few" if plural else "1")
        count = int(word) if word.isdigit() else (NUMBER_WORDS | _VAGUE_COUNTS)[word]
        return now - timedelta(minutes=count * _MINUTES_IN.get(_unit(unit), 525_600)), None
    if match["current"]:
        return _start_of(_unit(match["current"]), now), None
    if unit := match["previous"] or match["pasado"]:
        end = _start_of(_unit(unit), now)
        return _start_of(_unit(unit), end - timedelta(seconds=1)), end
    if match["night"]:
        return today - timedelta(hours=6), today + timedelta(hours=8)
    if match["today"]:
        return today, None
    back = -1 if match["tomorrow"] else 1 if match["yesterday"] else 2
    if match["weekday"]:
        back = (now.weekday() - _WEEKDAYS[match["weekday"]]) % 7 or 7
    return today - back * day, today - (back - 1) * day


def _date(match: re.Match[str], today: datetime, language: Language) -> datetime | None:
    if match["iso"]:
        return datetime.fromisoformat(match["iso"]).replace(tzinfo=UTC)
    if match["a"]:
        day, month = int(match["a"]), int(match["b"])
        if month > 12 or (language == "en" and day <= 12):
            day, month = month, day
        return datetime(
            int(match["c"]) % 2000 + 2000 if len(match["c"]) == 2 else int(match["c"]), month, day, tzinfo=UTC
        )
    if name := match["of"] or match["month_first"]:
        month, day = _MONTHS[name], int(match["day"] or match["day_after"])
        year = match["year"] or match["year_after"] or today.year - (month > today.month)
        return datetime(int(year), month, day, tzinfo=UTC)
    return None


def _unit(word: str) -> str:
    return next(unit for unit, pattern in _UNITS.items() if re.fullmatch(pattern, word))


def _start_of(unit: str, moment: datetime) -> datetime:
    if unit in ("minute", "hour"):
        return moment.replace(minute=moment.minute * (unit == "minute"), second=0, microsecond=0)
    day = moment.replace(hour=0, minute=0, second=0, microsecond=0)
    if unit in _MONTHS_IN:
        return day.replace(month=day.month - (day.month - 1) % _MONTHS_IN[unit], day=1)
    return day - timedelta(days=day.weekday() * (unit == "week"))


def _months_after(start: datetime, months: int) -> datetime:
    years, month = divmod(start.month - 1 + months, 12)
    return start.replace(year=start.year + years, month=month + 1)
