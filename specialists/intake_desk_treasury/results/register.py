"""The register's invoices, and their payments."""

import datetime
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal, Self

from intake_desk import File, Slot, Table
from intake_desk_treasury.register.document import Difference
from intake_desk_treasury.results.record import Record

MAX_RECORDED = 200

Status = Literal["unpaid", "waiting", "part_paid", "paid", "cancelled", "open", "used", "recorded"]
Outcome = Literal["new", "known", "duplicate", "conflict"]
Kind = Literal["invoice", "credit_note", "purchase_order"]
Wanted = Literal["all", "unpaid", "paid", "overdue", "duplicated"]
By = Literal["date", "due_date", "payment_date"]


class PaymentMade(Record):
    """One from an account outside the caller's limits has only its state."""

    state: str
    """`pending`, `posted`, or `unknown` for one that an earlier version made in a company's own ledger."""
    reference: str | None = None
    source: str | None = None
    destination: str | None = None
    holder: str | None = None
    amount_micros: int | None = None
    currency: str | None = None
    date: datetime.date | None = None
    requested_by: str | None = None
    approved_by: str | None = None
    batch: str | None = None


class Invoice(Record):
    kind: str
    number: str
    supplier: str | None
    tax_id: str | None
    date: datetime.date | None
    due_date: datetime.date | None
    currency: str | None
    total_micros: int | None
    unpaid_micros: int
    status: Status
    files: list[str]
    conflicts: list[Difference]
    recorded_by: str | None
    payments: list[PaymentMade]


class PaymentStatus(Record):
    number: str | None
    supplier: str | None
    invoices: list[Invoice]
    payments: list[PaymentMade]
    """Those that belong to none of `invoices`."""
    more: bool


class Filter(Record):
    status: Wanted | None = None
    supplier: str | None = None
    number: str | None = None
    kind: Kind | None = None
    by: By | None = None
    since: datetime.date | None = None
    until: datetime.date | None = None
    above_micros: int | None = None
    below_micros: int | None = None
    currency: str | None = None


class Sum(Record):
    supplier: str | None
    currency: str | None
    count: int
    total_micros: int
    unpaid_micros: int
    credit_micros: int
    """Open credit notes, when the question is what is owed. `unpaid_micros` does not deduct them."""


class Invoices(Record):
    """The count and the totals cover all that fit, each invoice once, even when `invoices` holds only the first."""

    filter: Filter
    count: int
    undated: int
    totals: list[Sum]
    supplier_count: int
    suppliers: list[Sum]
    unpaid_numbers: Annotated[list[str], Slot("identifier", names="invoices")]
    """Empty when the list is cut."""
    invoices: list[Invoice]
    files: list[File]
    table: Table


class RecordedDocument(Record):
    file: str
    kind: str
    number: str
    supplier: str | None
    amount_micros: int | None
    currency: str | None
    outcome: Outcome
    copy_of: str | None
    differences: list[Difference]


class Skipped(Record):
    file: str
    reason: str


class Recording(Record):
    counts: dict[Outcome, int]
    skipped_count: int
    files_left: int
    documents: list[RecordedDocument]
    """The first of them, conflicts before the rest."""
    skipped: list[Skipped]

    @classmethod
    def of(cls, documents: Sequence[RecordedDocument], skipped: Sequence[Skipped], files_left: int) -> Self:
        ranked = sorted(documents, key=lambda each: ("conflict", "new", "duplicate", "known").index(each.outcome))
        return cls(
            counts=Counter(each.outcome for each in documents),
            skipped_count=len(skipped),
            files_left=files_left,
            documents=ranked[:MAX_RECORDED],
            skipped=list(skipped[:MAX_RECORDED]),
        )
