"""Accounts and their holds."""

from datetime import date, datetime

from pydantic import StrictInt

from intake_desk_treasury.results.record import Instant, Record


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


class Balance(Account):
    at: date | None = None
    """The past day that this is the booked balance of: at its end, or at `moment`."""
    moment: datetime | None = None
    in_micros: bool = False
    """Whether the person wrote amounts in micro-units."""


class Funds(Record):
    account: str
    currency: str | None
    amount_micros: int
    available_micros: int
    enough: bool
    short_micros: int
    in_micros: bool = False


class Accounts(Record):
    accounts: list[Account]
    more: bool
    """Whether the list was cut short."""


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
