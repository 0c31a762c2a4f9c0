"""Payments."""

from pydantic import StrictInt

from intake_desk_treasury.results.record import Record


class Transfer(Record):
    source: str
    destination: str
    amount_micros: StrictInt
    currency: str
    reference: str | None = None
