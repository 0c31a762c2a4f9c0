"""Logs as text: a time, a level and a message in any usual order, logfmt, syslog and web servers' access logs."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from intake_desk_observability import limits
from intake_desk_observability.formats import values
from intake_desk_observability.records import Level, LogLine

_LEVELS: dict[Level, str] = {
    "debug": "trace debug dbg fine verbose 10 20",
    "info": "info information inf notice log 30",
    "warning": "warn warning wrn 40",
    "error": "error err eror severe 50",
    "fatal": "fatal ftl critical crit panic emerg emergency alert 60",
}
_BY_NAME = {name: level for level, names in _LEVELS.items() for name in names.split()}
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_MONTH = "|".join(_MONTHS)
_CLOCK = r"(?P<clock>\d\d?:\d\d:\d\d)(?:[.,](?P<fraction>\d{1,9}))?(?: ?(?P<zone>Z\b|UTC\b|[+-]\d\d:?\d\d\b))?"
_SLASHED = re.compile(rf"(?P<day>\d\d?)[/.-](?P<month>\d\d?)[/.-](?P<year>\d{{4}}),? {_CLOCK}")
_SYSLOG = re.compile(rf"(?P<month>{_MONTH}) +(?P<day>\d\d?) {_CLOCK}(?: (?P<year>20\d\d)\b)?")
_TIMES = (
    re.compile(rf"(?P<year>\d{{4}})[/-](?P<month>\d\d)[/-](?P<day>\d\d)[T ]{_CLOCK}"),
    re.compile(rf"(?P<day>\d\d)[/ -](?P<month>{_MONTH})[/ -](?P<year>\d{{4}})[: ]{_CLOCK}"),
    _SYSLOG,
    _SLASHED,
    re.compile(rf"^(?P<level>[IWEF])(?P<month>\d\d)(?P<day>\d\d) {_CLOCK}"),
)
_KLOG: dict[str, Level] = {"I": "info", "W": "warning", "E": "error", "F": "fatal"}
_WORDS = "|".join(sorted((name for name in _BY_NAME if name.isalpha() and name != "log"), key=len, reverse=True))
_LEVEL = re.compile(
    rf"""(?i:\b(?:level|lvl|severity)="?({_WORDS})\b"?|[\[<]\s*(?:\w+:)?({_WORDS})\s*[\]>]|^({_WORDS})[:\t])"""
    rf"|\b({_WORDS.upper()})\b:?"
)
_PAIR = re.compile(r"""(?<![\w.])([A-Za-z_][\w.]{0,60})=("(?:[^"\\]|\\.)*"|[^\s,;]+)""")
_TRACE = re.compile(r"(?i)\btrace[_ .-]?id\W{1,4}([0-9a-f]{16,32})\b")
_SPAN = re.compile(r"(?i)\bspan[_ .-]?id\W{1,4}([0-9a-f]{16})\b")
_ACCESS = re.compile(r' HTTP/[\d.]+" (\d)\d\d ')
_COMPOSE = re.compile(r"([a-z][\w.-]*?)(?:[-_]\d+)? +\| ")
_PROGRAM = re.compile(r"\S+ ([\w./-]+)(?:\[\d+\])?: ")
_CRI = re.compile(r"^std(?:out|err) [FP] ")
_HEAD = 120
_EDGES = " \t-|:[]"


def is_log(text: str) -> bool:
    """A statement's rows may have times too, but they have a header and no levels."""
    lines = [line for line in values.as_shown(text).splitlines()[:200] if line.strip()]
    own = [line[:_HEAD] for line in lines if not line.lstrip().startswith(('{"', '"', "<", "[{"))]
    levelled = sum(bool(_LEVEL.search(line) and (re.search(r"\d:\d\d", line) or _LEVEL.match(line))) for line in own)
    if levelled and 10 * levelled >= len(lines):
        return True
    stamps = [(line, stamp) for line in own if (stamp := _stamp(line))]
    spaced = [line for line, stamp in stamps if line[stamp.end() :].startswith((" ", "]"))]
    return 2 * len(spaced) > len(lines) and spaced[0] == lines[0][:_HEAD]


def day_comes_first(text: str) -> bool | None:
    """How dates such as 01/02/2026 are to be read, or None if the file has some and none of them tells."""
    dates = {(int(found["day"]), int(found["month"])) for found in _SLASHED.finditer(text)}
    if any(second > 12 for _, second in dates):
        return False
    return True if any(first > 12 for first, _ in dates) or all(first == second for first, second in dates) else None


