"""Reservations and costs: one row per model attempt or remote delegation."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from decimal import ROUND_CEILING, Decimal
from functools import cache
from typing import Any, Literal

from sqlalchemy import Connection, Integer, Row, Select, Text, bindparam, cast, extract, func, select, update

from intake_desk_service.domain.budget import Allowance, Budget, Charge, Spend
from intake_desk_service.domain.usage import NOTHING, Cost, Usage
from intake_desk_service.store import sql
from intake_desk_service.store.tables import daily_spend, spend

Grouping = Literal["specialist", "model", "day", "caller", "team", "day_specialist"]
_COUNTS = ("model_calls", "input_tokens", "cached_input_tokens", "output_tokens", "unmetered_calls", "unpriced_calls")
_OF_REQUEST = select(spend).where(spend.c.request_id == bindparam("request_id"))


@dataclass(frozen=True)
class Shortfall:
    """A daily budget that does not cover a reservation."""

    allowance: Allowance
    left: Budget
    unsettled: bool
    """Calls in flight hold part of it, and may give most of that back."""


def write(connection: Connection, rows: Sequence[Spend]) -> None:
    connection.execute(sql.upsert(connection, spend), [_columns(row) for row in rows])


def write_within(connection: Connection, row: Spend, allowances: Sequence[Allowance]) -> Shortfall | None:
    """Writes a reservation only if every daily budget covers it, whatever other replicas reserve meanwhile."""
    day = row.at.date().isoformat()
    for allowance in allowances:
        kind, subject = ("team", row.team) if allowance.per_team else ("caller", row.caller)
        sql.lock(connection, f"{kind}:{subject}")
        named = {"day": day, "subject": subject, "request_id": row.request_id, "id": row.id}
        tokens, picos, unsettled = connection.execute(_spent_by_others(kind), named).one()
        left = allowance.budget.less(Charge(int(tokens or 0), _usd(picos or 0)))
        if not left.covers(row.charge):
            return Shortfall(allowance, left, bool(unsettled))
    write(connection, [row])
    return None


def of_request(connection: Connection, request_id: str) -> list[Spend]:
    return [
        Spend(
            request_id=row.request_id,
            id=row.id,
            caller=row.caller,
            team=row.team,
            specialist=row.specialist,
            model=row.model,
            at=row.at,
            usage=_usage(row),
            charge=Charge(row.charged_tokens, _usd(row.charged_picos)),
            open=row.open,
        )
        for row in connection.execute(_OF_REQUEST, {"request_id": request_id})
    ]


def cost(connection: Connection, request_id: str, *, ended: bool) -> Cost:
    """While a request runs, calls in flight are left out. Once it has ended, any such call counts as unmetered."""
    rows = connection.execute(_OF_REQUEST, {"request_id": request_id})
    usages = [(row.specialist, _usage(row)) for row in rows if ended or not row.open]
    return Cost.of((specialist, usage) for specialist, usage in usages if usage != NOTHING)


def close_orphans(connection: Connection, request_id: str) -> None:
    connection.execute(update(spend).where(spend.c.request_id == request_id, spend.c.open).values(open=False))


def report(
    connection: Connection,
    group_by: Grouping,
    since: datetime | None,
    until: datetime | None,
    caller: str | None,
    zone: tzinfo = UTC,
) -> list[tuple[str | None, Usage]]:
    query = select(*(func.sum(spend.c[name]).label(name) for name in (*_COUNTS, "usd_picos"))).where(
        ~spend.c.open, spend.c.model_calls + spend.c.unmetered_calls + spend.c.charged_tokens > 0
    )
    if since:
        query = query.where(spend.c.day >= since.date().isoformat(), spend.c.at >= since)
    if until:
        query = query.where(spend.c.day <= until.date().isoformat(), spend.c.at < until)
    if caller:
        query = query.where(spend.c.caller == caller)
    if group_by in ("day", "day_specialist"):
        return _by_day(connection, query, zone, by_specialist=group_by == "day_specialist")
    key = spend.c[group_by]
    rows = connection.execute(query.add_columns(key).group_by(key).order_by(key.nulls_first()))
    return [(row[-1], _usage(row)) for row in rows]


def _by_day(
    connection: Connection, sums: Select[*tuple[Any, ...]], zone: tzinfo, *, by_specialist: bool
) -> list[tuple[str | None, Usage]]:
    """SQLite knows no zones, and every zone's day starts on a quarter of an hour."""
    quarter = cast(extract("minute", spend.c.at), Integer) // 15
    parts = sums.add_columns(func.min(spend.c.at).label("at"), spend.c.specialist)
    days = defaultdict(list)
    for row in connection.execute(
        parts.group_by(spend.c.day, extract("hour", spend.c.at), quarter, spend.c.specialist)
    ):
        day = row.at.astimezone(zone).date().isoformat()
        days[f"{day}/{row.specialist or 'supervisor'}" if by_specialist else day].append(_usage(row))
    return [(key, Usage.sum(days[key])) for key in sorted(days)]


@cache
def _spent_by_others(kind: str) -> Select[*tuple[Any, ...]]:
    """A subject's day, less the earlier self of the row that is being written."""
    day, subject, total = bindparam("day", type_=Text), bindparam("subject", type_=Text), daily_spend.c
    whole = select(total.tokens, total.picos, total.open_rows).where(total.day == day, total[kind] == subject)
    itself = select(-spend.c.charged_tokens, -spend.c.charged_picos, -cast(spend.c.open, Integer)).filter_by(
        request_id=bindparam("request_id"), id=bindparam("id")
    )
    # An expression, or SQLite could choose the index by day and read all of it.
    parts = whole.union_all(itself.where(spend.c.day + "" == day)).subquery()
    return select(*map(func.sum, parts.c))


def _columns(row: Spend) -> dict[str, object]:
    return {
        "request_id": row.request_id,
        "id": row.id,
        "caller": row.caller,
        "team": row.team,
        "specialist": row.specialist,
        "model": row.model,
        "at": row.at,
        "day": row.at.date().isoformat(),
        "open": row.open,
        "usd_picos": None if row.usage.usd is None else _picos(row.usage.usd),
        "charged_tokens": row.charge.tokens,
        "charged_picos": _picos(row.charge.usd),
        **{name: getattr(row.usage, name) for name in _COUNTS},
    }


def _usage(row: Row[*tuple[Any, ...]]) -> Usage:
    usd = None if row.usd_picos is None else _usd(row.usd_picos)
    return Usage(usd=usd, **{name: int(getattr(row, name)) for name in _COUNTS})


def _picos(usd: Decimal) -> int:
    return int(usd.scaleb(12).to_integral_value(ROUND_CEILING))


def _usd(picos: int | Decimal) -> Decimal:
    return Decimal(picos).scaleb(-12)
