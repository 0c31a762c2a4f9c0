"""What the tools return."""

from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, StrictInt

# SQLite hands times back without their zone.
Instant = Annotated[datetime, AfterValidator(lambda at: at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC))]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, from_attributes=True)


class Account(Record):
    account: str
    currency: str | None
    available_micros: StrictInt | None
    """For an imported account, its latest closing balance; None if no statement gave one."""
    held_micros: StrictInt = 0
    holder: str | None = None
    tax_id: str | None = None
    iban: str | None = None
    imported: bool = False
    as_of: date | None = None


class Accounts(Record):
    accounts: list[Account]
    more: bool
    """Whether the list was cut short."""


class Transfer(Record):
    source: str
    destination: str
    amount_micros: StrictInt
    currency: str
    reference: str | None = None


class Hold(Record):
    destination: str | None = None
    amount_micros: StrictInt
    reference: str | None = None
    placed_at: Instant | None = None


class Holds(Record):
    account: str
    currency: str | None
    held_micros: int
    holds: list[Hold]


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


class StatementAccount(Record):
    account: str | None
    currency: str | None
    opening: Decimal | None
    closing: Decimal | None
    movement_count: int
    credits: Decimal
    debits: Decimal
    balances: bool | None
    """Whether opening + credits - debits = closing; None when the file lacks a balance."""
    first_date: date | None
    last_date: date | None
    pending_count: int
    """Entries that the bank has not booked. No other figure includes them."""
    notes: list[str]


class StatementSummary(Record):
    file: str
    format: str
    accounts: list[StatementAccount]
    balances: bool | None


class ImportedAccount(StatementAccount):
    added: int
    already_known: int


class Imported(Record):
    file: str
    format: str
    accounts: list[ImportedAccount]