def read_lines(text: str, source: str, day_first: bool) -> Iterator[LogLine]:
    """A line with neither a time nor a level, such as a stack trace's, continues the one before it."""
    entry: LogLine | None = None
    for row in text.replace("\0", "").splitlines():
        if not row.strip():
            continue
        line = read_line(row, source, day_first)
        if entry and not line.time and (entry.time or not _LEVEL.match(row)):
            if len(entry.text) < limits.LOG_LINE_LENGTH:
                entry.text = f"{entry.text} {line.text}"[: limits.LOG_LINE_LENGTH]
            continue
        if entry:
            yield entry
        entry = line
    if entry:
        yield entry


def read_line(row: str, source: str, day_first: bool = True) -> LogLine:
    said = values.as_shown(row[: limits.LOG_LINE_LENGTH]).strip()
    service = ""
    if (prefix := _COMPOSE.match(said)) and prefix[1] not in _BY_NAME:
        service, said = prefix[1], said[prefix.end() :]
    pairs = (
        {values.name(key): values.text(value.strip('"')) for key, value in _PAIR.findall(said)} if "=" in said else {}
    )
    trace, span = _TRACE.search(said), _SPAN.search(said)
    level, time = None, 0
    if stamp := _stamp(said):
        time, level = _nanoseconds(stamp, day_first), _KLOG.get(stamp.groupdict().get("level", ""))
        said = _CRI.sub("", f"{said[: stamp.start()].rstrip(_EDGES)} {said[stamp.end() :].lstrip('] ')}".strip())
        if stamp.re is _SYSLOG and (program := _PROGRAM.match(said)):
            service, said = program[1], said[program.end() :]
    level = level or level_in(said)
    said = said.lstrip(" \t-|")
    if word := _LEVEL.match(said):
        said = said[word.end() :].lstrip(" \t-|:")
    if message := pairs.pop("msg", None) or pairs.pop("message", None):
        said = ": ".join(filter(None, (message, pairs.pop("err", None) or pairs.pop("error", None))))
    service = service or next((pairs[key] for key in ("service", "service.name", "app") if key in pairs), "")
    return LogLine(
        time=time,
        service=values.name(service or source),
        level=level,
        text=values.text(said, limits.LOG_LINE_LENGTH),
        attributes=values.capped(pairs),
        trace_id=values.trace_identifier(trace[1]) if trace else "",
        span_id=values.identifier(span[1]) if span else "",
        unnamed=not service,
    )


@lru_cache(maxsize=256)
def level_named(name: str) -> Level | None:
    """OTLP numbers the names within a level: "error2"."""
    return _BY_NAME.get(name.lower()) or _BY_NAME.get(name.lower().rstrip("234"))


def level_in(said: str) -> Level:
    if request := _ACCESS.search(said):
        return "error" if request[1] == "5" else "info"
    word = _LEVEL.search(said[:_HEAD])
    return (word and level_named(word[word.lastindex or 0])) or "info"


def time_of(spelled: str) -> int:
    """A time in any of the usual forms, or a count of seconds, milliseconds, microseconds or nanoseconds. Else 0."""
    if re.fullmatch(r"[1-8]\d{8,18}(\.\d+)?", spelled):
        digits = len(spelled.partition(".")[0])
        return values.nanoseconds(spelled, 1000 ** ((19 - digits) // 3))
    stamp = _stamp(spelled)
    return _nanoseconds(stamp, True) if stamp else 0


def _stamp(said: str) -> re.Match[str] | None:
    return next((found for form in _TIMES if (found := form.search(said, 0, _HEAD))), None)


def _nanoseconds(stamp: re.Match[str], day_first: bool) -> int:
    """With no zone it is UTC, and with no year the latest that is not in the future."""
    day, month, year = stamp["day"], stamp["month"], stamp.groupdict().get("year")
    if stamp.re is _SLASHED and not day_first:
        day, month = month, day
    number = _MONTHS.index(month) + 1 if month in _MONTHS else int(month)
    if not year:
        tomorrow = datetime.now(UTC) + timedelta(days=1)
        year = tomorrow.year - ((number, int(day)) > (tomorrow.month, tomorrow.day))
    zone = "Z" if stamp["zone"] in (None, "UTC") else stamp["zone"]
    try:
        return values.nanoseconds(f"{year}-{number:02}-{day:0>2}T{stamp['clock']:0>8}.{stamp['fraction'] or 0}{zone}")
    except ValueError:
        return 0
