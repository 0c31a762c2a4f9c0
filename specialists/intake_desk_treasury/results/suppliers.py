"""Suppliers and their history."""

import datetime
from typing import Literal

from intake_desk_treasury.results.record import Record

Action = Literal["added", "iban_changed"]


class Change(Record):
    action: Action
    date: datetime.date
    iban: str | None
    previous_iban: str | None
    requested_by: str
    approved_by: str | None


class Supplier(Record):
    account: str
    holder: str | None
    tax_id: str | None
    iban: str | None
    currency: str | None
    changes: list[Change]
    """Oldest first."""
