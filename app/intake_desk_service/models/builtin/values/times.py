"""Which period or moment a phrase of time means, in the person's time zone."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from itertools import pairwise

from intake_desk import Language
from intake_desk_service.models.builtin.text.time_phrases import (
    COUNTS,
    MONTHS,
    ORDINALS,
    UNITS,
    WEEKDAYS,
    ZONES,
    parts_of,
)

DAY = timedelta(days=1)
_MINUTES_IN = {"minute": 1, "hour": 60, "day": 1440, "week": 10_080, "month": 43_200, "quarter": 131_040}
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_HOURS_OF = {"madrugada": (0, 7), "morning": (0, 12), "manana": (0, 14), "afternoon": (12, 19), "tarde": (12, 21)}
_RELATIONS = {
    relation: re.compile(rf"\b(?:{words})\b")
    for relation, words in {
        "around": "before (and|vs|versus) after|antes y despues",
        "since": "since|desde|partir|starting",
        "after": "after|despues|tras",
        "before": "(before|antes|prior)(?!.* (end|fin|final|finales) )",
        "until": "until|till|through|up to|hasta|by|before|antes|prior",
        "end": "end|close|fin|final|finales|cierre",
        "start": "start|beginning|principios?|inicio",
        "from": "from|between|entre",
        "and": "and|y",
    }.items()
}
_CLOCKS = ("hour", "hour_from", "spoken", "bare", "noon", "midnight", "part", "iso_clock")


class NoSuchDate(ValueError):
    pass


@dataclass(frozen=True)
class When:
    since: datetime | None = None
    until: datetime | None = None
    """The first moment after it."""
    at: datetime | None = None
    """A clock time. With a period, the moment that divides it: "before and after 14:00 on Monday"."""


@dataclass(frozen=True)
class _Span:
    relation: str
    start: datetime
    end: datetime | None
    """None when it runs up to now. For a clock time, its start."""


@dataclass(frozen=True)
class Calendar:
    now: datetime
    """In the person's time zone."""
    language: Language
    future: bool = False
    """Whether a day with no year, or a weekday, may lie ahead."""
    day: datetime | None = None
    """The day that a clock time alone is on, if not the latest one."""

    def read(self, plain: str) -> When | None:
        """None if it is not one period, as "in March and June" is not. Raises `NoSuchDate`."""
        try:
            return self._read(plain)
        except (ValueError, OverflowError) as error:
            raise NoSuchDate(plain) from error

    def _read(self, plain: str) -> When | None:
        parts = list(parts_of(plain))
        ends = [0, *(part.end() for part in parts)]
        related = [(_relation(plain[end : part.start()]), part) for end, part in zip(ends, parts, strict=False)]
        if plain.endswith(("onward", "onwards", "adelante")):
            related[0] = ("since", parts[0])
        zone = next(filter(None, map(_zone, parts)), None)
        calendar = replace(self, now=self.now.astimezone(zone)) if zone else self
        year = next(map(int, re.findall(r"\b20\d\d\b", plain)[-1:]), None)
        dated = [(relation, part) for relation, part in related if _is_day(part)]
        if any(part["day"] or part["day_after"] for _, part in dated):
            dated = [(relation, part) for relation, part in dated if not part["weekday"]]
        days = [_Span(relation, *calendar._days(part, year)) for relation, part in dated]
        clocks = [(relation, part) for relation, part in related if any(part[name] for name in _CLOCKS)]
        return calendar._with_clocks(days, clocks) if clocks else _period(days)

    def _with_clocks(self, days: list[_Span], clocks: list[tuple[str, re.Match[str]]]) -> When | None:
        exact = [(relation, part) for relation, part in clocks if not part["part"]]
        late = any(part["part"] in ("afternoon", "evening", "tarde", "noche") for _, part in clocks)
        hours = [(relation, *each) for relation, part in exact or clocks for each in _hours(part, late)]
        if any(each.end is None or each.end - each.start > DAY for each in days) or len(days) > len(hours):
            return None
        if not days:
            day = (self.day or self.now).replace(hour=0, minute=0, second=0, microsecond=0)
            ahead = day + timedelta(hours=hours[0][1]) > self.now and not any(part["this"] for _, part in clocks)
            days = [_Span("in", day - DAY * (ahead and not self.future), None)]
        spans = [
            _Span(
                day.relation if relation == "in" else relation,
                day.start + timedelta(hours=start),
                day.start + timedelta(hours=end),
            )
            for day, (relation, start, end) in zip([*days, *days[-1:] * len(hours)], hours, strict=False)
        ]
        first, last, day_start = spans[0], spans[-1], days[0].start
        if len(spans) > 1:
            end = last.end or last.start
            while end <= first.start:
                end += DAY / 2 if hours[0][1] <= 12 else DAY
            return When(first.start, end) if len(spans) == 2 else None
        match first.relation:
            case "around":
                return When(day_start, day_start + DAY, first.start)
            case "after":
                return When(first.end, day_start + DAY)
            case "before" | "until":
                return When(day_start, first.start if first.relation == "before" else first.end)
            case "since":
                return When(first.start)
        if first.start != first.end:
            return When(first.start, first.end)
        return When(first.start, day_start + DAY) if first.relation == "from" else When(at=first.start)

    def _days(self, part: re.Match[str], year: int | None) -> tuple[datetime, datetime | None]:
        today = _start_of("day", self.now)
        if date := self._date(part, year):
            return date.replace(day=int(part["from_day"] or date.day)), date.replace(
                day=int(part["to_day"] or date.day)
            ) + DAY
        if part["month"] or part["q"] or part["nth"]:
            month = MONTHS.get(part["month"]) or 3 * int(part["q"] or ORDINALS[part["nth"]]) - 2
            start = self._on(part["month_year"] or part["q_year"] or year, month, 1)
            return start, _months_after(start, 1 if part["month"] else 3)
        if part["whole_year"]:
            start = self._on(part["whole_year"], 1, 1)
            return start, _months_after(start, 12)
        if part["ahead"]:
            return self.now, self.now + _length(part["ahead"], part["ahead_unit"])
        if unit := part["unit"] or part["ago_es_unit"] or part["ago_unit"]:
            plural = part["unit"] and unit.endswith("s") and unit != "mes"
            return self.now - _length(
                part["count"] or part["ago_es"] or part["ago"] or ("few" if plural else "1"), unit
            ), None
        for step, names in ((0, ["current"]), (-1, ["previous", "pasado"]), (1, ["following", "que_viene"])):
            if unit := next(filter(None, map(part.group, names)), None):
                return _shifted(_unit(unit), self.now, step), _shifted(_unit(unit), self.now, step + 1)
        if part["night"]:
            return today - timedelta(hours=6), today + timedelta(hours=8)
        if part["weekday"] or part["weekend"]:
            back = (today.weekday() - WEEKDAYS.get(part["weekday"], 5)) % 7
            start = today + DAY * (7 - back if self.future or part["next"] else -(back or 7 * bool(part["weekday"])))
            return start, start + DAY * (2 if part["weekend"] else 1)
        steps = {"two_days": -2, "yesterday": -1, "today": 0, "tomorrow": 1, "in_two_days": 2}
        start = today + DAY * next(step for name, step in steps.items() if part[name])
        return start, start + DAY

    def _date(self, part: re.Match[str], year: int | None) -> datetime | None:
        if part["iso"]:
            year, month, day = map(int, re.split("[-/]", part["iso"]))
            return self._on(year, month, day)
        if part["a"] or part["short_a"]:
            day, month = int(part["a"] or part["short_a"]), int(part["b"] or part["short_b"])
            if month > 12 or (self.language == "en" and day <= 12 and part["mark"] != "."):
                day, month = month, day
            return self._on(2000 + int(part["c"]) % 100 if part["c"] else year, month, day)
        if name := part["of"] or part["month_first"]:
            return self._on(
                part["year"] or part["year_after"] or year, MONTHS[name], int(part["day"] or part["day_after"])
            )
        if part["day_only"]:
            day = int(part["day_only"])
            step = int(day < self.now.day) if self.future else -int(day > self.now.day)
            return _shifted("month", self.now, step).replace(day=day)
        return None

    def _on(self, year: str | int | None, month: int, day: int) -> datetime:
        if year is None:
            ahead = month - self.now.month
            year = self.now.year - ((ahead > 6) - (ahead < -6) if self.future else ahead > 0)
        return datetime(int(year), month, day, tzinfo=self.now.tzinfo)


