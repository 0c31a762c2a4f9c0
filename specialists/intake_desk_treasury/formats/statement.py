"""A bank statement, whatever its format."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from itertools import accumulate, islice
from typing import Literal

from intake_desk import Text
from intake_desk_treasury.spelling import fold

DateOrder = Literal["day_first", "month_first"]
DecimalMark = Literal["comma", "point"]
ZERO = Decimal("0.00")
MAX_DESCRIPTION = 2_000
MAX_NOTES = 10


@dataclass(frozen=True)
class Conventions:
    """What the caller says about a file that leaves it open."""

    date_order: DateOrder | None = None
    decimal_mark: DecimalMark | None = None
    money_out: str | None = None
    """Which amounts left the account: "positive", "negative", or those with one of these comma-separated marks."""


@dataclass(slots=True)
class Entry:
    day: date | None
    """The booking date. None only where the statement is `undated`."""
    amount: Decimal
    description: str = ""
    reference: str = ""
    identifiers: str = ""
    """What else tells which payments it is: end-to-end ids, a batch's id, the references of a batch's parts."""
    balance: Decimal | None = None
    """The running balance after it, where the file gives one."""

    def describe(self, more: str) -> None:
        self.description = f"{self.description} {more}"[:MAX_DESCRIPTION]


@dataclass
class Statement:
    """One account over one period. Balances are signed, booked balances."""

    account: str | None = None
    currency: str | None = None
    holder: str | None = None
    opening: Decimal | None = None
    closing: Decimal | None = None
    closing_day: date | None = None
    entries: list[Entry] = field(default_factory=list)
    pending: int = 0
    notes: list[Text] = field(default_factory=list)
    undated: Text | None = None
    """Why its entries have no dates, if they have none."""
    withdrawn: list[str] = field(default_factory=list)
    """The references of movements in earlier statements that this one deletes or replaces."""

    @property
    def credits(self) -> Decimal:
        return sum((each.amount for each in self.entries if each.amount > 0), ZERO)

    @property
    def debits(self) -> Decimal:
        return sum((-each.amount for each in self.entries if each.amount < 0), ZERO)

    @property
    def balances(self) -> bool | None:
        if self.opening is None or self.closing is None:
            return None
        return self.opening + self.credits - self.debits == self.closing

    @property
    def days(self) -> list[date]:
        return [each.day for each in self.entries if each.day]

    @property
    def as_of(self) -> date | None:
        return self.closing_day or max(self.days, default=None)

    def in_order(self) -> list[tuple[Entry, Decimal | None]]:
        """The entries by date, each with the balance after it where the statement shows or implies one."""
        entries = sorted(self.entries, key=lambda each: each.day or date.min)
        # Rows that were booked out of their dates' order have running balances that belong to no day.
        in_sequence = all(one is other for one, other in zip(entries, self.entries, strict=True))
        if in_sequence and any(each.balance is not None for each in entries):
            return [(each, each.balance) for each in entries]
        start = self.opening if self.closing is None else self.closing - self.credits + self.debits
        if start is None or self.balances is False:
            return [(each, None) for each in entries]
        path = accumulate((each.amount for each in entries), initial=start)
        return list(zip(entries, islice(path, 1, None), strict=True))


def by_account(statements: Iterable[Statement]) -> list[Statement]:
    """One statement for each account and currency, in the order in which they first appear."""
    groups: dict[tuple[str, str | None], list[Statement]] = {}
    for each in statements:
        groups.setdefault((fold(each.account or ""), each.currency), []).append(each)
    return [_in_sequence(group) for group in groups.values()]


def _in_sequence(parts: Sequence[Statement]) -> Statement:
    """As the file has them, unless they only add up in order of date."""
    as_written = _joined(parts)
    if len(parts) == 1 or as_written.balances:
        return as_written
    by_date = _joined(sorted(parts, key=lambda each: each.as_of or date.min))
    return as_written if by_date.balances is False else by_date


def _joined(parts: Sequence[Statement]) -> Statement:
    first, last = parts[0], parts[-1]
    notes = list(dict.fromkeys(note for each in parts for note in each.notes))
    if (more := len(notes) - MAX_NOTES) > 0:
        notes[MAX_NOTES:] = [Text(f"There are {more} more notes.", f"Hay {more} notas más.")]
    return Statement(
        account=first.account,
        currency=first.currency,
        holder=next((each.holder for each in parts if each.holder), None),
        opening=first.opening,
        closing=last.closing,
        closing_day=last.closing_day,
        entries=[entry for each in parts for entry in each.entries],
        pending=sum(each.pending for each in parts),
        notes=notes,
        undated=next((each.undated for each in parts if each.undated), None),
        withdrawn=[reference for each in parts for reference in each.withdrawn],
    )
