"""A movement as searches and reconciling go through it, by the hundred thousand."""

from datetime import date, datetime, tzinfo
from typing import NamedTuple


class Line(NamedTuple):
    at: datetime | date
    """A ledger's instant, with its zone, or a bank's booking day."""
    amount_micros: int
    counterparty: str | None = None
    reference: str | None = None
    description: str | None = None
    identifiers: str | None = None
    """From a ledger, the transfer's key. From a bank, the end-to-end ids and references of the line's payments."""
    balance_micros: int | None = None
    """From a bank, the balance after it."""

    def day(self, zone: tzinfo) -> date:
        return self.at.astimezone(zone).date() if isinstance(self.at, datetime) else self.at
