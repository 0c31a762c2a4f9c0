"""A bank account's balance at the end of a day, from the balances that its statements give."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple

from intake_desk_treasury.movements.line import Line


class DayBalance(NamedTuple):
    micros: int
    as_of: date
    """The day asked for, or the last one before it that the statements tell of."""
    covered: bool
    """False if the day lies in a gap between statements, or in a month after the last."""


def on_day(day: date, lines: Sequence[Line], closing: int | None, closed_on: date | None) -> DayBalance | None:
    """The nearest stated balances on either side, carried to the day by the movements between, must agree."""
    stated = {closed_on: closing} if closed_on and closing is not None else {}
    changes: dict[date, int] = {}
    for each, group in groupby(lines, key=lambda line: line.at):
        own = list(group)
        changes[each] = sum(line.amount_micros for line in own)
        if (end := _end_of_day(own)) is not None:
            stated.setdefault(each, end)

    def carried(start: date) -> int:
        moved = sum(change for each, change in changes.items() if min(start, day) < each <= max(start, day))
        return stated[start] + (moved if start < day else -moved)

    before = max((each for each in stated if each <= day), default=None)
    after = min((each for each in stated if each > day), default=None)
    if before is None:
        # A statement is taken to cover the month of its first movement, and so opens on the day before it.
        first = min([*changes, *stated], default=date.max)
        known = after is not None and day >= first.replace(day=1) - timedelta(days=1)
        return DayBalance(carried(after), day, covered=True) if after and known else None
    if before == day or (after and carried(after) == carried(before)):
        return DayBalance(carried(before), day, covered=True)
    last = max([before, *(each for each in changes if each <= day)])
    return DayBalance(carried(before), last, covered=after is None and last.replace(day=1) == day.replace(day=1))


def _end_of_day(lines: Sequence[Line]) -> int | None:
    """The balance that none of the day's movements starts from, since they may have been imported in any order."""
    steps = [(each.amount_micros, each.balance_micros) for each in lines if each.balance_micros is not None]
    if len(steps) < len(lines):
        return lines[-1].balance_micros
    ends = Counter(balance for _, balance in steps) - Counter(balance - amount for amount, balance in steps)
    return next(iter(ends)) if ends.total() == 1 else steps[-1][1]
