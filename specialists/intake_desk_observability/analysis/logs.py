"""Log lines searched, counted and grouped into patterns."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import get_args

from intake_desk import Text
from intake_desk_observability.analysis import charts
from intake_desk_observability.analysis.requests import NO_VALUE, key_of
from intake_desk_observability.analysis.templates import gist, template
from intake_desk_observability.records import Level, LogLine
from intake_desk_observability.results.basis import ALWAYS, Gap
from intake_desk_observability.results.signals import LogPattern, Logs
from intake_desk_observability.scope import Scope, Selection
from intake_desk_observability.telemetry import Telemetry
from intake_desk_observability.times import instant

LEVELS: tuple[Level, ...] = get_args(Level)
_SHOWN = 8
_GROUPS_SHOWN = 20
_TITLE = Text("Log lines", es="Líneas de log")


@dataclass(frozen=True)
class Search:
    levels: Sequence[Level] = ()
    """An error's level takes in what is fatal."""
    text: str | None = None
    trace_id: str | None = None
    by: str | None = None

    def finds(self, line: LogLine) -> bool:
        if self.levels and line.level not in self.levels and not (line.failed and "error" in self.levels):
            return False
        return self.trace_id in (None, line.trace_id) and (not self.text or mentions(line.text, self.text))


def search(scope: Scope, asked: Search, telemetry: Telemetry) -> Logs:
    selection = Selection(scope, telemetry)
    ever = selection.lines_ever(selection.only)
    lines = [line for line in ever if is_in(line, selection)]
    found = [line for line in lines if asked.finds(line)]
    basis = selection.basis(lines=lines or ever, empty=not lines)
    if scope.window != ALWAYS and (undated := sum(not line.time for line in ever)):
        en, es = f"Lines with no time were left out: {undated}.", f"Se omitieron las líneas sin fecha: {undated}."
        basis.gaps.append(Gap(en=en, es=es))
    by, keys = key_of(asked.by, telemetry) if asked.by and lines else ("service", ("service",))
    groups = Counter(min(selection.values_of(line, keys), default=NO_VALUE) for line in found)
    by_level = Counter(line.level for line in found)
    shapes = patterns(found)
    return Logs(
        service=selection.service,
        basis=basis,
        levels=list(asked.levels),
        text=asked.text,
        trace_id=asked.trace_id,
        total=len(found),
        by_level={level: by_level[level] for level in reversed(LEVELS) if by_level[level]},
        by=by,
        groups=dict(groups.most_common(_GROUPS_SHOWN)),
        group_count=len(groups),
        pattern_count=len(shapes),
        patterns=shapes[:_SHOWN],
        chart=charts.rate(_TITLE[scope.language], (line.time for line in found)),
    )


def is_in(line: LogLine, selection: Selection) -> bool:
    return line.time in selection.period and (bool(line.time) or selection.scope.window == ALWAYS)


def mentions(said: str, text: str) -> bool:
    """Whatever the case and the accents. A plural finds its singular: "timeouts"."""
    return stem(text) in _folded(said)


@lru_cache(maxsize=64)
def stem(text: str) -> str:
    return re.sub(r"(?<=[a-z]{3}[^s\W\d])s$", "", _folded(text))


def patterns(lines: Iterable[LogLine]) -> list[LogPattern]:
    """The worst level first, then the commonest."""
    groups: defaultdict[tuple[str, Level, str], list[LogLine]] = defaultdict(list)
    for line in lines:
        groups[line.service, line.level, template(line.text)].append(line)
    return sorted(map(_pattern, groups.values()), key=lambda each: (-LEVELS.index(each.level), -each.count))


def _pattern(lines: Sequence[LogLine]) -> LogPattern:
    times = [line.time for line in lines if line.time]
    latest = max(lines, key=lambda line: line.time)
    return LogPattern(
        service=latest.service,
        level=latest.level,
        count=len(lines),
        example=gist(latest.text),
        first_seen=instant(min(times)) if times else None,
        last_seen=instant(max(times)) if times else None,
        trace_ids=list(dict.fromkeys(line.trace_id for line in lines if line.trace_id))[:2],
    )


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    return "".join(each for each in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(each))
