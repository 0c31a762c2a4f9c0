"""Statements, read and imported."""

from datetime import date
from decimal import Decimal
from typing import Literal

from intake_desk_treasury.results.record import Record

Figure = Literal["opening", "closing", "credits", "debits", "count", "period", "adds_up"]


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
    unbroken: bool | None = None
    """Whether each running balance follows from the one before; None without two of them."""
    balance_at: Decimal | None = None
    """At the end of the day that was asked about, if the statement tells."""


class StatementSummary(Record):
    file: str
    format: str
    accounts: list[StatementAccount]
    balances: bool | None
    asked: list[Figure] = []
    at: date | None = None


class ImportedAccount(StatementAccount):
    added: int
    already_known: int


class Imported(Record):
    file: str
    format: str
    accounts: list[ImportedAccount]
