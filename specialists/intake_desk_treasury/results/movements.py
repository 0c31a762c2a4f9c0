"""An account's movements."""

from typing import Literal

from pydantic import StrictInt

from intake_desk import File, Table
from intake_desk_treasury.results.record import Instant, Record

Direction = Literal["incoming", "outgoing", "in_and_out"]
GroupBy = Literal["payee", "month"]
Sort = Literal["newest", "largest"]


class Movement(Record):
    at: Instant
    """Midnight UTC of the booking date, for a movement from a statement."""
    amount_micros: StrictInt
    """Negative when money left the account."""
    counterparty: str | None = None
    reference: str | None = None
    description: str | None = None


class Activity(Record):
    """The totals cover the whole period, even when `movements` holds only its newest ones."""

    movement_count: int
    credits_micros: int
    debits_micros: int
    movements: list[Movement]


class Listed(Movement):
    account: str | None = None
    """Only in a list of several accounts' movements."""


class Criteria(Record):
    payee: str | None = None
    text: str | None = None
    direction: Direction | None = None
    amount_micros: int | None = None
    above_micros: int | None = None
    below_micros: int | None = None
    currency: str | None = None

    @property
    def narrows(self) -> bool:
        amounts = (self.amount_micros, self.above_micros, self.below_micros)
        return (
            bool(self.payee or self.text) or self.direction in ("incoming", "outgoing") or amounts != (None, None, None)
        )


class Sums(Record):
    currency: str | None
    imported: bool
    movement_count: int
    credits_micros: int
    debits_micros: int


class Total(Sums):
    account: str | None


class Group(Sums):
    name: str


class Movements(Record):
    """The figures cover all that matches, however few are listed."""

    account: str | None
    currency: str | None
    imported: bool
    movement_count: int
    credits_micros: int | None
    debits_micros: int | None
    """None where the accounts cannot be added together. `totals` then has each one's."""
    since: str | None = None
    until: str | None = None
    file: str | None = None
    criteria: Criteria = Criteria()
    totals: list[Total] = []
    other_way: Sums | None = None
    """Where nothing went in the direction that was asked for, what went in the other."""
    groups: list[Group] = []
    group_count: int = 0
    export: File | None = None
    notes: list[str] = []
    sort: Sort = "newest"
    timezone: str = "UTC"
    in_micros: bool = False
    movements: list[Listed]
    table: Table | None = None
