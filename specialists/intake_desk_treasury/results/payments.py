"""Payments."""

from datetime import date

from pydantic import StrictInt

from intake_desk import File, Remark
from intake_desk_treasury.results.record import Record


class Transfer(Record):
    source: str
    destination: str
    amount_micros: StrictInt
    currency: str
    reference: str | None = None


class Payment(Transfer):
    iban: str | None = None
    """The payee's, as it was approved."""
    in_micros: bool = False
    """Whether the person wrote amounts in micro-units."""


class InvoiceCheck(Record):
    number: str | None
    refusal: str | None
    """Why `pay` would refuse it."""
    warnings: list[Remark]
    checks: list[Remark]


class FiledPayment(Record):
    destination: str
    holder: str | None
    amount_micros: int
    currency: str
    reference: str | None
    end_to_end_id: str
    left_out: str | None = None
    """The code of the reason why it cannot go in a file."""


class PaymentFile(Record):
    account: str
    batch: str
    format: str
    repeat: bool
    """The file was made by an earlier call, so the bank may have it already."""
    created_on: date
    created_by: str
    execution_date: date
    count: int
    total_micros: int
    file: File
    previous_batch: str | None
    waiting: int
    """Payments that did not fit in this file, and go in the next."""
    left_out_count: int
    left_out: list[FiledPayment]
    payments: list[FiledPayment]
