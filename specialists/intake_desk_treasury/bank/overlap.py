"""Telling which of a statement's movements were imported before.

Banks reword descriptions and renumber ids from one export to the next, so neither identifies a movement. Movements of
one day and amount are paired one to one with those stored, and only the surplus is new. On a day that two statements
may each cover in part, the running balance says whether they overlap or follow each other; failing that, the text does.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from intake_desk_treasury.formats.statement import MAX_DESCRIPTION, Statement
from intake_desk_treasury.money import to_micros
from intake_desk_treasury.spelling import fold, one_line


class Booked(NamedTuple):
    """A row of `treasury_bank_movements`."""

    day: date
    amount_micros: int
    description: str
    reference: str
    format: str
    whole_day: bool
    """Its statement has movements on earlier and later days, so it has all of this day's."""
    day_opening_micros: int | None
    balance_micros: int | None
    day_closing_micros: int | None
    identifiers: str | None
    stated_micros: int | None
    """The balance after it. Unlike `balance_micros` it is not used to tell overlaps, so it needs no opening."""


def booked(statement: Statement, format_name: str) -> list[Booked]:
    dated = [(each.day, each, stated) for each, stated in statement.in_order() if each.day]
    balance = to_micros(statement.opening) if statement.balances and statement.opening is not None else None
    rows = []
    for day, group in groupby(dated, key=lambda each: each[0]):
        entries = [(to_micros(each.amount), each, stated) for _, each, stated in group]
        change = sum(amount for amount, _, _ in entries)
        opening, whole = balance, dated[0][0] < day < dated[-1][0]
        for amount, each, stated in entries:
            balance = None if balance is None else balance + amount
            # A part of a day that ends where it began could come before, after or instead of another.
            path: tuple[int | None, int | None, int | None] = (None, None, None)
            if opening is not None and change:
                path = (opening, balance, opening + change)
            text, reference = one_line(each.description[:MAX_DESCRIPTION])[:500], one_line(each.reference[:140])
            ids, after = one_line(each.identifiers) or None, None if stated is None else to_micros(stated)
            rows.append(Booked(day, amount, text, reference, format_name, whole, *path, ids, after))
    return rows


def unseen(incoming: Sequence[Booked], stored: Sequence[Booked]) -> list[Booked]:
    left, unmatched = dict(enumerate(incoming)), dict(enumerate(stored))
    for key, agree in _PASSES:
        if not left or not unmatched:
            break
        candidates: defaultdict[Hashable, dict[_Standing, list[int]]] = defaultdict(dict)
        for index, row in unmatched.items():
            candidates[row.day, row.amount_micros, key(row)].setdefault(_standing(row), []).append(index)
        for index, row in list(left.items()):
            kinds = candidates.get((row.day, row.amount_micros, key(row)), {})
            if twins := next((each for kind, each in kinds.items() if each and agree(kind, _standing(row))), None):
                del unmatched[twins.pop()], left[index]
    return list(left.values())


def continues(incoming: Sequence[Booked], stored: Sequence[Booked], span: tuple[date, date]) -> bool:
    """Whether a statement that names no account overlaps one whose movements run over `span`.

    On the days that either covers whole they should agree, but for the odd movement that the bank booked late.
    """
    ours, theirs = (Counter((each.day, each.amount_micros) for each in rows) for rows in (incoming, stored))
    missing = sum(span[0] < day < span[1] for day, _ in (ours - theirs).elements())
    extra = sum(incoming[0].day < day < incoming[-1].day for day, _ in (theirs - ours).elements())
    return len(incoming) - len(unseen(incoming, stored)) > 2 * (missing + extra)


class _Standing(NamedTuple):
    """What the movements of one day in one statement have in common."""

    format: str
    whole_day: bool
    opening: int | None
    closing: int | None


def _standing(row: Booked) -> _Standing:
    return _Standing(row.format, row.whole_day, row.day_opening_micros, row.day_closing_micros)


def _text(row: Booked) -> Hashable:
    return fold(row.description), fold(row.reference)


def _text_decides(one: _Standing, other: _Standing) -> bool:
    return one.whole_day or other.whole_day or one.opening is None or other.opening is None or _same_day(one, other)


def _same_day(one: _Standing, other: _Standing) -> bool:
    if one.opening is not None and other.opening is not None:
        return one.opening == other.opening or one.closing == other.closing
    return one.whole_day or other.whole_day or one.format != other.format


_PASSES: tuple[tuple[Callable[[Booked], Hashable], Callable[[_Standing, _Standing], bool]], ...] = (
    (lambda row: row.balance_micros, lambda one, other: one.opening is not None),
    (_text, _text_decides),
    (lambda row: row.reference if row.format == "OFX" and row.reference else _text(row), _text_decides),
    (lambda row: None, _same_day),
)
