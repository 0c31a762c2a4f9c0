"""Adding up the movements that a filter lets through."""

import heapq
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

from intake_desk import File, Language
from intake_desk_treasury.movements import export
from intake_desk_treasury.movements.filters import Filter, plain
from intake_desk_treasury.movements.line import Line
from intake_desk_treasury.movements.sources import Source
from intake_desk_treasury.results.movements import Group, GroupBy, Listed, Movements, Sort, Total
from intake_desk_treasury.wording.movements import EXPORT_HEADER, EXPORT_NAME

MAX_GROUPS = 200


@dataclass(frozen=True)
class Report:
    """What to make of the movements."""

    limit: int
    sort: Sort
    group_by: GroupBy | None
    export: bool
    language: Language
    timezone: str


def add_up(sources: Sequence[Source], wanted: Filter, report: Report) -> Movements:
    found = [(source, lines) for source in sources if (lines := list(wanted.apply(source)))]
    every = [(source, line) for source, lines in found for line in lines]
    told = [source for source, _ in found] or sources
    lone = told[0] if len(told) == 1 else None
    # A payment is in the ledger and again in its bank's statement, so the two are never added together.
    kinds = {(each.imported, each.currency) for each in told}
    count, credits, debits = _sums(line for _, line in every)
    groups = _groups(every, report) if report.group_by else []
    return Movements(
        account=lone.account if lone else None,
        currency=told[0].currency if len(kinds) == 1 else None,
        imported=bool(told) and all(each.imported for each in told),
        movement_count=count,
        credits_micros=credits if len(kinds) < 2 or not count else None,
        debits_micros=debits if len(kinds) < 2 or not count else None,
        movements=[_listed(line, None if lone else source) for source, line in _first(every, report)],
        totals=[] if lone else [_total(source, lines) for source, lines in found],
        criteria=wanted.criteria,
        other_way=_other_way(lone, wanted) if lone and not count else None,
        groups=groups[:MAX_GROUPS],
        group_count=len(groups),
        export=_export(every, lone, report) if report.export else None,
        notes=list(dict.fromkeys(note for each in sources for note in each.notes)),
    )


def _sums(lines: Iterable[Line]) -> tuple[int, int, int]:
    amounts = [each.amount_micros for each in lines]
    return len(amounts), sum(each for each in amounts if each > 0), -sum(each for each in amounts if each < 0)


def _total(source: Source, lines: Sequence[Line]) -> Total:
    count, credits, debits = _sums(lines)
    return Total(
        account=source.account,
        currency=source.currency,
        imported=source.imported,
        movement_count=count,
        credits_micros=credits,
        debits_micros=debits,
    )


def _other_way(source: Source, wanted: Filter) -> Total | None:
    """A supplier's account has no debits when the question is what was spent on it."""
    either = replace(wanted, criteria=wanted.criteria.model_copy(update={"direction": None}))
    lines = list(either.apply(source)) if wanted.criteria.direction else []
    return _total(source, lines) if lines else None


def _instant(line: Line) -> datetime:
    return line.at if isinstance(line.at, datetime) else datetime.combine(line.at, time(), UTC)


def _first(found: list[tuple[Source, Line]], report: Report) -> list[tuple[Source, Line]]:
    if report.sort == "largest":
        return heapq.nlargest(report.limit, reversed(found), key=lambda each: abs(each[1].amount_micros))
    return heapq.nlargest(report.limit, reversed(found), key=lambda each: _instant(each[1]))


def _listed(line: Line, among_several: Source | None) -> Listed:
    return Listed(
        at=_instant(line),
        amount_micros=line.amount_micros,
        counterparty=line.counterparty,
        reference=line.reference,
        description=line.description,
        account=among_several.account if among_several else None,
    )


def _groups(found: Sequence[tuple[Source, Line]], report: Report) -> list[Group]:
    zone = ZoneInfo(report.timezone)
    named: dict[tuple[str, bool, str | None], tuple[str, list[Line]]] = {}
    for source, line in found:
        name = f"{line.day(zone):%Y-%m}" if report.group_by == "month" else _party(line)
        named.setdefault((plain(name), source.imported, source.currency), (name, []))[1].append(line)
    groups = []
    for (_, imported, currency), (name, lines) in named.items():
        total = _total(Source(None, currency, imported, lines), lines)
        groups.append(Group(**total.model_dump(exclude={"account"}), name=name))
    if report.group_by == "month":
        return sorted(groups, key=lambda each: each.name)
    return sorted(groups, key=lambda each: (-each.debits_micros, -each.credits_micros))


def _party(line: Line) -> str:
    """A bank names no payee, so its text stands in for one, without the numbers that change each time."""
    text = line.description or line.reference or ""
    return line.counterparty or " ".join(re.sub(r"\S*[0-9]\S*", "", text).split())[:60] or text[:60]


def _export(found: Sequence[tuple[Source, Line]], lone: Source | None, report: Report) -> File:
    zone = ZoneInfo(report.timezone)
    rows = (_row(line, source, zone) for source, line in sorted(found, key=lambda each: _instant(each[1])))
    name = " ".join(filter(None, (EXPORT_NAME[report.language], lone.account if lone else None)))
    return export.csv_file(name, EXPORT_HEADER[report.language], rows, report.language)


def _row(line: Line, source: Source, zone: ZoneInfo) -> Sequence[export.Cell]:
    text = line.description or source.shown_holder(line.counterparty)
    words = (source.account, line.counterparty, text, line.reference)
    return line.day(zone), *words, export.amount(line.amount_micros), source.currency