def has_day(plain: str) -> bool:
    return any(map(_is_day, parts_of(plain)))


def rfc3339(moment: datetime) -> str:
    return moment.isoformat(timespec="seconds").replace("+00:00", "Z")


def _period(days: list[_Span]) -> When | None:
    if not days:
        return None
    first, last = days[0], days[-1]
    if len(days) > 1:
        listed = last.relation == "and" and first.relation != "from"
        ordered = sorted(days, key=lambda each: each.start)
        if listed and any(one.end != other.start for one, other in pairwise(ordered)):
            return None
        if listed:
            return When(ordered[0].start, ordered[-1].end)
        start = first.end if first.relation == "after" else first.start
        end = last.start if last.relation == "before" else last.end
        return When(start, end) if start and (end is None or start < end) else None
    match first.relation:
        case "since":
            return When(first.start)
        case "after":
            return When(first.end or first.start)
        case "before":
            return When(None, first.start)
        case "until":
            return When(None, first.end or first.start)
        case "around" | "start":
            return When(at=first.start)
    return When(first.start, first.end)


def _is_day(part: re.Match[str]) -> bool:
    return bool(part["iso"]) or not (part["zone"] or any(part[name] for name in _CLOCKS))


def _relation(words: str) -> str:
    return next((relation for relation, pattern in _RELATIONS.items() if pattern.search(words)), "in")


