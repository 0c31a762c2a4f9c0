"""What a running balance proves: the order of the rows, their signs, and that none is missing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from intake_desk_treasury.formats.bank_csv.table import Row
from intake_desk_treasury.formats.statement import ZERO

Step = tuple[Decimal, Decimal | None]
"""A movement's amount, and the balance after it where the row gives one."""


@dataclass(slots=True)
class Line:
    row: Row
    day: str
    amount: Decimal = ZERO
    balance: Decimal | None = None


def steps(lines: Sequence[Line]) -> list[Step]:
    return [(each.amount, each.balance) for each in lines]


def links(steps: Sequence[Step]) -> list[bool]:
    """For each balance after the first, whether the one before it and the amounts between them lead to it."""
    found, expected = [], None
    for amount, balance in steps:
        expected = None if expected is None else expected + amount
        if balance is not None:
            if expected is not None:
                found.append(expected == balance)
            expected = balance
    return found


def agreement(steps: Sequence[Step]) -> int:
    return max(sum(links(steps)), sum(links(steps[::-1])))


def is_unbroken(steps: Sequence[Step]) -> bool:
    return 0 < agreement(steps) == len(links(steps))


def sized_links(steps: Sequence[Step]) -> int:
    """How many balances differ from the one before by the row's amount, in either direction."""
    return sum(
        before is not None and after is not None and abs(after - before) == abs(amount)
        for (_, before), (amount, after) in pairwise(steps)
    )


def end_of(steps: Sequence[Step]) -> Decimal | None:
    """The one balance that no movement starts from. It is the last, however the rows are sorted."""
    after = Counter(balance for _, balance in steps)
    before: Counter[Decimal | None] = Counter(balance - amount for amount, balance in steps if balance is not None)
    ends = list((after - before).elements())
    return ends[0] if len(ends) == 1 else None
