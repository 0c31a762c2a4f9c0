"""A statement against the books."""

from datetime import date
from typing import Literal

from intake_desk import File, Table
from intake_desk_treasury.results.record import Record

Basis = Literal["end_to_end_id", "batch", "reference", "amount_date_name", "amount_date", "batch_total", "day_total"]


class Item(Record):
    """A bank's line, or a movement in the books."""

    day: date
    amount_micros: int
    text: str
    repeat: bool = False
    """The bank has it again, and the books once."""


class Pairing(Record):
    bank: Item
    books: list[Item]
    """The first few."""
    books_count: int
    books_micros: int
    basis: Basis


class Counts(Record):
    matched: int
    differing: int
    suggested: int
    only_bank: int
    only_books: int


class Reconciliation(Record):
    """The lists hold the first 50 of each kind. If that leaves any out, `export` has them all."""

    account: str
    currency: str | None
    statement: str
    since: date
    until: date
    reconciled: bool
    """Whether every line and movement was matched by an id or a reference, with the same amount."""
    counts: Counts
    bank_balance_micros: int | None
    books_balance_micros: int | None = None
    notes: list[str]
    export: File | None = None
    differing: list[Pairing]
    only_bank: list[Item]
    only_books: list[Item]
    suggested: list[Pairing]
    """Alike, but for a person to confirm."""
    matched: list[Pairing]
    table: Table | None = None