def _zone(part: re.Match[str]) -> tzinfo | None:
    if part["offset"]:
        return datetime.fromisoformat(f"2000-01-01T00:00{part['offset'].upper()}").tzinfo
    if part["zone"]:
        hours = ZONES[part["zone"]] + int(part["zone_hours"] or 0)
        return timezone(timedelta(hours=hours)) if hours else UTC
    return None


def _hours(part: re.Match[str], late: bool) -> list[tuple[float, float]]:
    """Each clock time or part of the day in it, in hours after midnight."""

    def clock(hour: str, minutes: float, half: str | None) -> tuple[float, float]:
        value = COUNTS.get(hour) or int(hour)
        if half or (late and value < 12):
            value = value % 12 + 12 * (half != "a")
        return value + minutes / 60, value + minutes / 60

    if part["part"]:
        return [_HOURS_OF.get(part["part"], (18, 24))]
    if part["noon"] or part["midnight"]:
        return [(12, 12) if part["noon"] else (0, 0)]
    if part["iso_clock"]:
        return [clock(part["iso_clock"][:2], int(part["iso_clock"][3:]), None)]
    if part["hour_from"]:
        start, end = (clock(part[name], 0, part["half_to"]) for name in ("hour_from", "hour_to"))
        start = clock(part["hour_from"], 0, None) if start > end else start
        return [start, clock(part["hour_to"], int(part["minute_to"] or 0), part["half_to"])]
    minutes = {"media": 30, "cuarto": 15}.get(part["fraction"]) or int(part["minute"] or 0)
    return [clock(part["hour"] or part["spoken"] or part["bare"], minutes, part["half"])]


def _unit(word: str) -> str:
    return next(unit for unit, pattern in UNITS.items() if re.fullmatch(pattern, word))


def _length(count: str, unit: str) -> timedelta:
    return timedelta(minutes=(int(count) if count.isdigit() else COUNTS[count]) * _MINUTES_IN.get(_unit(unit), 525_600))


def _start_of(unit: str, moment: datetime) -> datetime:
    day = moment.replace(hour=0, minute=0, second=0, microsecond=0)
    if unit in _MONTHS_IN:
        return day.replace(month=day.month - (day.month - 1) % _MONTHS_IN[unit], day=1)
    return day - DAY * day.weekday() * (unit == "week")


def _shifted(unit: str, moment: datetime, steps: int) -> datetime:
    """The start of the week, month, quarter or year that is so many after the moment's."""
    start = _start_of(unit, moment)
    return _months_after(start, steps * _MONTHS_IN[unit]) if unit in _MONTHS_IN else start + 7 * steps * DAY


def _months_after(start: datetime, months: int) -> datetime:
    years, month = divmod(start.month - 1 + months, 12)
    return start.replace(year=start.year + years, month=month + 1)
