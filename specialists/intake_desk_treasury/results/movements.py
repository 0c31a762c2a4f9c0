"""An account's movements."""

from pydantic import StrictInt

from intake_desk_treasury.results.record import Instant, Record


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


class Movements(Activity):
    account: str
    currency: str | None
    imported: bool
    since: str | None
    until: str | None
